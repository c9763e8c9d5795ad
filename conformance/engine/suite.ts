// A game as one value. Every command works from it, and loads only the part that it needs.

import type { ZodType } from 'zod';
import type { BotsCommand, PlayCommand } from '../../bots/commands.js';
import type { Sample } from '../../load/meter.js';
import type { ReferenceServer } from '../../protocol/reference-server.js';
import type { Target } from '../../protocol/target.js';
import type { FuzzSummary } from '../../reports/fuzz-record.js';
import type { Cell, Conversation, Section } from '../../reports/handout/document.js';
import { BUILT_IN_STRICT, type Policy, statementPolicy, type Tolerances } from '../../settings/policy.js';
import type { Edition } from '../../settings/policy-file.js';
import { type Message, rewordTexts } from '../../text/messages.js';
import type { Signature } from '../launch/port-probe.js';
import type { Case } from './case.js';
import type { FuzzOptions } from './fuzz/budget.js';
import type { Findings, Rubric, RunSetup } from './run.js';
import type { Tracing } from './trace.js';

export interface PortFigure {
  readonly port: number;
}

export type NamedCase = Pick<Case<never>, 'id' | 'expected'>;

export interface Conformance<Setup> {
  readonly cases: readonly NamedCase[];
  /** What `--list` shows, where that is not all of them. */
  readonly listed?: readonly NamedCase[];
  judge(setup: Setup): Promise<Findings>;
}

export interface ClientSetup<Figures = object> extends RunSetup<Figures> {
  /** Ways to start the client, with `{host}` and `{port}`, to try in order. */
  readonly commands: readonly string[];
  /** Starts the same student's server, where there is one. */
  readonly startServer: (() => Promise<Target>) | undefined;
}

/** How a game judges the console client that is handed in with its server. */
export interface ClientSuite<Figures> {
  /** Of one criterion, which has points in the server's grade only where a policy gives it some. */
  readonly rubric: Rubric;
  load(): Promise<Conformance<ClientSetup<Figures>>>;
}

/** The client's criterion, if this policy gives it points. */
export function countedCriteria(client: Suite['client'], { weights }: Policy): Rubric['criteria'] {
  return client?.rubric.criteria.filter(({ id }) => weights.criteria[id]) ?? [];
}

export interface Fuzzing<Setup> {
  /** Matches the names that the game's scripts may use. */
  readonly symbols: RegExp;
  judge(setup: Setup, orders: FuzzOptions): Promise<Findings & { readonly fuzz: FuzzSummary }>;
}

/** What the user asked of `load`. The game knows how many bots are usual. */
export interface LoadWishes {
  readonly bots: number | undefined;
  readonly seconds: number;
  readonly rate: number | null;
}

export interface Load<Setup> {
  readonly cases: readonly NamedCase[];
  judge(setup: Setup, onSample: (sample: Sample) => void): Promise<Findings>;
  /** The live figures, where they are not bots, moves and latency. */
  describe?(sample: Sample): Message;
}

/** What a game may tell `grade`, which needs only its conformance cases. */
export interface ClassGrading {
  /** They tell this assignment's server from other programs that were handed in with it. */
  readonly serverWords: readonly string[];
  /** Checks the dialect in a submission's override, where the game has dialects. */
  readonly dialectSchema?: ZodType<object>;
}

export interface PolicyRules<Figures> {
  readonly figuresSchema: ZodType<Figures>;
  /** Needed where a policy may rename the commands or change the fixed texts. */
  readonly edition?: Edition<Figures>;
}

/** What a game says for itself in its handout, before the rubric. */
export interface Statement {
  /** Before the table of commands. */
  readonly opening?: readonly Section[];
  /** Each one's form, and what it does. */
  readonly commands?: readonly (readonly Cell[])[];
  readonly sections?: readonly Section[];
  /** After the rules of a user's module. */
  readonly closing?: readonly Section[];
  /** The pages of the package that hold its protocol. */
  readonly pages?: readonly string[];
  /** The cases that those account for. Any other is listed, and its conversation shown. */
  readonly explains: readonly string[];
  /** More cases whose conversations are shown. */
  readonly samples?: readonly string[];
  /** What the reference server is started with, in place of the files that its flags would name. */
  readonly serverFiles?: object;
  /** Records conversations of its own with the reference server. */
  converse?(server: Target): Promise<Conversation[]>;
  /** Where the reference server is no model for this edition. */
  readonly cautions?: readonly Message[];
}

