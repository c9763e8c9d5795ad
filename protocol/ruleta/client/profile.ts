import type { WireEvent } from '../../transcript.js';
import type { Answer } from './answer.js';
import type { Account, Dialect } from './dialect.js';

export type Move = 'consonant' | 'vowel' | 'solve';
export type MoveKind = `${'consonant' | 'vowel'}-${'hit' | 'miss'}`;

/** What a server can do, each with the abilities that are lost with it. */
const CARRIES = {
  register: [],
  /** A registered account is known afterwards. */
  store: ['user'],
  user: ['password'],
  password: [],
  /** A client can get to where it may play, by any route. */
  enter: ['solo', 'queue'],
  /** It attends to several clients at once. */
  company: ['queue'],
  solo: ['solo.consonant', 'solo.vowel', 'solo.solve'],
  'solo.consonant': [],
  'solo.vowel': [],
  'solo.solve': [],
  queue: ['table'],
  table: ['table.consonant', 'table.solve'],
  'table.consonant': ['table.vowel'],
  'table.vowel': [],
  'table.solve': [],
} as const;
export type Ability = keyof typeof CARRIES;

/** Why a server has not got an ability. */
export interface Lack {
  /** The first ability that it has not got on the way to this one. */
  readonly root: Ability;
  /** `shown` by its answers; it `died` of the attempt; it was `left-out`; or the bench may lack a `key`: an account or a command. */
  readonly why: 'shown' | 'died' | 'left-out' | 'key';
  readonly answers: readonly Answer[];
  readonly log: readonly WireEvent[];
}

/**
 * How a new client gets in. By `login`, after registering; by `registration` alone; by logging in on a later
 * connection (`reconnect`); by sending all the steps `regardless` of their answers; or with `none`.
 */
export type Entry = 'login' | 'registration' | 'reconnect' | 'regardless' | 'none';

/** What this server does, right or wrong. Play follows it, so one fault stays one fault. */
export interface Habits {
  readonly entry: Entry;
  /** When a registered account can log in. Some servers take the last user to leave for still being there. */
  readonly accountsLast: 'always' | 'once-another-has-come' | 'until-quit' | 'one-connection';
  readonly greetsAlways: boolean;
  /** It ignores an unknown name, so a probe asks to register this account. */
  readonly probeAccount: Account | undefined;
  /** It says nothing to a letter that is not in the phrase. */
  readonly silentOnMiss: boolean;
  readonly tableSize: number;
  /** How long a hit takes to be answered whole, in each game. */
  readonly soloMoveMs: number;
  readonly tableMoveMs: number;
  readonly keepsTurnAfter: Readonly<Record<MoveKind, boolean>>;
  /** Only a refusal makes it safe, and useful, to find the turn by trying a move. */
  readonly outOfTurn: 'refused' | 'ignored' | 'played';
  readonly outOfTurnHeadline: string | undefined;
  /** The turn goes round all the players in the order of their `arrival`, in some `other`, or in `none` that has been seen. */
  readonly turnOrder: 'arrival' | 'other' | 'none';
  /** One kind of move has both kept and passed the turn. */
  readonly erraticTurns: boolean;
  /** It has given the turn to one player, and then refused that player's move and taken another's. */
  readonly misnamesTheTurn: boolean;
  /** The games in which a miss comes with the panel. */
  readonly panelOnMiss: readonly string[];
  /** Headlines that it gave to letters that it played. */
  readonly playedHeadlines: readonly string[];
}

/** All that discovery found. Only discovery makes one, and nothing changes it. */
export interface Profile {
  readonly dialect: Dialect;
  readonly habits: Habits;
  readonly lacks: Readonly<Partial<Record<Ability, Lack>>>;
}

export const SLOW_MOVE_MS = 800;

/** Every situation at such a table would take a quarter of an hour. */
export function isSlowAtTable({ tableMoveMs }: Habits): boolean {
  return tableMoveMs > SLOW_MOVE_MS;
}

/** Each phrase would take half a minute to learn, so few are. */
export function isSlowAlone({ soloMoveMs }: Habits): boolean {
  return soloMoveMs > SLOW_MOVE_MS;
}

export function usualHabits(tableSize: number): Habits {
  return {
    entry: 'login',
    accountsLast: 'always',
    greetsAlways: true,
    probeAccount: undefined,
    silentOnMiss: false,
    tableSize,
    soloMoveMs: 0,
    tableMoveMs: 0,
    keepsTurnAfter: {
      'consonant-hit': true,
      'vowel-hit': true,
      'consonant-miss': false,
      'vowel-miss': false,
    },
    outOfTurn: 'refused',
    outOfTurnHeadline: undefined,
    turnOrder: 'none',
    erraticTurns: false,
    misnamesTheTurn: false,
    panelOnMiss: [],
    playedHeadlines: [],
  };
}

/** Without this ability and those that it carries. One that was lacking already keeps its reason. */
export function lacking(profile: Profile, ability: Ability, lack: Lack): Profile {
  const without = { ...profile, lacks: { [ability]: lack, ...profile.lacks } };
  const carried: readonly Ability[] = CARRIES[ability];
  return carried.reduce((rest, next) => lacking(rest, next, lack), without);
}
