import { z } from 'zod';
import { DIRECTIONS } from '../protocol/transcript.js';
import type { Message } from '../text/messages.js';
import type { FuzzSummary } from './fuzz-record.js';
import { type LoadSummary, PROOF_OUTCOMES } from './load-record.js';
import { RECORD_FORMAT, type RunRecord, VERDICTS } from './record.js';
import { HAND_CRITERIA } from './recorded-policy.js';

const MOST_CASES = 10_000;
const MOST_CLAUSES = 1000;
const MOST_MILESTONES = 20;
const LONGEST_GLOB = 100;
const MOST_PLAYERS = 100;
const MOST_ROUNDS = 1000;
const MOST_COMMANDS = 1000;
const MOST_IN_TABLE = 100;
const LONGEST_TEMPLATE = 4000;
const LARGEST_AMOUNT = 1e12;

// Every object is loose: what a later version adds is not read, and not lost either.
const object = z.looseObject;
const text = z.string();
const amount = z.number().min(0).max(LARGEST_AMOUNT);
const verdict = z.enum(VERDICTS);
const template = text.max(LONGEST_TEMPLATE);

const message: z.ZodType<Message> = object({
  key: text,
  params: z
    .record(text, z.union([text, z.number(), z.null().transform(String), z.lazy(() => message)]))
    .exactOptional(),
});

const finding = { message, hint: message.nullable(), evidence: z.array(z.int().min(0)) };

const caseResult = object({
  id: text,
  clause: text,
  expected: message,
  verdict,
  ...finding,
  blockedBy: text.nullable(),
  unrepeated: z.boolean(),
  observed: object({ verdict, ...finding }),
  readings: z.array(object({ point: text, reading: text, ...finding })),
  durationMs: amount,
  transcript: z.array(
    object({
      at: z.number(),
      client: text,
      direction: z.enum(DIRECTIONS),
      bytes: text,
      gloss: message.exactOptional(),
    }),
  ),
});

const score = { points: amount, unjudged: amount, outOf: amount };
const caseIds = z.array(text).max(MOST_CASES);

const grade = object({
  ...score,
  criteria: z
    .array(object({ id: text, ...score, clauses: z.array(object({ id: text, ...score })).max(MOST_CLAUSES) }))
    .max(MOST_CLAUSES),
  causes: z
    .array(
      object({
        clause: text,
        points: amount,
        blockedPoints: amount.exactOptional(),
        failed: caseIds,
        blocked: caseIds,
      }),
    )
    .max(MOST_CLAUSES),
  provisional: z.boolean(),
});

const fuzz: z.ZodType<FuzzSummary> = object({
  messages: amount,
  sequences: amount,
  limit: object({
    characters: amount.nullable(),
    bytes: amount.nullable(),
    accented: amount.exactOptional(),
    triedUpTo: amount.exactOptional(),
  }),
  reached: z.array(object({ state: text, command: text, times: amount })),
  findings: z.array(
    object({
      caseId: text,
      clause: text,
      message,
      script: z.array(text),
      shrunk: z.boolean().exactOptional(),
    }),
  ),
  savedTo: text.exactOptional(),
  unrepeated: z.array(text).exactOptional(),
});

const latency = { p50Ms: amount, p99Ms: amount, maxMs: amount };

const stretch = object({
  scenario: text,
  title: message.exactOptional(),
  paced: z.boolean().exactOptional(),
  clients: amount,
  seconds: amount,
  moves: amount,
  games: amount,
  refusals: amount,
  timeouts: amount,
  resets: amount,
  missed: amount,
  latency: object(latency).nullable(),
  generatorBusy: amount,
});

const proofCell = object({
  sent: text,
  order: amount.nullable(),
  outcome: z.enum(PROOF_OUTCOMES).nullable(),
  received: z.array(text),
});

const proof = object({
  caseId: text,
  players: z.array(text).min(1).max(MOST_PLAYERS),
  rows: z
    .array(object({ round: amount.nullable(), cells: z.array(proofCell.nullable()).max(MOST_PLAYERS) }))
    .max(MOST_ROUNDS),
});

