import picocolors from 'picocolors';
import { HOLE } from '../../../protocol/ruleta/panel.js';
import { allOf, defineTexts, type Message, say } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import type { Look } from '../../summary.js';
import type { Plan } from './plan.js';
import type { Audience, GameRecord, MoveRecord, Player } from './record.js';
import type { Spectator } from './session.js';

const WHO_WIDTH = 12;
const MOVE_WIDTH = 8;

const texts = defineTexts('bots.commentary', {
  start: { en: 'Game {number}: {players}', es: 'Partida {number}: {players}' },
  player: { en: '{label} as {name}', es: '{label} como {name}' },
  person: { en: 'person', es: 'persona' },
  miss: { en: 'miss', es: 'fallo' },
  refused: { en: 'refused: “{answer}”', es: 'rechazada: «{answer}»' },
  silence: { en: 'no answer', es: 'sin respuesta' },
  right: { en: 'right', es: 'acierta' },
  wrong: { en: 'wrong', es: 'falla' },
  solved: {
    en: 'Game {number}: {who} solved it, attempts {attempts}, points {score}. {phrase}',
    es: 'Partida {number}: {who} resuelve, intentos {attempts}, puntos {score}. {phrase}',
  },
  failed: {
    en: 'Game {number}: {who} lost, attempts {attempts}. {phrase}',
    es: 'Partida {number}: {who} pierde, intentos {attempts}. {phrase}',
  },
  won: {
    en: 'Game {number}: won by {who} ({scores}). {phrase}',
    es: 'Partida {number}: gana {who} ({scores}). {phrase}',
  },
  ended: {
    en: 'Game {number}: over, with no winner named ({scores}). {phrase}',
    es: 'Partida {number}: termina sin que se nombre ganador ({scores}). {phrase}',
  },
});

/** The statement's hyphens can be counted; underscores run together. */
function shown(panel: string): string {
  return plainText(panel.replaceAll(HOLE, '-'));
}

/** Tells the games in plain lines, so that a pipe gets the same as a terminal. */
export class Commentary implements Spectator {
  private readonly colours: ReturnType<typeof picocolors.createColors>;

  constructor(
    private readonly write: (line: string) => void,
    private readonly plan: Plan,
    /** `watch` shows every move, and not only each result. */
    private readonly look: Look & { readonly watch: boolean },
  ) {
    this.colours = picocolors.createColors(look.colour);
  }

  game(number: number): Audience {
    const { bold, yellow } = this.colours;
    const margin =
      this.plan.lanes > 1 ? `${`[${number}]`.padEnd(String(this.plan.games).length + 2)} ` : '  ';
    const show = (...lines: string[]): void => {
      if (this.look.watch) for (const line of lines) this.write(line);
    };
    let labels: string[] = [];
    return {
      note: (message) => this.write(yellow(this.tell(message))),
      start: (players, panel) => {
        labels = this.labelsOf(players);
        const seats = players.map(({ name }, at) =>
          this.tell(texts.player({ label: labels[at] ?? '', name })),
        );
        show('', bold(this.tell(texts.start({ number, players: allOf(seats) }))));
        show(margin + this.columns('', '', shown(panel)));
      },
      move: (move) => {
        const who = move.player === null ? this.tell(texts.person()) : (labels[move.player] ?? '');
        show(...this.linesOf(move, who).map((line) => margin + line));
      },
    };
  }

  end(game: GameRecord): void {
    this.write(this.tell(this.resultOf(game)));
  }

  private resultOf({ number, players, personWon, phrase, panel }: GameRecord): Message {
    const facts = { number, phrase: phrase ?? shown(panel) };
    const [first] = players;
    if (this.plan.mode === 'solo' && first) {
      const { strategy: who, attempts, score, solved } = first;
      return (solved ? texts.solved : texts.failed)({ ...facts, who, attempts, score });
    }
    const labels = this.labelsOf(players);
    const winners = personWon ? [this.tell(texts.person())] : labels.filter((_, at) => players[at]?.won);
    const scores = players.map(({ score }, at) => `${labels[at]} ${score}`).join(', ');
    return (winners.length > 0 ? texts.won : texts.ended)({ ...facts, scores, who: allOf(winners) });
  }

  private linesOf(move: MoveRecord, who: string): string[] {
    const { green, red, dim } = this.colours;
    if (move.kind === 'refused') {
      const why = move.answer ? texts.refused({ answer: move.answer }) : texts.silence();
      return [this.columns(who, move.letter.toUpperCase(), this.tell(why), red)];
    }
    const reason = move.reason ? [this.columns('', '', dim(`↳ ${this.tell(move.reason)}`))] : [];
    if (move.kind === 'resolve') {
      const verdict = this.tell(move.right ? texts.right() : texts.wrong());
      return [
        this.columns(who, verdict, `RESOLVER ${plainText(move.phrase)}`, move.right ? green : red),
        ...reason,
      ];
    }
    const { letter, occurrences, panel } = move;
    const result = `${letter?.toUpperCase() ?? '?'} ${occurrences > 0 ? `×${occurrences}` : this.tell(texts.miss())}`;
    return [this.columns(who, result, shown(panel), occurrences > 0 ? green : red), ...reason];
  }

  private columns(who: string, move: string, rest: string, paint: (text: string) => string = String): string {
    return `${who.padEnd(WHO_WIDTH)} ${paint(move.padEnd(MOVE_WIDTH))} ${rest}`;
  }

  private labelsOf(players: readonly Player[]): string[] {
    return players.map(({ strategy }, at) => (players.length > 1 ? `${strategy}#${at + 1}` : strategy));
  }

  private tell(message: Message): string {
    return plainText(say(message, this.look.language));
  }
}
