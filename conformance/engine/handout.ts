// Puts together a game's handout. The rubric, and the samples of its cases, need nothing but the suite.
import { DEFAULT_TIMEOUT_MS } from '../../protocol/pace.js';
import type { StartedServer } from '../../protocol/reference-server.js';
import type { Block, Conversation, Handout, Section } from '../../reports/handout/document.js';
import type { CaseResult } from '../../reports/record.js';
import { handLines, lateRuleOf } from '../../reports/teacher-facts.js';
import { leavesOut, type Policy } from '../../settings/policy.js';
import { allOf, defineTexts } from '../../text/messages.js';
import { clauseOf, SURVIVAL_CLAUSE } from './case.js';
import { applyPolicy } from './rubric.js';
import { gradeOf } from './scoring.js';
import { countedCriteria, type NamedCase, type PortFigure, type Statement, type Suite } from './suite.js';

/** A longer conversation, or one with a longer message, is a test of endurance and no example. */
const MOST_SAMPLE_EVENTS = 60;
const MOST_SAMPLE_BYTES = 1500;
const SAMPLES_A_CLAUSE = 3;

const texts = defineTexts('handout', {
  title: { en: 'Assignment: a server for {game}', es: 'Práctica: un servidor de {game}' },
  introduction: {
    en: 'Write a TCP server that listens on port {port} and behaves as this page says. It is graded by connecting to it.',
    es: 'Escribe un servidor TCP que escuche en el puerto {port} y se comporte como dice esta página. Se califica conectándose a él.',
  },
  protocol: { en: 'The protocol', es: 'El protocolo' },
  published: {
    en: 'The messages and the rules are those of {pages}, which come with ruleta-bench and are part of this assignment.',
    es: 'Los mensajes y las reglas son los de {pages}, que acompañan a ruleta-bench (en inglés) y forman parte de esta práctica.',
  },
  commands: { en: 'Commands', es: 'Comandos' },
  command: { en: 'Command', es: 'Comando' },
  meaning: { en: 'What it does', es: 'Qué hace' },
  moreCommands: {
    en: 'Any command that the rules or the rubric name below is part of this assignment too.',
    es: 'También es de esta práctica cualquier comando que nombren más abajo las reglas o la rúbrica.',
  },
  game: { en: 'The game', es: 'El juego' },
  ownRules: { en: 'Rules of this assignment', es: 'Reglas propias de esta práctica' },
  serverMust: { en: 'The server must:', es: 'El servidor debe:' },
  rubric: { en: 'Rubric', es: 'Rúbrica' },
  total: {
    en: 'The tests give {total|# point|# points}. Each row earns its points in proportion to the tests that it passes, and half of that if it fails any.',
    es: 'Las pruebas dan {total|# punto|# puntos}. Cada fila obtiene sus puntos en proporción a las pruebas que supera, y la mitad de eso si falla alguna.',
  },
  strict: {
    en: 'Marking is strict: what ruleta-bench would only warn of counts as a failure.',
    es: 'La corrección es estricta: lo que en ruleta-bench sería solo un aviso cuenta como un fallo.',
  },
  criterion: { en: '{title} ({points|# point|# points})', es: '{title} ({points|# punto|# puntos})' },
  clause: { en: 'Clause', es: 'Cláusula' },
  must: { en: 'The server must', es: 'El servidor debe' },
  clientMust: { en: 'The client must', es: 'El cliente debe' },
  points: { en: 'Points', es: 'Puntos' },
  client: { en: 'The client', es: 'El cliente' },
  clientIsApart: {
    en: 'Write a console client too. “ruleta-bench client” checks it on these clauses. The points that it shows are only informative: they are no part of those above.',
    es: 'Escribe también un cliente de consola. «ruleta-bench client» lo comprueba con estas cláusulas. Los puntos que muestra son solo informativos: no forman parte de los anteriores.',
  },
  byHand: { en: 'Judged by the teacher', es: 'Lo que valora el profesorado' },
  late: { en: 'Deadline', es: 'Plazo de entrega' },
  due: { en: 'The work is due by {deadline}. {rule}', es: 'El plazo termina el {deadline}. {rule}' },
  checks: { en: 'What is tested', es: 'Qué se prueba' },
  moreChecks: { en: 'What else is tested', es: 'Qué más se prueba' },
  check: { en: 'Test', es: 'Prueba' },
  samples: { en: 'Sample conversations', es: 'Conversaciones de ejemplo' },
  legend: {
    en: 'Recorded from the reference server. After a client’s name, > marks what it sends and < what it receives.',
    es: 'Grabadas con el servidor de referencia. Tras el nombre de un cliente, > marca lo que envía y < lo que recibe.',
  },
});

