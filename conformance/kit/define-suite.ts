import type { Socket } from 'node:net';
import { ENCODINGS } from '../../protocol/encoding.js';
import { blaming, parts } from '../../settings/own-code.js';
import { defineTexts, UserError } from '../../text/messages.js';
import { clauseOf, SURVIVAL_CLAUSE } from '../engine/case.js';
import type { Rubric } from '../engine/run.js';
import type { PortFigure, Suite } from '../engine/suite.js';
import { additionsOf, type OwnStatement, STATEMENT_KEYS } from './additions.js';
import { LOGIN_CASE } from './bench.js';
import { type Check, check } from './check.js';
import { checkCases, mustBeChecks } from './check-cases.js';
import { defineCases, withCases } from './define-cases.js';
import { matches } from './line-client.js';
import { lineGame } from './line-game.js';
import type { LineProtocol } from './line-protocol.js';
import { freshName, type Login } from './login.js';
import { isLine, must, mustBeObject, mustBeOneOf, mustGive, NAME } from './mistakes.js';
import type { Model } from './model.js';
import { type ByHand, type Clauses, type CriterionRow, defineRubric } from './rubric.js';
import { survivesWholeRun } from './survival.js';

const USUAL_POINTS = 100;
/** With those of `login`, they make 100. */
const POINTS_BESIDE_LOGIN = 70;
const USUAL_BOTS = 50;
/** A clause that the kit supplies weighs so much beside the author's own: merely staying up must earn little. */
const SUPPLIED_SHARE = 0.05;

const texts = defineTexts('kit.suite', {
  whole: { en: 'The protocol', es: 'El protocolo' },
  game: { en: 'The game', es: 'El juego' },
  eitherOr: {
    en: 'A suite takes either "clauses", or "criteria" that hold them.',
    es: 'Una batería lleva "clauses", o bien "criteria" que las contengan.',
  },
});

const SUPPLIED = {
  [clauseOf(LOGIN_CASE)]: { must: { en: 'let a new client in', es: 'dejar entrar a un cliente nuevo' } },
  [SURVIVAL_CLAUSE]: {
    must: { en: 'never crash or hang', es: 'no caerse ni colgarse nunca' },
    hint: {
      en: 'Check what each read and write returns, and let no client’s error end the program.',
      es: 'Comprueba lo que devuelve cada lectura y escritura, y que el error de un cliente no termine el programa.',
    },
  },
};

const logsIn = check(
  LOGIN_CASE,
  { en: 'A new client gets in', es: 'Un cliente nuevo puede entrar' },
  { stage: 'login' },
  (bench) => bench.client(),
);

export interface SuiteDefinition<State = unknown> extends LineProtocol, OwnStatement {
  readonly name: string;
  /** Where its servers listen, unless an address or a policy says otherwise. */
  readonly port: number;
  /** They share 100 points. */
  readonly clauses?: Clauses;
  /** In place of `clauses`: groups of them, each with its own points. */
  readonly criteria?: Readonly<Record<string, CriterionRow>>;
  readonly byHand?: readonly ByHand[];
  readonly cases: readonly Check[];
  /** For `fuzz` and `load`. */
  readonly model?: Model<State>;
  /** The longest line that the statement allows. `fuzz` tries lengths around it. */
  readonly longestLine?: number;
  /** A right server, for `serve` and for runs with no address. Each call starts afresh, and gives what serves a client. */
  readonly server?: () => (socket: Socket) => void;
}

/** Only the command line may start a server, so the suite just carries it. */
export interface LineSuite extends Suite {
  readonly ownServer: SuiteDefinition['server'];
}

export interface ExtensionDefinition<State, OwnBench> extends Omit<SuiteDefinition<State>, 'cases'> {
  /** Its cases judge the accounts and the messages, and these get its bench, which speaks each server's dialect. */
  readonly extends: 'login';
  readonly cases: readonly Check<OwnBench>[];
}

/** Only the command line knows the built-in games, so it completes the suite. */
export interface Extension {
  readonly extends: string;
  builtOn(base: Suite): Promise<LineSuite>;
}

function isUpTo(most: number, value: number): boolean {
  return Number.isInteger(value) && value >= 1 && value <= most;
}