const loadTable = object({
  head: z.array(message).max(MOST_IN_TABLE),
  rows: z.array(z.array(z.union([message, amount, z.null()])).max(MOST_IN_TABLE)).max(MOST_IN_TABLE),
});

const load: z.ZodType<LoadSummary> = object({
  series: z.array(
    object({
      at: amount,
      clients: amount,
      movesPerSecond: amount,
      latency: object(latency).nullable(),
      scenario: text.exactOptional(),
    }),
  ),
  commands: z
    .array(object({ command: text, count: amount, login: z.boolean().exactOptional(), ...latency }))
    .max(MOST_COMMANDS),
  plan: object({ bots: amount, seconds: amount, rate: amount.nullable() }).exactOptional(),
  scenarios: caseIds.exactOptional(),
  stretches: z.array(stretch).exactOptional(),
  ceiling: object({ served: amount, reached: z.boolean() }).exactOptional(),
  turnLock: object({
    tables: amount,
    rounds: amount,
    leavingRounds: amount,
    panelsChecked: z.boolean(),
    scores: amount,
  }).exactOptional(),
  proof: proof.exactOptional(),
  findings: z.array(message).exactOptional(),
  caveats: z.array(message).exactOptional(),
  tables: z.array(loadTable).max(MOST_IN_TABLE).exactOptional(),
  chartTitles: object({ latency: message, rate: message }).exactOptional(),
});

const tally = object({ points: amount, unjudged: amount });
const teacherChange = object({
  kind: z.enum(['verdict', 'points', 'late']),
  what: object({ en: text, es: text }),
  why: text,
  before: tally,
  after: tally,
});
const teacher = object({
  changes: z.array(teacherChange).max(MOST_CASES),
  comment: text,
  total: amount.nullable(),
  outOf: amount,
});

const weighed = { id: text, title: message, weight: amount, rubricWeight: amount.exactOptional() };

export const RECORD_SCHEMA: z.ZodType<RunRecord> = object({
  format: z.literal(RECORD_FORMAT),
  version: text,
  game: text,
  extends: text.exactOptional(),
  judged: z.literal('client').exactOptional(),
  subject: z.enum(['reference', 'remote', 'launched']),
  target: text,
  seed: z.number(),
  startedAt: text,
  durationMs: z.number(),
  stopped: z.enum(['interrupted', 'server-lost', 'unreachable', 'unreadable']).nullable(),
  invocation: z.array(text),
  policy: object({ byHand: HAND_CRITERIA.optional() }),
  dialect: object({}),
  discovered: z.array(message),
  criteria: z.array(object(weighed)).max(MOST_CLAUSES),
  clauses: z
    .array(
      object({ ...weighed, criterion: text, applies: z.boolean(), judgeable: z.boolean().exactOptional() }),
    )
    .max(MOST_CLAUSES),
  milestones: z
    .array(object({ title: message, cases: z.array(text.max(LONGEST_GLOB)).max(MOST_MILESTONES) }))
    .max(MOST_MILESTONES)
    .exactOptional(),
  byHand: z.array(message),
  cases: z.array(caseResult).max(MOST_CASES),
  inapplicable: z
    .array(object({ id: text, remedy: message.nullable() }))
    .max(MOST_CASES)
    .exactOptional(),
  nextStep: message.exactOptional(),
  deaths: z.array(
    object({
      kind: z.enum(['died', 'hung', 'full']),
      during: text.nullable(),
      message,
      restarted: z.boolean(),
      output: text.exactOptional(),
    }),
  ),
  learnt: object({ phrases: z.array(text), killers: z.array(text) }).exactOptional(),
  launch: object({ command: text, starts: amount, output: text }).nullable(),
  grade,
  teacher: teacher.exactOptional(),
  fuzz: fuzz.exactOptional(),
  load: load.exactOptional(),
  texts: z.record(text, object({ en: template, es: template })),
});
