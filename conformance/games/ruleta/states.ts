import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../protocol/ruleta/client/client.js';
import type { Account } from '../../../protocol/ruleta/client/dialect.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import type { Table } from '../../../protocol/ruleta/client/table.js';
import { defineTexts, NotApplicable } from '../../kit/engine.js';
import type { Bench } from './bench.js';

export const STATES = ['guest', 'named', 'lobby', 'solo', 'waiting', 'on-turn', 'off-turn'] as const;
export type State = (typeof STATES)[number];

export const stateTexts = defineTexts('ruleta.state', {
  guest: { en: 'before logging in', es: 'antes de identificarse' },
  named: { en: 'between USUARIO and PASSWORD', es: 'entre USUARIO y PASSWORD' },
  lobby: { en: 'after logging in, with no game on', es: 'con la sesión iniciada y sin partida' },
  solo: { en: 'in an individual game', es: 'en una partida individual' },
  waiting: { en: 'while waiting for a table', es: 'mientras se espera mesa' },
  'on-turn': { en: 'at a table, on turn', es: 'en una mesa, con el turno' },
  'off-turn': { en: 'at a table, out of turn', es: 'en una mesa, fuera de turno' },
});

/** A client in some state. */
export interface Placed {
  readonly client: Client;
  readonly account: Account | undefined;
  readonly table?: Table;
  /** Does the ordinary next thing from this state. */
  carryOn(): Promise<{ readonly works: boolean; readonly answers: readonly Answer[] }>;
}

/** A login in one step costs `command.spelling`, and has no state between the steps to judge. */
export function needsTwoStepLogin(bench: Bench): void {
  if (bench.remote.dialect.commands.user === null) throw new NotApplicable();
}

async function loggingIn(bench: Bench, named: boolean): Promise<Placed> {
  if (named) needsTwoStepLogin(bench);
  const { client, account } = await bench.returning();
  const first = named ? await client.user(account.user) : undefined;
  if (first && !first.taken) throw new Setback('user', [first]);
  const carryOn: Placed['carryOn'] = async () => {
    // Where the login does not always work, its failing afterwards would show nothing.
    if (!bench.remote.can('password') || bench.remote.habits.entry === 'regardless')
      return { works: named || client.open, answers: [] };
    const direct = named && client.open ? await client.password(account) : undefined;
    if (direct?.taken || (named && !client.open)) {
      bench.reading('after-wrong-password', direct?.taken ? 'password-again' : 'closes');
      return { works: true, answers: [] };
    }
    const answer = await client.logIn(account);
    if (direct && answer.taken) bench.reading('after-wrong-password', 'user-again', direct);
    return { works: answer.taken, answers: [answer] };
  };
  return { client, account, carryOn };
}

async function inLobby(bench: Bench): Promise<Placed> {
  const client = await bench.member();
  const carryOn: Placed['carryOn'] = async () => {
    if (bench.playsSolo) return tried(() => bench.soloGame(client));
    if (bench.remote.can('table')) return tried(() => bench.seating.seat([client]));
    const answer = await client.probe({ optional: true });
    return { works: client.open, answers: [answer] };
  };
  return { client, account: client.account, carryOn };
}

async function inSolo(bench: Bench): Promise<Placed> {
  const game = await bench.soloGame();
  const carryOn: Placed['carryOn'] = async () => {
    const answer = await game.play('t');
    return { works: answer.played, answers: [answer] };
  };
  return { client: game.client, account: game.client.account, carryOn };
}

async function waiting(bench: Bench): Promise<Placed> {
  const client = await bench.seating.waiter();
  const answer = await bench.seating.join(client);
  if (client.phase !== 'waiting') throw new Setback(client.phase === 'table' ? 'start' : 'join', [answer]);
  return {
    client,
    account: client.account,
    carryOn: () => tried(() => (bench.remote.can('table') ? bench.seating.seat() : Promise.resolve())),
  };
}

async function atTable(bench: Bench, onTurn: boolean): Promise<Placed> {
  const table = await bench.seating.table();
  if (!onTurn && bench.remote.habits.outOfTurn === 'ignored') bench.restsOn('group.turn/consonant');
  while (!table.turns.sure) await table.play(table.consonant('hit'));
  const client = onTurn ? table.turns.holder : (table.turns.bystander ?? table.turns.holder);
  const carryOn: Placed['carryOn'] = () => {
    bench.restsOn('group.pass-turn');
    table.turns.loseTrack();
    return tried(() => table.play(table.consonant('miss')));
  };
  return { client, account: client.account, table, carryOn };
}

async function tried(step: () => Promise<unknown>): ReturnType<Placed['carryOn']> {
  try {
    await step();
    return { works: true, answers: [] };
  } catch (error) {
    if (error instanceof Setback && error.step !== 'connect') return { works: false, answers: error.answers };
    throw error;
  }
}

export function place(bench: Bench, state: State): Promise<Placed> {
  if (state === 'guest' || state === 'named') return loggingIn(bench, state === 'named');
  if (state === 'lobby') return inLobby(bench);
  if (state === 'solo') return inSolo(bench);
  return state === 'waiting' ? waiting(bench) : atTable(bench, state === 'on-turn');
}