function checkProtocol({ format = {}, login = {}, refusal = '', unasked = '' }: LineProtocol): void {
  mustBeObject(format, '"format"', ['lineEnd', 'receivedLineEnd', 'encoding']);
  const { lineEnd = '\n', receivedLineEnd = lineEnd, encoding = 'utf-8' } = format;
  must(typeof lineEnd === 'string' && lineEnd !== '', '"format.lineEnd"', 'text');
  must(isLine(receivedLineEnd), '"format.receivedLineEnd"', 'line');
  mustBeOneOf(encoding, '"format.encoding"', ENCODINGS);
  must(isLine(refusal), '"refusal"', 'line');
  must(isLine(unasked), '"unasked"', 'line');

  mustBeObject(login, '"login"', ['greeting', 'steps']);
  const { greeting = [], steps = () => [] } = login;
  must([greeting].flat().every(isLine), '"login.greeting"', 'line');
  const sample = typeof steps === 'function' ? steps(freshName()) : undefined;
  const isStep = (step: unknown): boolean =>
    Array.isArray(step) && typeof step[0] === 'string' && [step[1]].flat().every(isLine);
  must(Array.isArray(sample) && sample.every(isStep), '"login.steps"', 'steps');
}

function checkedLogin({ greeting, steps }: Login): Login {
  return { greeting, steps: steps && blaming(parts.login(), steps) };
}

function checkedServer(server: () => (socket: Socket) => void): typeof server {
  return blaming(parts.server(), () => {
    const converse = server();
    mustGive(typeof converse === 'function', 'server()', 'function');
    return blaming(parts.server(), converse);
  });
}

function checkModel<State>(model: Model<State>): void {
  mustBeObject(model, '"model"');
  for (const name of ['start', 'moves', 'rule'] as const)
    must(typeof model[name] === 'function', `"model.${name}"`, 'function');
  const { players = 1 } = model;
  must(isUpTo(25, players), '"model.players"', 'count');
}

/** The author's rubric, with the clauses of the supplied cases in its last criterion where it lacks them. */
function rubricOf(
  { clauses, criteria, byHand }: Omit<SuiteDefinition, 'model'>,
  supplied: readonly Check[],
): Rubric {
  const rows = clauses
    ? { protocol: { title: texts.whole(), weight: USUAL_POINTS, clauses } }
    : (criteria ?? {});
  mustBeObject(rows, '"criteria"');
  const [id, last] = Object.entries(rows).at(-1) ?? [];
  if (id === undefined || !last || (clauses && criteria)) throw new UserError(texts.eitherOr());

  const own = defineRubric(rows).clauses;
  const total = own.reduce((sum, { criterion, weight }) => sum + (criterion === id ? weight : 0), 0);
  const weight = Math.min(1000, Number((SUPPLIED_SHARE * total).toPrecision(2))) || 1;
  const lacking = Object.entries(SUPPLIED)
    .filter(([clause]) => supplied.some((each) => clauseOf(each.id) === clause))
    .filter(([clause]) => !own.some((each) => each.id === clause))
    .map(([clause, row]) => [clause, { ...row, weight }]);
  return defineRubric(
    { ...rows, [id]: { ...last, clauses: { ...last.clauses, ...Object.fromEntries(lacking) } } },
    byHand,
  );
}

/** A suite that extends `login` has them all. */
interface FrameFigures extends PortFigure {
  readonly ceiling?: number;
  readonly messageLimit?: number;
}

type Common<State> = Omit<SuiteDefinition<State>, 'cases'>;

function checkDefinition<State>(
  definition: SuiteDefinition<State> | ExtensionDefinition<State, object>,
): void {
  const keys = [
    'name',
    'port',
    'extends',
    'clauses',
    'criteria',
    'byHand',
    'cases',
    'model',
    'longestLine',
    'server',
  ];
  mustBeObject(definition, 'defineSuite', [
    ...keys,
    ...STATEMENT_KEYS,
    'format',
    'login',
    'refusal',
    'unasked',
  ]);
  const { name, port, cases: own, model, longestLine, server } = definition;
  must(typeof name === 'string' && NAME.test(name), '"name"', 'name');
  must(isUpTo(65_535, port), '"port"', 'short');
  mustBeChecks(own);
  must(server === undefined || typeof server === 'function', '"server"', 'function');
  must(longestLine === undefined || isUpTo(65_535, longestLine), '"longestLine"', 'short');
  checkProtocol(definition);
  if (model !== undefined) checkModel(model);
}

