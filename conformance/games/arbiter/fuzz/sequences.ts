// fast-check draws what each client means to do, and the model turns that into a line when its moment comes.
import fc from 'fast-check';
import { weighted } from '../../../engine/fuzz/random.js';
import { ACTS, type Step } from '../../../engine/fuzz/script.js';
import { VERBS } from '../model/commands.js';
import { optionWords } from '../model/games.js';
import { Memory } from '../model/memory.js';
import { hastyMove, idleMove } from '../tactics.js';
import { type Oddity, reframings, spoilings } from './oddities.js';
import type { Stage } from './stage.js';

const CAST = ['A', 'B', 'C', 'D'];
const MARKS = ['', '', '', ' X', ' O', ' #'];

export interface Intent {
  /** `onward` is whatever takes the client, or its match, further. */
  readonly aim: string;
  /** Each choice takes one of these. */
  readonly dice: readonly number[];
  readonly oddity?: Oddity;
}

const dice = fc.array(fc.nat(5039), { minLength: 6, maxLength: 6 });
const anyCommand = fc.constantFrom(...VERBS, 'DANCE', 'MOVE', 'JOIN', 'CREATE', 'SYNC');
const onward = fc.record({ aim: fc.constant('onward'), dice });

function intents(onwards: number, plain: number, odd: number, length: number): fc.Arbitrary<Intent[]> {
  const aim = fc.oneof(anyCommand, fc.constant('onward'));
  const intent = weighted<Intent>(
    [10 * onwards, onward],
    [10 * plain, fc.record({ aim: anyCommand, dice })],
    [plain, fc.record({ aim: fc.constantFrom(ACTS.close, ACTS.reset, '', '\\x20'), dice })],
    [8 * odd, fc.record({ aim, dice, oddity: spoilings })],
    [2 * odd, fc.record({ aim, dice, oddity: reframings })],
  );
  const opening = fc.array(onward, { maxLength: 12, size: 'max' });
  return fc
    .tuple(opening, fc.array(intent, { minLength: length / 2, maxLength: length, size: 'max' }))
    .map((parts) => parts.flat());
}

/** Commands out of place, long matches, and a mix of the two, in turn. */
export const SEQUENCES = [intents(2, 8, 0, 100), intents(12, 1, 0, 140), intents(5, 5, 0, 80)];
export const ODD_LINES = intents(2, 0, 8, 60);

class Director {
  private rolls = 0;

  constructor(
    private readonly stage: Stage,
    private readonly dice: readonly number[],
  ) {}

  pick<T>(choices: readonly T[]): T | undefined {
    return choices[(this.dice[this.rolls++ % this.dice.length] ?? 0) % choices.length];
  }

  onward(who: string): Step {
    const { stage } = this;
    const { state, table } = stage.person(who);
    const letters = (holds: (other: string) => unknown): string[] =>
      CAST.filter((other) => stage.person(other).table === table && holds(other));
    if (state === 'guest') return { who, text: `NAME {name${who}}` };
    const hosts = CAST.filter((other) => {
      const there = stage.person(other).table;
      return there && (!there.match || (there.takesLatePlayers && !there.ballot));
    });
    if (state === 'lobby' && hosts.length > 0) return { who, text: `JOIN {table${this.pick(hosts)}}` };
    if (state === 'lobby')
      return { who, text: this.line(who, this.pick(['CREATE', 'CREATE', 'PLAY']) ?? '') };
    if (!table?.match) {
      const idle = this.pick(CAST.filter((other) => !stage.person(other).table));
      return idle ? this.onward(idle) : { who, text: 'LEAVE' };
    }
    const asker = letters((other) => stage.person(other).state === 'asking')[0];
    const voter = this.pick(
      letters((other) => other !== asker && !table.ballot?.inFavour.has(stage.person(other))),
    );
    if (asker && voter && this.pick([true, false]))
      return { who: voter, text: `VOTE {name${asker}} ${this.pick(['yes', 'yes', 'yes', 'no'])}` };
    const mover = this.pick(letters((other) => table.invited.includes(stage.person(other)))) ?? who;
    const { match } = table;
    const moves =
      match instanceof Memory
        ? ['{pair}', '{pair}', '{miss}']
        : [hastyMove(match), idleMove(match), this.pick(match.legal)];
    return { who: mover, text: `MOVE ${this.pick(moves)}` };
  }

  /** Well formed, whatever the client's state. */
  line(who: string, verb: string): string {
    const { game } = this.stage.referee.world;
    const other = this.pick(CAST);
    switch (verb) {
      case 'NAME':
        return `NAME {name${other}}`;
      case 'CHAT':
        return `CHAT ${this.pick([1, 4097, 65_535])}`;
      case 'PLAY':
        return `PLAY ${game.name}${this.pick(MARKS)}`;
      case 'CREATE': {
        const players = Math.min(game.ranges.players.most, this.pick([2, 2, 3]) ?? 2);
        const smallest = Object.keys(game.brief).map((key) => [key, game.ranges[key]?.least]);
        const own = this.pick([game.brief, game.brief, Object.fromEntries(smallest)]);
        return [`CREATE ${game.name}${this.pick(MARKS)}`, ...optionWords({ players, ...own })].join(' ');
      }
      case 'JOIN':
        return `JOIN {table${other}}${this.pick(MARKS)}`;
      case 'MOVE':
        return `MOVE ${this.pick((this.stage.person(who).table?.match ?? game.start(game.brief)).moves)}`;
      case 'VOTE':
        return `VOTE {name${other}} ${this.pick(['yes', 'no'])}`;
      default:
        return verb;
    }
  }
}

export function stepFor(stage: Stage, { aim, dice, oddity = (text) => text }: Intent): Step {
  const director = new Director(stage, dice);
  // By state first, so that a rare one gets its share.
  const state = director.pick([...new Set(CAST.map((each) => stage.person(each).state))]);
  const who = director.pick(CAST.filter((each) => stage.person(each).state === state)) ?? 'A';
  const step = aim === 'onward' ? director.onward(who) : { who, text: director.line(who, aim) };
  return { ...step, text: oddity(step.text) };
}