export interface HandoutSetup {
  readonly suite: Suite;
  readonly policy: Policy<PortFigure>;
  /** Undefined for a game with no reference server. `files` are what a game's own flags would name. */
  readonly startServer: ((files: object) => Promise<StartedServer>) | undefined;
  readonly seed: number;
}

function commandsOf({ commands: builtIn = [] }: Statement, { additions = [] }: Suite): Section {
  const rows = [...builtIn, ...additions.flatMap(({ commands }) => commands)];
  const mayBeMore = additions.some(({ commands }) => commands.length === 0);
  const blocks = [
    { head: [texts.command(), texts.meaning()], rows },
    ...(mayBeMore ? [{ paragraph: texts.moreCommands() }] : []),
  ];
  return { title: texts.commands(), blocks: rows.length > 0 ? blocks : [] };
}

function ownRulesOf(
  { additions = [], rubric, extends: base }: Suite,
  isJudged: (id: string) => boolean,
): Section {
  const blocks = additions.flatMap(({ rules, clauses, samples }): Block[] => {
    const musts = rubric.clauses
      .filter(({ id }) => clauses.includes(id) && isJudged(id))
      .map(({ title }) => title);
    return [
      ...(rules.length > 0 ? [{ list: rules }] : []),
      ...(musts.length > 0 ? [{ paragraph: texts.serverMust() }, { list: musts }] : []),
      ...samples.map((conversation) => ({ conversation })),
    ];
  });
  return { title: base ? texts.game() : texts.ownRules(), blocks };
}

/** What is asked of a client to which the policy gives no points. */
function uncountedClientOf(client: Suite['client'], { without }: Policy): Block[] {
  const rows = (client?.rubric.clauses ?? [])
    .filter(({ id, weight }) => weight > 0 && !without.includes(id))
    .map(({ id, title }) => [{ code: id }, title]);
  if (rows.length === 0) return [];
  const head = [texts.clause(), texts.clientMust()];
  return [{ heading: texts.client() }, { paragraph: texts.clientIsApart() }, { head, rows }];
}

function rubricOf({ suite: { rubric, client }, policy }: HandoutSetup): Section {
  const ofClient = countedCriteria(client, policy);
  const { criteria, clauses } = applyPolicy(
    [...rubric.criteria, ...ofClient],
    [...rubric.clauses, ...(client?.rubric.clauses.filter(({ weight }) => weight > 0) ?? [])],
    policy,
    [],
  );
  const grade = gradeOf({ criteria, clauses, cases: [], provisional: false });
  const tables = criteria.flatMap(({ id, title }): Block[] => {
    const score = grade.criteria.find((each) => each.id === id);
    const rows = clauses.flatMap((clause) => {
      const points = score?.clauses.find((each) => each.id === clause.id)?.outOf;
      return points === undefined ? [] : [[{ code: clause.id }, clause.title, points]];
    });
    if (!score || rows.length === 0) return [];
    const must = ofClient.some((each) => each.id === id) ? texts.clientMust() : texts.must();
    const head = [texts.clause(), must, texts.points()];
    return [{ heading: texts.criterion({ title, points: score.outOf }) }, { head, rows }];
  });
  const { late } = policy;
  const byHand = policy.byHand ? handLines(policy.byHand) : rubric.byHand;
  return {
    title: texts.rubric(),
    blocks: [
      { paragraph: texts.total({ total: grade.outOf }) },
      ...(policy.strict ? [{ paragraph: texts.strict() }] : []),
      ...tables,
      ...(ofClient.length === 0 ? uncountedClientOf(client, policy) : []),
      ...(byHand.length > 0 ? [{ heading: texts.byHand() }, { list: byHand }] : []),
      ...(late
        ? [
            { heading: texts.late() },
            { paragraph: texts.due({ deadline: late.deadline, rule: lateRuleOf(late) }) },
          ]
        : []),
    ],
  };
}

