// What each clause is about. It decides whose loss it is when the server has not got something, or dies of it.
import type { Ability } from '../../../protocol/ruleta/client/profile.js';
import type { Step } from '../../../protocol/ruleta/client/setback.js';
import type { CaseId, ClauseId } from './clauses.js';

/** The case that fails when the server lacks each ability. What is lost with it is charged there. */
export const WITNESSES: Readonly<Record<Exclude<Ability, 'enter'>, CaseId>> = {
  register: 'register.new/accepted',
  store: 'register.new/logs-in-later',
  user: 'login.user/known',
  password: 'login.password/right',
  company: 'concurrency.independent/idle-when-guest',
  solo: 'solo.start/panel',
  'solo.consonant': 'solo.hit/consonant',
  'solo.vowel': 'solo.hit/vowel',
  'solo.solve': 'solo.solve/right-phrase',
  queue: 'group.wait/told-to-wait',
  table: 'group.start/when-full',
  'table.consonant': 'group.turn/consonant',
  'table.vowel': 'group.vowel-funds/just-enough',
  'table.solve': 'group.solve/right-phrase',
};

/** The clause that owns each ordinary step. */
export const OWNERS: Readonly<Record<Exclude<Step, 'account'>, ClauseId>> = {
  connect: 'capacity.fifty',
  register: 'register.new',
  user: 'login.user',
  password: 'login.password',
  solo: 'solo.start',
  letter: 'solo.hit',
  join: 'group.wait',
  start: 'group.start',
  turn: 'group.pass-turn',
};

export interface Subject<Id = string> {
  /** Without one of these the clause is lost. A case that only passes through another ability does not apply. */
  readonly requires?: readonly Ability[];
  /** The kinds of input that it is there to try. To die of one loses the case. */
  readonly inputs?: readonly string[];
  /** The failures of other clauses that show the server to have nothing of this one. No other can block it. */
  readonly blockedBy?: readonly Id[];
}

type Row = Subject<CaseId | ClauseId>;

const CROWD: Row = { requires: ['enter', 'company'] };
const SOLVES: Row = { requires: ['solo.solve'], inputs: ['solve'] };
const WINS: Row = { ...SOLVES, blockedBy: ['solo.solve/right-phrase', 'solo.stats/total-after-a-win'] };
const MOVES: Row = { requires: ['table.consonant'] };

const TURNS: Row = { ...MOVES, blockedBy: ['group.turn/consonant'] };
const NO_POINTS: readonly CaseId[] = ['group.vowel-funds/no-points'];

export const SUBJECTS: Readonly<Partial<Record<ClauseId, Row>>> = {
  'command.unknown': { inputs: ['unknown'] },
  'command.malformed': { inputs: ['malformed'] },
  'register.new': { requires: ['register'], inputs: ['register'] },
  'register.duplicate': { requires: ['register'], inputs: ['register'], blockedBy: ['login.required'] },
  'login.user': { requires: ['user'], inputs: ['user'], blockedBy: ['login.required'] },
  'login.password': { requires: ['password'], inputs: ['password'], blockedBy: ['login.required'] },
  'login.order': { inputs: ['password'], blockedBy: ['login.required'] },
  'login.required': { inputs: ['solo', 'join', 'consonant', 'vowel', 'solve'] },
  'message.limit': { inputs: ['long', 'long-solve', 'long-register'] },
  'message.overflow': { inputs: ['long', 'overlong-solve'] },
  'quit.anytime': { inputs: ['quit'] },

  'solo.start': { requires: ['solo'] },
  'solo.punctuation': { requires: ['solo'] },
  'solo.hit': { requires: ['solo.consonant'], inputs: ['consonant', 'vowel'] },
  'solo.miss': { requires: ['solo.consonant'], inputs: ['consonant', 'vowel'] },
  'solo.invalid-letter': {
    requires: ['solo.consonant'],
    inputs: ['invalid-letter', 'accented-letter', 'recased-letter'],
  },
  'solo.solve': SOLVES,
  'solo.solve-case': WINS,
  'solo.solve-wrong': SOLVES,
  'solo.score': WINS,
  'solo.stats': SOLVES,
  'solo.replay': { requires: ['solo.solve'], inputs: ['replay'] },
  'solo.no-game': { requires: ['solo'], inputs: ['consonant', 'vowel', 'solve'] },

  'group.wait': { requires: ['queue'] },
  'group.leave-queue': { requires: ['table'], inputs: ['quit', 'hang-up'] },
  'group.start': { requires: ['table'] },
  'group.turn': MOVES,
  'group.keep-turn': TURNS,
  'group.pass-turn': TURNS,
  'group.broadcast': MOVES,
  'group.consonant-points': { ...MOVES, blockedBy: NO_POINTS },
  'group.vowel-cost': { requires: ['table.vowel'], inputs: ['vowel'], blockedBy: NO_POINTS },
  'group.vowel-funds': { requires: ['table.vowel'], inputs: ['vowel'] },
  'group.solve': { requires: ['table.solve'], inputs: ['solve'] },
  'group.solve-wrong': { requires: ['table.solve'], inputs: ['solve-wrong'] },
  'group.leave': { ...MOVES, inputs: ['quit'] },
  'group.last-player': { ...MOVES, inputs: ['quit'], blockedBy: ['group.leave'] },

  'capacity.fifty': CROWD,
  'capacity.ceiling': CROWD,
  'capacity.release': CROWD,
  'concurrency.independent': CROWD,
  'concurrency.isolation': CROWD,
  'concurrency.turn-lock': TURNS,
  'concurrency.register-race': {
    requires: ['register', 'company'],
    blockedBy: ['register.duplicate/other-password'],
  },
  'concurrency.matchmaking': { requires: ['table'] },
};
