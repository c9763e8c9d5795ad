// fast-check draws what each client means to do, and the model turns that into a line when its moment comes.
import fc from 'fast-check';
import { LINE_LIMIT } from '../../../../protocol/arbiter/figures.js';
import { type Mutation, mutations, paddings, type Script, weighted } from '../../../kit/fuzz.js';
import { ACTS, byte, type Step } from '../../../kit/wire.js';
import { VERBS } from '../model/commands.js';
import { optionWords } from '../model/games.js';
import { upTo } from '../model/match.js';
import { Memory } from '../model/memory.js';
import { OwnMatch } from '../model/own-match.js';
import { hastyMove, idleMove } from '../tactics.js';
import { reframings } from './reframing.js';
import type { ArbiterSession } from './session.js';

const PLAYERS = ['A', 'B', 'C', 'D'];
const MOVES_A_SYNC = 11;
const MARKS = ['', '', '', ' X', ' O', ' #'];

interface Intent {
  /** `onward` is whatever takes the client, or its match, further. */
  readonly aim: string;
  /** Each choice takes one of these. */
  readonly dice: readonly number[];
  readonly mutation?: Mutation;
}

const dice = fc.array(fc.nat(5039), { minLength: 6, maxLength: 6 });
const anyCommand = fc.constantFrom(...VERBS, 'DANCE', 'MOVE', 'JOIN', 'CREATE', 'SYNC');
// A CR ends a line here, so it would make thousands of them.
const spoilings = mutations(
  paddings(LINE_LIMIT, false).filter(({ filler }) => filler !== byte(0x0d)),
  ['players=', 'size=-4', 'clock=1=1'],
);
const onward = fc.record({ aim: fc.constant('onward'), dice });

function scripts(
  onwards: number,
  plain: number,
  odd: number,
  length: number,
): fc.Arbitrary<Script<ArbiterSession>> {
  const aim = fc.oneof(anyCommand, fc.constant('onward'));
  const intent = weighted<Intent>(
    [10 * onwards, onward],
    [10 * plain, fc.record({ aim: anyCommand, dice })],
    [plain, fc.record({ aim: fc.constantFrom(ACTS.close, ACTS.reset, '', '\\x20'), dice })],
    [8 * odd, fc.record({ aim, dice, mutation: spoilings })],
    [2 * odd, fc.record({ aim, dice, mutation: reframings })],
  );
  const opening = fc.array(onward, { maxLength: 12, size: 'max' });
  return fc
    .tuple(opening, fc.array(intent, { minLength: length / 2, maxLength: length, size: 'max' }))
    .map((parts) => async (session) => {
      for (const each of parts.flat()) await session.play(stepFor(session, each));
    });
}

/** Commands out of place, long matches, and a mix of the two, in turn. */
export const SEQUENCES = [scripts(2, 8, 0, 100), scripts(12, 1, 0, 170), scripts(5, 5, 0, 80)];
export const ODD_LINES = scripts(2, 0, 8, 60);

class StepWriter {
  private rolls = 0;

  constructor(
    private readonly session: ArbiterSession,
    private readonly dice: readonly number[],
  ) {}

  pick<T>(choices: readonly T[]): T | undefined {
    return choices[(this.dice[this.rolls++ % this.dice.length] ?? 0) % choices.length];
  }

  onward(who: string): Step {
    const { session } = this;
    const { state, table } = session.person(who);
    const letters = (holds: (other: string) => unknown): string[] =>
      PLAYERS.filter((other) => session.person(other).table === table && holds(other));
    if (state === 'guest') return { who, text: `NAME {name${who}}` };
    const hosts = PLAYERS.filter((other) => {
      const there = session.person(other).table;
      return there && (!there.match || (there.takesLatePlayers && !there.ballot));
    });
    if (state === 'lobby' && hosts.length > 0) return { who, text: `JOIN {table${this.pick(hosts)}}` };
    if (state === 'lobby')
      return { who, text: this.line(who, this.pick(['CREATE', 'CREATE', 'PLAY']) ?? '') };
    if (!table?.match) {
      const idle = this.pick(PLAYERS.filter((other) => !session.person(other).table));
      return idle ? this.onward(idle) : { who, text: 'LEAVE' };
    }
    const asker = letters((other) => session.person(other).state === 'asking')[0];
    const voter = this.pick(
      letters((other) => other !== asker && !table.ballot?.inFavour.has(session.person(other))),
    );
    if (asker && voter && this.pick([true, false]))
      return { who: voter, text: `VOTE {name${asker}} ${this.pick(['yes', 'yes', 'yes', 'no'])}` };
    const mover = this.pick(letters((other) => table.invited.includes(session.person(other)))) ?? who;
    // In mid-round, where a secret would show.
    if (this.pick([...Array(MOVES_A_SYNC).keys()]) === 0) return { who: mover, text: 'SYNC' };
    const { match } = table;
    // The server's own chance decides which moves are legal.
    if (match instanceof OwnMatch) return { who: mover, text: `MOVE {move${this.pick(upTo(100))}}` };
    const moves =
      match instanceof Memory
        ? ['{pair}', '{pair}', '{miss}']
        : [hastyMove(match), idleMove(match), this.pick(match.legal)];
    return { who: mover, text: `MOVE ${this.pick(moves)}` };
  }

  /** Well formed, whatever the client's state. */
  line(who: string, verb: string): string {
    const { game } = this.session.referee.world;
    const other = this.pick(PLAYERS);
    switch (verb) {
      case 'NAME':
        return `NAME {name${other}}`;
      case 'CHAT':
        return `CHAT ${this.pick([1, 4097, 65_535])}`;
      case 'PLAY':
        return `PLAY ${game.name}${this.pick(MARKS)}`;
      case 'CREATE': {
        const { least, most } = game.ranges.players;
        const players = Math.max(least, Math.min(most, this.pick([2, 2, 3]) ?? 2));
        const smallest = Object.keys(game.brief).map((key) => [key, game.ranges[key]?.least]);
        const own = this.pick([game.brief, game.brief, Object.fromEntries(smallest)]);
        return [`CREATE ${game.name}${this.pick(MARKS)}`, ...optionWords({ players, ...own })].join(' ');
      }
      case 'JOIN':
        return `JOIN {table${other}}${this.pick(MARKS)}`;
      case 'MOVE':
        return `MOVE ${this.pick((this.session.person(who).table?.match ?? game.start(game.brief)).moves)}`;
      case 'VOTE':
        return `VOTE {name${other}} ${this.pick(['yes', 'no'])}`;
      default:
        return verb;
    }
  }
}

function stepFor(session: ArbiterSession, { aim, dice, mutation = (text) => text }: Intent): Step {
  const writer = new StepWriter(session, dice);
  // By state first, so that a rare one gets its share.
  const state = writer.pick([...new Set(PLAYERS.map((each) => session.person(each).state))]);
  const who = writer.pick(PLAYERS.filter((each) => session.person(each).state === state)) ?? 'A';
  const step = aim === 'onward' ? writer.onward(who) : { who, text: writer.line(who, aim) };
  return { ...step, text: mutation(step.text) };
}