function protocolOf({ format, login, refusal, unasked }: LineProtocol): LineProtocol {
  return { format, login: login && checkedLogin(login), refusal, unasked };
}

/** What speaks the protocol just as the definition gives it. */
function partsOf<State>(
  definition: Common<State>,
  rubric: Rubric,
): Pick<LineSuite, 'ownServer' | 'fuzz' | 'load'> {
  const { model, longestLine, server } = definition;
  const protocol = protocolOf(definition);
  return {
    ownServer: server && checkedServer(server),

    async fuzz() {
      const { lineFuzzing } = await import('../engine/fuzz/line-protocol.js');
      const upTo = ({ messageLimit }: Partial<FrameFigures>) =>
        lineFuzzing({ ...protocol, rubric, model, longestLine: longestLine ?? messageLimit });
      return { ...upTo({}), judge: (setup, orders) => upTo(setup.policy.figures).judge(setup, orders) };
    },

    async load({ bots: wanted, ...plan }, { ceiling = USUAL_BOTS }: FrameFigures) {
      const bots = wanted ?? ceiling;
      const { modelLoad } = await import('../engine/model-load/index.js');
      return modelLoad({ ...lineGame(protocol, rubric, []), ...protocol, model }, { bots, ...plan });
    },
  };
}

function lineSuite<State>(definition: SuiteDefinition<State>): LineSuite {
  const { name, port, cases: own, login } = definition;
  const supplied = [...(login ? [logsIn] : []), { ...survivesWholeRun, looksBack: true }].filter(
    ({ id }) => !own.some((each) => each.id === id),
  );
  const cases: readonly Check[] = [...supplied, ...own];
  const rubric = rubricOf(definition, supplied);
  checkCases(cases, rubric);

  const protocol = protocolOf(definition);
  const [greeting] = [login?.greeting ?? []].flat();
  return {
    name,
    rubric,
    figures: { port },
    additions: [additionsOf(definition, [])],
    signature: {
      questions: ['PING\n'],
      matches: (heard) =>
        greeting !== undefined && matches(heard.toString().split(/\r?\n/)[0] ?? '', greeting),
    },
    ...partsOf(definition, rubric),

    async conformance() {
      const { runPlainSuite } = await import('../engine/plain-suite.js');
      return {
        cases,
        judge: (setup) =>
          runPlainSuite(lineGame(protocol, rubric, [...cases, ...(setup.own?.cases ?? [])]), setup),
      };
    },
  };
}

function extension<State>(definition: ExtensionDefinition<State, object>): Extension {
  const {
    name,
    port,
    clauses,
    criteria,
    byHand = [],
    cases,
    commands = {},
    rules = [],
    sample = [],
  } = definition;
  mustBeOneOf(definition.extends, '"extends"', ['login']);
  if (clauses && criteria) throw new UserError(texts.eitherOr());
  const rows = clauses ? { game: { title: texts.game(), weight: POINTS_BESIDE_LOGIN, clauses } } : criteria;
  const own = defineCases({ criteria: rows ?? {}, byHand, cases, commands, rules, sample });
  return {
    extends: definition.extends,
    async builtOn(base) {
      // The built-in server has not got this game.
      const { server, ...suite } = await withCases(base, own);
      const figures = { ...suite.figures, port };
      return {
        ...suite,
        ...partsOf(definition, suite.rubric),
        ...(server && { baseServer: server }),
        name,
        extends: base.name,
        figures,
      };
    },
  };
}

/** A suite for a protocol of lines. It throws at once on any mistake that can be seen without a server. */
export function defineSuite<State>(definition: SuiteDefinition<State>): LineSuite;
export function defineSuite<State, OwnBench extends object>(
  definition: ExtensionDefinition<State, OwnBench>,
): Extension;
export function defineSuite<State>(
  definition: SuiteDefinition<State> | ExtensionDefinition<State, object>,
): LineSuite | Extension {
  checkDefinition(definition);
  return 'extends' in definition ? extension(definition) : lineSuite(definition);
}
