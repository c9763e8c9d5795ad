import { defineRubric, defineTexts, type Rubric } from '../../kit/engine.js';
import { CONCURRENCY_CLAUSES } from './clauses/concurrency.js';
import { GAME_CLAUSES } from './clauses/games.js';
import { PROTOCOL_CLAUSES } from './clauses/protocol.js';
import { TABLE_CLAUSES } from './clauses/tables.js';

export const GAME_NAMES = ['rps', 'connect4', 'memory', 'morpion'] as const;
export type GameName = (typeof GAME_NAMES)[number];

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

const OWN_CLAUSES: Readonly<Record<GameName, readonly string[]>> = {
  rps: ['rps.round', 'rps.length', 'secret.move'],
  connect4: ['game.win', 'game.draw'],
  memory: ['memory.deck', 'memory.pair', 'memory.miss', 'secret.shuffle', 'secret.tiles'],
  morpion: ['game.win', 'game.draw', 'vote.admit', 'vote.refuse'],
} satisfies Record<GameName, readonly ClauseId[]>;

export function isGameName(name: string): name is GameName {
  return GAME_NAMES.some((game) => game === name);
}

function gamesWith(clause: string): readonly GameName[] {
  const owners = GAME_NAMES.filter((game) => OWN_CLAUSES[game].includes(clause));
  return owners.length > 0 ? owners : GAME_NAMES;
}

export function rubricFor(game: GameName): Rubric {
  return { ...RUBRIC, clauses: CLAUSES.filter(({ id }) => gamesWith(id).includes(game)) };
}
