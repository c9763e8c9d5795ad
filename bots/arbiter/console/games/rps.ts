import { wordsIn } from '../../../../protocol/arbiter/table-state.js';
import { defineTexts, LANGUAGES, say } from '../../../../text/messages.js';
import type { GameView, TableView } from '../table-view.js';

const SHAPES = ['rock', 'paper', 'scissors'] as const;

const texts = defineTexts('arbiter.face.rps', {
  rock: { en: 'rock', es: 'piedra' },
  paper: { en: 'paper', es: 'papel' },
  scissors: { en: 'scissors', es: 'tijeras' },
  howToPlay: {
    en: 'Type rock, paper or scissors, or just r, p or s.',
    es: 'Escribe piedra, papel o tijeras, o solo pi, pa o t, o bien 1, 2 o 3.',
  },
  prompt: { en: 'Rock, paper or scissors', es: 'Piedra, papel o tijeras' },
  round: { en: 'Round {round} of {rounds}', es: 'Ronda {round} de {rounds}' },
  shown: { en: '{a}: {first}, {b}: {second}. {result}', es: '{a}: {first}, {b}: {second}. {result}' },
  point: { en: 'A point for {name}.', es: 'Punto para {name}.' },
  level: { en: 'No point.', es: 'Nadie puntúa.' },
});

const indexOf = (move: string): number => (SHAPES as readonly string[]).indexOf(move);

export function rps(tableView: TableView): GameView {
  let first = '';
  const spell = (move: string): string => {
    const shape = SHAPES[indexOf(move)];
    return shape ? tableView.tell(texts[shape]()) : move;
  };
  return {
    howToPlay: texts.howToPlay(),
    prompt: texts.prompt,
    read(text) {
      // The player's own language comes first: there, "p" is paper in English and is unclear in Spanish.
      const [meant, another] = [tableView.look.language, ...LANGUAGES]
        .map((language) =>
          SHAPES.filter((shape) => say(texts[shape](), language).startsWith(text.toLowerCase())),
        )
        .find((shapes) => shapes.length > 0) ?? [SHAPES[Number(text) - 1]];
      return meant && !another ? meant : texts.howToPlay();
    },
    spell,
    narrate(line) {
      if (line.kind !== 'MOVED') return undefined;
      if (line.seat === 0) {
        first = line.move;
        return undefined;
      }
      const lead = (indexOf(line.move) - indexOf(first) + SHAPES.length) % SHAPES.length;
      const [a, b] = [tableView.nameOf(0), tableView.nameOf(1)];
      const result = lead === 0 ? texts.level() : texts.point({ name: lead === 1 ? b : a });
      return texts.shown({ a, b, first: spell(first), second: spell(line.move), result });
    },
    draw() {
      const [, played = 0, rounds = 0] = wordsIn(tableView.state.position.view[0] ?? '').map(Number);
      const round = tableView.tell(texts.round({ round: Math.min(played + 1, rounds), rounds }));
      return [`${tableView.colours.bold(round)}   ${tableView.scores}`];
    },
  };
}