/** What a user's module adds to the statement. */
export interface Additions {
  readonly commands: readonly (readonly Cell[])[];
  readonly rules: readonly Message[];
  /** The ids of those that stand for its rules, where it gives none. */
  readonly clauses: readonly string[];
  readonly samples: readonly Conversation[];
}

/** `Files` is what the game's own flags name, once it is read. */
export interface Suite<Figures extends PortFigure = PortFigure, Files extends object = object> {
  readonly name: string;
  /** The built-in game that a user's suite builds on. */
  readonly extends?: string;
  readonly rubric: Rubric;
  /** As the statement gives them. A policy may change them. */
  readonly figures: Figures;
  /** Needed where a policy may change more than the port. Asked for only where there is a file to check. */
  policyRules?(): Promise<PolicyRules<Figures>>;
  /** What each reading of the statement's open points is worth. */
  readonly tolerances?: Tolerances;
  readonly signature: Signature;
  readFiles?(flags: object, figures: Figures): Promise<Files>;

  conformance?(figures: Figures): Promise<Conformance<RunSetup<Figures> & Files>>;
  readonly client?: ClientSuite<Figures>;
  fuzz?(): Promise<Fuzzing<RunSetup<Figures> & Files>>;
  load?(wishes: LoadWishes, figures: Figures): Promise<Load<RunSetup<Figures> & Files>>;
  /** With none, `trace` only shows the bytes. */
  trace?(figures: Figures, files: Files): Promise<Tracing>;
  grade?(figures: Figures): Promise<ClassGrading>;
  /** `isJudged` takes the id of a clause or of a case. */
  statement?(policy: Policy<Figures>, isJudged: (id: string) => boolean): Promise<Statement>;
  /** One for each of the user's modules. */
  readonly additions?: readonly Additions[];
  /** Serves the game that this one extends, for the samples of its handout. */
  baseServer?(): Promise<ReferenceServer<Figures, object, Files>>;

  server?(): Promise<ReferenceServer<Figures, object, Files>>;
  play?(): Promise<PlayCommand<Figures, object, Files>>;
  bots?(): Promise<BotsCommand<Figures, object, Files>>;
}

/**
 * What `--policy` names: a file, the built-in `strict`, or nothing for the defaults.
 * A command has one policy, so from here on every sentence has that edition's words.
 */
export async function policyFor<Figures extends PortFigure>(
  suite: Pick<Suite<Figures>, 'figures' | 'policyRules' | 'tolerances' | 'client'> & {
    conformance?(figures: Figures): Promise<{ readonly cases: readonly { id: string }[] }>;
    readonly rubric: Record<'criteria' | 'clauses', readonly { id: string; weight: number }[]> &
      Pick<Rubric, 'handCriteria'>;
  },
  fileOrStrict?: string,
): Promise<Policy<Figures>> {
  const { figures, tolerances = {} } = suite;
  if (fileOrStrict === undefined || fileOrStrict === BUILT_IN_STRICT) {
    rewordTexts((sentence) => sentence);
    return statementPolicy(figures, tolerances, fileOrStrict === BUILT_IN_STRICT);
  }
  const [{ z }, { loadPolicy }] = await Promise.all([import('zod'), import('../../settings/policy-file.js')]);
  const rules = await suite.policyRules?.();
  const ofClient = suite.client?.rubric ?? { criteria: [], clauses: [] };
  const criteria = [...suite.rubric.criteria, ...ofClient.criteria.map(({ id }) => ({ id, weight: 0 }))];
  const clauses = [...suite.rubric.clauses, ...ofClient.clauses];
  const portOnly = z.strictObject({ port: z.int().min(1).max(65_535) });
  const policy = await loadPolicy(fileOrStrict, {
    figures,
    figuresSchema: rules?.figuresSchema ?? portOnly.transform(({ port }) => ({ ...figures, port })),
    tolerances,
    criteria: Object.fromEntries(criteria.map(({ id, weight }) => [id, weight])),
    byHand: (suite.rubric.handCriteria ?? []).reduce((sum, { weight }) => sum + weight, 0),
    clauses: clauses.map(({ id }) => id),
    edition: rules?.edition,
    cases: async (chosen) =>
      [await suite.conformance?.(chosen), await suite.client?.load()].flatMap(
        (part) => part?.cases.map(({ id }) => id) ?? [],
      ),
  });
  rewordTexts((sentence) => rules?.edition?.reword(policy.figures, sentence) ?? sentence);
  return policy;
}
