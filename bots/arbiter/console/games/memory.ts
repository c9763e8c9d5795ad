import { boardIn } from '../../../../protocol/arbiter/table-state.js';
import { allOf, defineTexts } from '../../../../text/messages.js';
import { plainText } from '../../../../text/visible.js';
import type { GameView, TableView } from '../table-view.js';
import { readCell } from './cell.js';

const CLOSED = '?';
const REMOVED = '-';
const RULE = '-'.repeat(21);

const texts = defineTexts('arbiter.face.memory', {
  howToPlay: {
    en: 'Open two tiles, one at a time: type the row and the column, such as 1 0. A pair scores and plays again.',
    es: 'Abre dos fichas, de una en una: escribe la fila y la columna, como 1 0. Una pareja puntúa y repite turno.',
  },
  prompt: { en: 'Choose a tile', es: 'Elige una ficha' },
  taken: { en: 'That tile is already open or removed.', es: 'Esa ficha ya está abierta o retirada.' },
  score: { en: 'Score:', es: 'Marcador:' },
  player: { en: 'Player {number}', es: 'Jugador {number}' },
  turn: { en: 'Player {number}’s turn.', es: 'Turno del Jugador {number}.' },
  pair: { en: '{name} opens {tiles}: a pair!', es: '{name} abre {tiles}: ¡pareja!' },
  miss: { en: '{name} opens {tiles}: no pair.', es: '{name} abre {tiles}: no son pareja.' },
});

export function memory(tableView: TableView): GameView {
  const { state, colours } = tableView;
  /** The values shown in this turn, by place. */
  let opened = new Map<string, string>();
  let finished: ReadonlyMap<string, string> | undefined;
  const player = (seat: number): string => tableView.tell(texts.player({ number: seat + 1 }));

  function tile(gameView: string): string {
    const shown = plainText(gameView).padStart(2);
    if (gameView === CLOSED) return shown;
    return gameView === REMOVED ? colours.dim(shown) : colours.bold(colours.yellow(shown));
  }

  function screen(faceUp?: ReadonlyMap<string, string>): string[] {
    const board = boardIn(state.position.view);
    const { scores, turn } = state.position;
    const row = (faces: string[], i: number): string =>
      `${String(i).padStart(2)} | ${faces.map((gameView, j) => tile(faceUp?.get(`${i} ${j}`) ?? gameView)).join(' ')}`;
    return [
      '',
      `     ${board.map((_, j) => String(j).padStart(2)).join(' ')}`,
      '-'.repeat(5 + 3 * board.length),
      ...board.map(row),
      '',
      tableView.tell(texts.score()),
      RULE,
      ...scores.map(
        (score, seat) => `${player(seat)}: ${score}  ${colours.dim(`(${tableView.labelOf(seat)})`)}`,
      ),
      ...turn.flatMap((seat) => ['', tableView.tell(texts.turn({ number: seat + 1 }))]),
    ];
  }

  return {
    howToPlay: texts.howToPlay(),
    prompt: texts.prompt,
    read: (text) => readCell(text, boardIn(state.position.view), CLOSED, texts.taken()),
    narrate(line) {
      const [what, first, j, value = ''] = line.kind === 'EVENT' ? line.text.split(' ') : [];
      if (what === 'shown' && opened.size < 2) opened.set(`${first} ${j}`, value);
      if (what !== 'pair' && what !== 'miss') return undefined;
      const tiles = allOf([...opened].map(([place, face]) => `(${place}) = ${face}`));
      [finished, opened] = [opened, new Map()];
      return texts[what]({ name: tableView.nameOf(Number(first)), tiles });
    },
    draw: () => screen(),
    glimpse() {
      const lines = finished && screen(finished);
      finished = undefined;
      return lines;
    },
    title: (seat) => `${player(seat)} (${tableView.nameOf(seat)})`,
  };
}
