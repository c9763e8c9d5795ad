// What people and bots alike do before they sit down.
import { parse } from 'node:path';
import type { Line } from '../../protocol/arbiter/lines.js';
import { allOf, defineTexts, UserError } from '../../text/messages.js';
import { type PlayerSession, refusalOf, Trouble } from './player-session.js';

const NAMING_TRIES = 200;

const texts = defineTexts('arbiter.entry', {
  otherGame: {
    en: 'This server does not have {game}. It has: {games}.',
    es: 'Este servidor no tiene {game}. Tiene: {games}.',
  },
  noGames: { en: 'The server lists no game.', es: 'El servidor no ofrece ningún juego.' },
});

export type Offer = Line & { kind: 'GAME' };
export type Listing = Line & { kind: 'TABLE' };

export interface WantedGame {
  /** A built-in game, or the path of a module. */
  readonly game: string;
  /** The server may know it by any name, and the file need not be on this machine. */
  readonly isModule: boolean;
}

export async function findOffer(session: PlayerSession, { game, isModule }: WantedGame): Promise<Offer> {
  const offers = (await session.demand('GAMES')).filter((line) => line.kind === 'GAME');
  if (offers.length === 0) throw new Trouble(texts.noGames());
  const name = isModule ? parse(game).name : game;
  const offer = offers.find((each) => each.game === name || (isModule && offers.length === 1));
  if (offer) return offer;
  throw new UserError(texts.otherGame({ game: name, games: allOf(offers.map((each) => each.game)) }));
}

export async function listTables(session: PlayerSession, game: string): Promise<Listing[]> {
  return (await session.demand('LIST'))
    .filter((line) => line.kind === 'TABLE')
    .filter((line) => line.game === game);
}

export async function legalMoves(session: PlayerSession): Promise<string[]> {
  return (await session.ask('MOVES')).lines.flatMap((line) => (line.kind === 'MAY' ? [line.text] : []));
}

/** Takes `usual`, or else the first of `usual-2`, `usual-3`... that is free. */
export async function takeFreeName(session: PlayerSession, usual: string): Promise<string> {
  for (let tries = 1; ; tries++) {
    const name = tries === 1 ? usual : `${usual.slice(0, 12)}-${tries}`;
    const outcome = await session.ask(`NAME ${name}`);
    if (outcome.code === undefined) return name;
    if (outcome.code !== 'taken' || tries === NAMING_TRIES) throw new Trouble(refusalOf(outcome));
  }
}

/** Sits by a command that the user's flags shaped. */
export async function sitAsTold(session: PlayerSession, command: string): Promise<void> {
  const outcome = await session.ask(command);
  if (outcome.code === 'option' || outcome.code === 'table') throw new UserError(refusalOf(outcome));
  if (outcome.code !== undefined) throw new Trouble(refusalOf(outcome));
}
