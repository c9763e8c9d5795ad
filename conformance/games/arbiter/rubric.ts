import { defineRubric, defineTexts, type Rubric } from '../../kit/engine.js';
import { CONCURRENCY_CLAUSES } from './clauses/concurrency.js';
import { GAME_CLAUSES } from './clauses/games.js';
import { PROTOCOL_CLAUSES } from './clauses/protocol.js';
import { TABLE_CLAUSES } from './clauses/tables.js';

export const GAME_NAMES = ['rps', 'connect4', 'memory', 'morpion'] as const;
export type GameName = (typeof GAME_NAMES)[number];

/** What some cases and clauses need of a game. `own` is a user's game, which is known only by its rules. */
export type Trait =
  'many-seats' | 'late-players' | 'no-late-players' | 'leaving' | 'own' | 'own-simultaneous' | 'events';

/** The games of these names, and those with any of these traits. */
export type Games = readonly (GameName | Trait)[];

interface Named {
  readonly name: string;
  readonly traits: readonly Trait[];
}

export type ClauseId =
  | keyof typeof PROTOCOL_CLAUSES
  | keyof typeof TABLE_CLAUSES
  | keyof typeof GAME_CLAUSES
  | keyof typeof CONCURRENCY_CLAUSES;

const texts = defineTexts('arbiter.rubric', {
  protocol: { en: 'Lines and commands', es: 'Líneas y comandos' },
  tables: { en: 'Lobby and tables', es: 'Vestíbulo y mesas' },
  game: { en: 'Rules of the game', es: 'Reglas del juego' },
  concurrency: { en: 'Concurrency', es: 'Concurrencia' },
  quality: { en: 'Structure and quality of the code', es: 'Estructura y calidad del código' },
  docs: { en: 'Documentation', es: 'Documentación' },
  client: { en: 'The client, and its chat', es: 'El cliente y su chat' },
});

/** Of all the games together. */
export const RUBRIC = defineRubric(
  {
    protocol: { title: texts.protocol(), weight: 18, clauses: PROTOCOL_CLAUSES },
    tables: { title: texts.tables(), weight: 20, clauses: TABLE_CLAUSES },
    game: { title: texts.game(), weight: 30, clauses: GAME_CLAUSES },
    concurrency: { title: texts.concurrency(), weight: 12, clauses: CONCURRENCY_CLAUSES },
  },
  [texts.quality(), texts.docs(), texts.client()],
);
export const CLAUSES = RUBRIC.clauses;

/** The clauses that only some games have. */
const GAMES_WITH: Readonly<Record<string, Games>> = {
  'rps.round': ['rps'],
  'rps.length': ['rps'],
  'secret.move': ['rps', 'own-simultaneous'],
  'game.win': ['connect4', 'morpion'],
  'game.draw': ['connect4', 'morpion'],
  'game.end': ['own'],
  'game.events': ['events'],
  'memory.deck': ['memory'],
  'memory.pair': ['memory'],
  'memory.miss': ['memory'],
  'secret.shuffle': ['memory'],
  'secret.tiles': ['memory'],
  'vote.admit': ['late-players'],
  'vote.refuse': ['late-players'],
} satisfies Partial<Record<ClauseId, Games>>;

export function isGameName(name: string): name is GameName {
  return GAME_NAMES.some((game) => game === name);
}

/** With no list, every game is. */
export function isAmong({ name, traits }: Named, games: Games | undefined): boolean {
  return games?.some((each) => (isGameName(each) ? each === name : traits.includes(each))) ?? true;
}

export function rubricFor(game: Named): Rubric {
  return { ...RUBRIC, clauses: CLAUSES.filter(({ id }) => isAmong(game, GAMES_WITH[id])) };
}