function conversationOf({ expected, transcript }: CaseResult): Conversation {
  const events = transcript.map((entry) => ({ ...entry, bytes: Buffer.from(entry.bytes, 'base64') }));
  // What follows the last answer is the bench leaving.
  const last = events.findLastIndex(({ direction }) => direction === 'received');
  const end = events.findIndex(({ direction }, at) => at > last && direction !== 'closed');
  return { title: expected, events: last < 0 ? [] : events.slice(0, end < 0 ? undefined : end) };
}

function isSample({ events }: Conversation): boolean {
  const isShort = events.every(({ bytes }) => bytes.length <= MOST_SAMPLE_BYTES);
  return isShort && events.length > 0 && events.length <= MOST_SAMPLE_EVENTS;
}

/** Runs these cases, and keeps the conversations of those that the reference server passes. */
async function recordCases(
  ids: readonly string[],
  target: StartedServer,
  setup: HandoutSetup,
): Promise<Conversation[]> {
  const { suite, policy, seed } = setup;
  const conformance = ids.length > 0 ? await suite.conformance?.(policy.figures) : undefined;
  const selects = (id: string): boolean => ids.includes(id);
  const run = { target, policy, seed, selects, foundPort: false, timeoutMs: DEFAULT_TIMEOUT_MS };
  const passed = (await conformance?.judge(run))?.cases.filter(({ verdict }) => verdict === 'pass') ?? [];
  return [...new Set(passed.map(({ clause }) => clause))].flatMap((clause) =>
    passed
      .filter((each) => each.clause === clause)
      .map(conversationOf)
      .filter(isSample)
      .slice(0, SAMPLES_A_CLAUSE),
  );
}

async function samplesOf(
  statement: Statement,
  unexplained: readonly NamedCase[],
  setup: HandoutSetup,
): Promise<Block[]> {
  const server = await setup.startServer?.(statement.serverFiles ?? {});
  if (!server) return [];
  try {
    const scripted = (await statement.converse?.(server)) ?? [];
    // The server of the game that a suite extends knows nothing of that suite's cases.
    const tried = setup.suite.server ? unexplained : [];
    const ids = [
      ...(statement.samples ?? []),
      ...tried.filter(({ id }) => clauseOf(id) !== SURVIVAL_CLAUSE).map(({ id }) => id),
    ];
    const conversations = [...scripted, ...(await recordCases(ids, server, setup))];
    if (conversations.length === 0) return [];
    const notes = [texts.legend(), ...(statement.cautions ?? [])].map((paragraph) => ({ paragraph }));
    return [...notes, ...conversations.map((conversation) => ({ conversation }))];
  } finally {
    await server.close();
  }
}

export async function handoutOf(setup: HandoutSetup): Promise<Handout> {
  const { suite, policy } = setup;
  const conformance = await suite.conformance?.(policy.figures);
  const cases = (conformance?.listed ?? conformance?.cases ?? []).filter(({ id }) => !leavesOut(policy, id));
  const isJudged = (id: string): boolean => cases.some((each) => each.id === id || clauseOf(each.id) === id);
  const statement = (await suite.statement?.(policy, isJudged)) ?? { explains: [] };
  const { pages = [], opening = [], sections: own = [], closing = [] } = statement;

  const unexplained = suite.rubric.clauses.flatMap((clause) =>
    cases.filter(({ id }) => clauseOf(id) === clause.id && !statement.explains.includes(id)),
  );
  const rows = unexplained.map(({ id, expected }) => [{ code: clauseOf(id) }, expected]);
  const sections: Section[] = [
    {
      title: texts.protocol(),
      blocks: pages.length > 0 ? [{ paragraph: texts.published({ pages: allOf(pages) }) }] : [],
    },
    ...opening,
    commandsOf(statement, suite),
    ...own,
    ownRulesOf(suite, isJudged),
    ...closing,
    rubricOf(setup),
    {
      title: unexplained.length < cases.length ? texts.moreChecks() : texts.checks(),
      blocks: rows.length > 0 ? [{ head: [texts.clause(), texts.check()], rows }] : [],
    },
    { title: texts.samples(), blocks: await samplesOf(statement, unexplained, setup) },
  ];
  return {
    title: texts.title({ game: suite.name }),
    introduction: texts.introduction({ port: policy.figures.port }),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}
