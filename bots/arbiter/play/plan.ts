import { defineTexts, UserError } from '../../../text/messages.js';
import { findOffer, listTables, type WantedGame } from '../lobby-commands.js';
import type { PlayerSession } from '../player-session.js';

const texts = defineTexts('arbiter.plan', {
  noTable: {
    en: 'The server has no table {table} of {game}.',
    es: 'El servidor no tiene ninguna mesa {table} de {game}.',
  },
});

export interface Wishes extends WantedGame {
  readonly games?: number | undefined;
  readonly bots?: number | undefined;
  readonly table?: number | undefined;
  readonly strategies: readonly string[];
  /** Words such as `size=6`, for the tables that the bots open. */
  readonly options: readonly string[];
}

export interface Plan {
  /** As the server calls it. */
  readonly game: string;
  readonly games: number;
  /** Tables at once. */
  readonly lanes: number;
  /** At each table. */
  readonly bots: number;
  /** Someone else sits, or is to sit, at the table. */
  readonly withPeople: boolean;
  readonly strategies: readonly string[];
  /** How the first bot of each table sits down. The rest join it. */
  readonly opening: string;
}

export async function planOf(session: PlayerSession, wishes: Wishes): Promise<Plan> {
  const { table, strategies, options } = wishes;
  const offer = await findOffer(session, wishes);
  const { game } = offer;
  if (table !== undefined) {
    const listing = (await listTables(session, game)).find((each) => each.table === table);
    if (!listing) throw new UserError(texts.noTable({ table, game }));
    const missing = Math.max((listing.options.players ?? 0) - listing.seated, 1);
    const bots = listing.phase === 'waiting' ? Math.min(wishes.bots ?? missing, missing) : (wishes.bots ?? 1);
    return { game, games: 1, lanes: 1, bots, withPeople: true, strategies, opening: `JOIN ${table}` };
  }
  const asked = options.find((word) => word.startsWith('players='))?.slice('players='.length);
  const seats = Math.max(Number(asked ?? offer.options.players ?? 2), 1);
  const bots = Math.min(wishes.bots ?? seats, seats);
  const withPeople = bots < seats;
  const tables = Math.floor((wishes.bots ?? seats) / bots);
  const games = wishes.games ?? (withPeople ? 1 : Math.max(tables, strategies.length));
  // People who just say PLAY find only a table that PLAY opened.
  const opening =
    withPeople && options.length === 0 ? `PLAY ${game}` : ['CREATE', game, ...options].join(' ');
  return { game, games, lanes: Math.min(tables, games), bots, withPeople, strategies, opening };
}
