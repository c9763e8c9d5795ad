import type { TableState } from '../../../protocol/arbiter/table-state.js';
import { seededRandom } from '../../../protocol/random.js';
import { defineTexts } from '../../../text/messages.js';
import { strategyAt } from '../../rotation.js';
import { Trouble } from '../player-session.js';
import { anyLegalMove, type Strategy } from '../strategies/strategy.js';
import { Watchdog } from '../waiting.js';
import type { Bot } from './bot.js';
import type { Plan } from './plan.js';

const texts = defineTexts('arbiter.match', {
  stalled: {
    en: 'Table {table} has stalled: the server answers, but has invited no bot to move in {ms} ms.',
    es: 'La mesa {table} se ha parado: el servidor responde, pero lleva {ms} ms sin dar el turno a ningún bot.',
  },
  aborted: {
    en: 'The server aborted the match at table {table}.',
    es: 'El servidor ha cancelado la partida de la mesa {table}.',
  },
});

export interface SeatResult {
  readonly seat: number;
  readonly name: string;
  /** Null for a person, or another program. */
  readonly strategy: string | null;
  readonly score: number;
  readonly result: 'won' | 'drawn' | 'lost';
}

export interface MatchRecord {
  /** From 1. */
  readonly number: number;
  readonly table: number;
  /** As in the `END` event, or `unseen` where the match went on without the bots. */
  readonly ending: string;
  readonly players: readonly SeatResult[];
}

export interface MatchSetup {
  readonly plan: Plan;
  readonly strategies: Readonly<Record<string, Strategy>>;
  readonly seed: number;
  readonly timeoutMs: number;
  /** The bots are seated, and the table lacks so many. */
  invite(table: number, seats: number): void;
}

type Bots = readonly [Bot, ...Bot[]];

function hasPeople({ players }: TableState, bots: Bots): boolean {
  return [...players.values()].some(({ name }) => bots.every((bot) => bot.name !== name));
}

/** People may take as long as they like, but a table of bots alone must keep moving. */
function watchProgress(
  bots: Bots,
  { plan, timeoutMs }: MatchSetup,
  stall: (trouble: Trouble) => void,
): Watchdog {
  const { state } = bots[0].session;
  let moves = 0;
  return new Watchdog(timeoutMs, () => {
    const before = moves;
    moves = bots.reduce((sum, bot) => sum + bot.moves, 0);
    const isExcused = plan.withPeople || hasPeople(state, bots) || bots.some(({ isBusy }) => isBusy);
    if (moves === before && !isExcused)
      stall(new Trouble(texts.stalled({ table: state.table, ms: timeoutMs })));
  });
}

function recordOf(number: number, seated: ReadonlyMap<Bot, string>): MatchRecord {
  const states = [...seated.keys()].map(({ session }) => session.state);
  const { table = 0, ending, position } = states.find((state) => state.ending) ?? states[0] ?? {};
  if (ending?.how === 'aborted') throw new Trouble(texts.aborted({ table }));
  const leaders = ending?.seats ?? [];
  const players = [...(states[0]?.roster ?? [])].map(([seat, { name }]): SeatResult => {
    const strategy = [...seated].find(([bot]) => bot.name === name)?.[1] ?? null;
    const result = leaders.length > 1 ? 'drawn' : 'won';
    return {
      seat,
      name,
      strategy,
      score: position?.scores[seat] ?? 0,
      result: leaders.includes(seat) ? result : 'lost',
    };
  });
  return { number, table, ending: ending?.how ?? 'unseen', players: players.sort((a, b) => a.seat - b.seat) };
}

/** Each bot starts to play as soon as it sits, since the match may be in progress. */
async function seatAndPlay(
  number: number,
  bots: Bots,
  setup: MatchSetup,
  fail: (error: unknown) => void,
): Promise<Map<Bot, string>> {
  const { plan, strategies, seed } = setup;
  const { state } = bots[0].session;
  const seated = new Map<Bot, string>();
  const playing: Promise<void>[] = [];
  for (const [index, bot] of bots.entries()) {
    const name = strategyAt(plan, number, index);
    const player = (strategies[name] ?? anyLegalMove)(seededRandom(`${seed} ${number} ${index}`));
    try {
      await bot.sit(index === 0 ? plan.opening : `JOIN ${state.table}`, player);
    } catch (error) {
      // People may have taken the last seat, or voted no. The bots that are in do not spoil their match by leaving.
      if (index > 0 && hasPeople(state, bots)) break;
      throw error;
    }
    seated.set(bot, name);
    playing.push(bot.play().catch(fail));
  }
  const last = [...seated.keys()].at(-1)?.session.state;
  if (plan.withPeople && last?.phase === 'waiting')
    setup.invite(last.table, (last.options.players ?? 0) - last.players.size);
  await Promise.all(playing);
  return seated;
}

export async function playMatch(number: number, bots: Bots, setup: MatchSetup): Promise<MatchRecord> {
  let watchdog: Watchdog | undefined;
  const seated = await new Promise<Map<Bot, string>>((resolve, reject) => {
    watchdog = watchProgress(bots, setup, reject);
    seatAndPlay(number, bots, setup, reject).then(resolve, reject);
  }).finally(() => watchdog?.stop());
  return recordOf(number, seated);
}
