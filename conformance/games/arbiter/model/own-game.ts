// What the judge knows of a user's own game, from its rules alone.
import type { Options } from '../../../../protocol/arbiter/lines.js';
import type { Game as Definition, Rules, Step } from '../../../../protocol/arbiter/rules.js';
import { blaming, defineTexts, parts, UserError } from '../../../kit/engine.js';
import { seededRandom } from '../../../kit/wire.js';
import { isGameName, type Trait } from '../rubric.js';
import { commonRanges } from './games.js';
import type { Game } from './match.js';
import { firstWordOf, OwnMatch } from './own-match.js';
import { inWords } from './replay.js';

const REHEARSALS = 12;
const MOST_TURNS = 200;

const texts = defineTexts('arbiter.ownGame', {
  takenName: {
    en: '"{name}" is the name of a built-in game. Choose another, to have it judged by your rules.',
    es: '"{name}" es el nombre de un juego incluido. Elige otro para que se evalúe con tus reglas.',
  },
  solitaire: {
    en: '{name} has one seat, and the judge needs a table of two or more.',
    es: '{name} tiene un solo asiento, y el juez necesita una mesa de dos o más.',
  },
  noState: {
    en: '{name}() must give {{ state, events }}, and gave no state.',
    es: '{name}() debe dar {{ state, events }}, y no dio ningún estado.',
  },
  noMove: {
    en: 'legal() gives no move to seat {seat}, which toMove() invites.',
    es: 'legal() no da ninguna jugada al asiento {seat}, al que toMove() invita.',
  },
  emptySeat: {
    en: 'toMove() invites seat {seat}, where nobody sits.',
    es: 'toMove() invita al asiento {seat}, donde no hay nadie.',
  },
});

/** The same rules, whose errors are their author's and never the student's. */
function blamed(rules: Rules<unknown>): Rules<unknown> {
  const own = <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
    blaming(parts.rules(), call.bind(rules));
  const stepping = <Args extends unknown[]>(name: string, call: (...args: Args) => Step<unknown>) =>
    own((...args: Args) => {
      const step = call.apply(rules, args);
      if (step?.state === undefined) throw new UserError(texts.noState({ name }));
      return step;
    });
  return {
    start: own(rules.start),
    toMove: own(rules.toMove),
    legal: own(rules.legal),
    view: own(rules.view),
    scores: own(rules.scores),
    play: stepping('play', rules.play),
    ...(rules.join && { join: stepping('join', rules.join) }),
    ...(rules.leave && { leave: stepping('leave', rules.leave) }),
  };
}

/** Plays random matches, so that a mistake shows before anything is sent. Gives what they had in them. */
function rehearse(rules: Rules<unknown>, least: number, most: number) {
  const random = seededRandom(0);
  const eventWords = new Set<string>();
  let isSimultaneous = false;
  for (let match = 0; match < REHEARSALS; match++) {
    const players = least + (match % (most - least + 1));
    let state = rules.start(players, random);
    for (let turns = 0; turns < MOST_TURNS && rules.toMove(state).length > 0; turns++) {
      const moves = new Map<number, string>();
      for (const seat of rules.toMove(state).toSorted((a, b) => a - b)) {
        if (!(seat >= 0 && seat < players)) throw new UserError(texts.emptySeat({ seat }));
        const legal = rules.legal(state, seat);
        const move = legal[random(legal.length || 1)];
        if (move === undefined) throw new UserError(texts.noMove({ seat }));
        moves.set(seat, move);
      }
      isSimultaneous ||= moves.size > 1;
      const step = rules.play(state, moves);
      state = step.state;
      for (const event of step.events ?? []) eventWords.add(firstWordOf(inWords(event)));
      for (let seat = 0; seat < players; seat++) rules.view(state, seat);
      rules.scores(state);
    }
  }
  return { eventWords, isSimultaneous };
}

export function ownGame(definition: Definition): Game {
  const { name, seats, options = {} } = definition;
  if (isGameName(name.toLowerCase())) throw new UserError(texts.takenName({ name }));
  if (seats.max < 2) throw new UserError(texts.solitaire({ name }));

  const own = Object.entries(options).map(
    ([key, { min, max, step = 1, default: usual }]) => [key, { least: min, most: max, step, usual }] as const,
  );
  const brief = Object.fromEntries(own.map(([key, { usual }]) => [key, usual]));
  const common = commonRanges(seats.max, seats.min);
  const rulesFor = blaming(parts.rules(), (chosen: Options) =>
    blamed(definition.rules({ ...brief, ...chosen })),
  );
  const rules = rulesFor({ players: seats.min, clock: common.clock.usual, vote: common.vote.usual });
  const { eventWords, isSimultaneous } = rehearse(rules, Math.max(2, seats.min), seats.max);

  const has: Partial<Record<Trait, boolean>> = {
    own: true,
    events: eventWords.size > 0,
    'own-simultaneous': isSimultaneous,
    'many-seats': seats.max > 2,
    leaving: rules.leave !== undefined && seats.max > Math.max(2, seats.min),
    'late-players': rules.join !== undefined && seats.max > Math.max(2, seats.min),
    'no-late-players': rules.join === undefined,
  };
  return {
    name,
    ranges: { ...common, ...Object.fromEntries(own) },
    isOpen: rules.join !== undefined,
    outlivesLeaving: rules.leave !== undefined,
    traits: (Object.keys(has) as Trait[]).filter((trait) => has[trait]),
    brief,
    announces: (text) => eventWords.has(firstWordOf(text)),
    start: (chosen, positions) =>
      new OwnMatch(
        rulesFor({ players: seats.min, ...chosen }),
        chosen.players ?? seats.min,
        eventWords,
        positions,
      ),
  };
}
