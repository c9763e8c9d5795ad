import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { Bench, RuletaScene } from '../bench.js';
import { ClientPool, type Exit, leaveBy, type Rejection } from '../load/clients.js';

export type WayOut = Exit | 'quit-while-waiting';

interface FullHouse {
  readonly served: number;
  readonly rejection: Rejection | undefined;
  /** The answer with which the first client was denied a game once all the others were in. */
  readonly eldest: Answer | undefined;
  /** The first client past the ceiling. */
  readonly extra: Client | undefined;
  /** For each way out that was tried, what became of the next client. */
  readonly successors: ReadonlyMap<WayOut, Rejection | undefined>;
  /** One more who got in after all the comings and goings. */
  readonly intruder: Client | undefined;
}

async function startAndGiveUp(bench: Bench, client: Client): Promise<Answer | undefined> {
  const game = await orSetback(bench.soloGame(client));
  if (game instanceof Setback) return game.answers[0];
  if (bench.remote.can('solo.solve')) await game.giveUp();
  return undefined;
}

/** Where a waiting player cannot leave, one who tries would spoil every later table. */
export function fullHouse(exits: readonly WayOut[]): RuletaScene<FullHouse> {
  return async (bench) => {
    const pool = new ClientPool(bench);
    const { placesParked } = bench.remote;
    const places = bench.figures.ceiling - placesParked;
    await pool.fill(places);
    const { rejection, served } = pool;
    const [first] = served;
    const seen = { served: served.length + placesParked, rejection, extra: served[places] };
    const eldest = first && bench.playsSolo ? await startAndGiveUp(bench, first) : undefined;

    const successors = new Map<WayOut, Rejection | undefined>();
    for (const exit of rejection ? exits : []) {
      const client = served.at(-1);
      if (!client) continue;
      const leave = async (): Promise<void> => {
        if (exit !== 'quit-while-waiting') return leaveBy(exit, client, bench.playsSolo);
        await bench.seating.join(client);
        await client.leave();
      };
      successors.set(exit, await pool.replace(client, leave));
    }
    const silent = rejection?.how === 'unanswered';
    const gotIn = !!rejection && !silent && (await pool.admit()) === undefined;
    return { ...seen, eldest, successors, intruder: gotIn ? served.at(-1) : undefined };
  };
}

export const gentle = fullHouse(['quit', 'quit-in-a-game']);
