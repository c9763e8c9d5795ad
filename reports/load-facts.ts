// What the reports tell of a load run, apart from how each lays it out.
import { allOf, defineTexts, type Message } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { LOAD_SCENARIOS, type LoadStretch, type LoadSummary, type LoadTable } from './load-record.js';
import type { Translator } from './translator.js';

const SATURATED = 0.9;
const SHORTEST_SECONDS = 0.001;
/** Missing fewer moves than this share is only the edge of the schedule. */
const NOTICEABLE_SHARE = 0.02;

const scenarioNames = defineTexts('report.scenarioName', {
  play: { en: 'Individual games', es: 'Individuales' },
  tables: { en: 'Contended tables', es: 'Mesas disputadas' },
  idle: { en: '+ an idle client', es: '+ uno callado' },
  half: { en: '+ half a message', es: '+ medio mensaje' },
  deaf: { en: '+ one not reading', es: '+ uno que no lee' },
});

const texts = defineTexts('report.loadFact', {
  scenario: { en: 'Scenario', es: 'Escenario' },
  bots: { en: 'Bots', es: 'Bots' },
  moves: { en: 'Moves/s', es: 'Jug./s' },
  games: { en: 'Games/s', es: 'Part./s' },
  p99: { en: '99%, ms', es: '99 %, ms' },
  refusals: { en: 'Refusals', es: 'Rechazos' },
  timeouts: { en: 'Time-outs', es: 'Tardías' },
  resets: { en: 'Resets', es: 'Cortes' },
  command: { en: 'Command', es: 'Comando' },
  count: { en: 'Answers', es: 'Respuestas' },
  median: { en: 'Median, ms', es: 'Mediana, ms' },
  slowest: { en: 'Slowest, ms', es: 'Máximo, ms' },
  login: { en: 'Login', es: 'Acceso' },
  ceiling: {
    en: 'Ceiling found: {served|# client|# clients} at once.',
    es: 'Máximo encontrado: {served|# cliente|# clientes} a la vez.',
  },
  noCeiling: {
    en: 'No ceiling found: {served|# client was|# clients were} served at once.',
    es: 'No se encontró un máximo: se atendió a {served|# cliente|# clientes} a la vez.',
  },
  rounds: {
    en: 'Contended rounds checked: {rounds}, with a player leaving in {leavingRounds}. Final scores checked: {scores}.',
    es: 'Rondas disputadas comprobadas: {rounds}, con una salida en {leavingRounds}. Puntuaciones finales comprobadas: {scores}.',
  },
  noPanels: {
    en: 'Panels were not checked: they were wrong even with one move at a time.',
    es: 'No se comprobaron los paneles: eran erróneos incluso jugando de uno en uno.',
  },
  fewerBots: {
    en: 'Of the {bots} bots asked for, {clients} got in.',
    es: 'De los {bots} bots pedidos, {clients|entró #|entraron #}.',
  },
  fixedRate: {
    en: 'At {rate} moves a second, each time includes the wait behind slow answers.',
    es: 'A {rate} jugadas por segundo, cada tiempo incluye la espera tras las respuestas lentas.',
  },
  missed: {
    en: 'That rate was not kept up: {missed} moves were never sent, so the true times are longer.',
    es: 'No se mantuvo ese ritmo: quedaron sin enviar {missed} jugadas, así que los tiempos reales son mayores.',
  },
  bottleneck: {
    en: 'The generator was the bottleneck ({scenario}: busy {percent}% of the time), so the server may be faster than this.',
    es: 'El generador fue el cuello de botella ({scenario}: ocupado el {percent} % del tiempo), así que el servidor puede ser más rápido.',
  },
  sharedThread: {
    en: 'The throw-away server shares one thread with the generator, which is the bottleneck. To time a server, give its address.',
    es: 'El servidor de prueba comparte un hilo con el generador, que es el cuello de botella. Para medir un servidor, indica su dirección.',
  },
});

export const proofTexts = defineTexts('report.proofWord', {
  legend: {
    en: 'The smallest stretch of one table’s history that shows it. The commands of a round were sent at once, in the numbered order.',
    es: 'El tramo más corto de la historia de una mesa que lo demuestra. Los comandos de una ronda se enviaron a la vez, en el orden numerado.',
  },
  round: { en: 'Round {round}', es: 'Ronda {round}' },
  ending: { en: 'End of the game', es: 'Final de la partida' },
  hit: { en: 'played: a hit', es: 'jugada: acierto' },
  miss: { en: 'played: a miss', es: 'jugada: fallo' },
  refused: { en: 'refused', es: 'rechazada' },
  left: { en: 'left', es: 'se fue' },
  unanswered: { en: 'no answer', es: 'sin respuesta' },
});

export function scenarioTitle(scenario: string, { stretches }: LoadSummary, translator: Translator): string {
  const title = stretches?.find((stretch) => stretch.scenario === scenario)?.title;
  if (title) return translator.recorded(title);
  const known = LOAD_SCENARIOS.find((name) => name === scenario);
  return known ? translator.own(scenarioNames[known]()) : plainText(scenario);
}

/** The first of each scenario: the known ones in their order, and then the others as they were run. */
function stretchesOf({ stretches = [] }: LoadSummary): LoadStretch[] {
  const names = new Set([...LOAD_SCENARIOS, ...stretches.map(({ scenario }) => scenario)]);
  return [...names].flatMap((name) => stretches.find(({ scenario }) => scenario === name) ?? []);
}

function ownTable({ head, rows }: LoadTable, translator: Translator): { head: string[]; rows: string[][] } {
  const cellOf = (cell: Message | number | null): string => {
    if (cell === null) return '–';
    return typeof cell === 'number' ? translator.number(cell) : translator.recorded(cell);
  };
  return { head: head.map(cellOf), rows: rows.map((row) => row.map(cellOf)) };
}

function stretchRow(stretch: LoadStretch, load: LoadSummary, translator: Translator): string[] {
  const { scenario, clients, seconds, moves, games, latency, refusals, timeouts, resets } = stretch;
  const perSecond = (count: number): string =>
    seconds < SHORTEST_SECONDS
      ? '–'
      : translator.number(Number((count / seconds).toFixed(count < 100 * seconds ? 1 : 0)));
  return [
    scenarioTitle(scenario, load, translator),
    String(clients),
    perSecond(moves),
    perSecond(games),
    latency ? translator.number(latency.p99Ms) : '–',
    ...[refusals, timeouts, resets].map(String),
  ];
}

function latencyTable(
  { commands }: LoadSummary,
  translator: Translator,
): { head: string[]; rows: string[][] } {
  return {
    head: [texts.command, texts.count, texts.median, texts.p99, texts.slowest].map((title) =>
      translator.own(title()),
    ),
    rows: commands.map(({ command, count, p50Ms, p99Ms, maxMs }) => [
      plainText(command),
      // A time of 0 beside no answers would read as very fast.
      ...[count, p50Ms, p99Ms, maxMs].map((value, column) =>
        count === 0 && column > 0 ? '–' : translator.number(value),
      ),
    ]),
  };
}

function findings({ ceiling, turnLock }: LoadSummary): (Message | false | undefined)[] {
  return [
    ceiling && (ceiling.reached ? texts.ceiling : texts.noCeiling)({ served: ceiling.served }),
    turnLock &&
      texts.rounds({
        rounds: turnLock.rounds,
        leavingRounds: turnLock.leavingRounds,
        scores: turnLock.scores,
      }),
    turnLock?.panelsChecked === false && texts.noPanels(),
  ];
}

/** Undefined where all that tried got in, though whole games may take fewer bots than were asked for. */
function mostLetIn({ ceiling, stretches = [] }: LoadSummary): number | undefined {
  if (ceiling?.reached) return ceiling.served;
  const clients = stretches.find(({ scenario }) => scenario === 'play')?.clients;
  return clients === ceiling?.served ? undefined : clients;
}

function caveats(load: LoadSummary, translator: Translator): (Message | false | undefined)[] {
  const { plan, tables } = load;
  // A game with tables of its own says itself what qualifies them.
  const stretches = tables ? [] : stretchesOf(load);
  const clients = stretches.length > 0 ? mostLetIn(load) : undefined;
  const paced = stretches.filter(({ scenario, paced }) => paced ?? scenario === 'play');
  const behind = paced.filter(({ missed, moves }) => missed > NOTICEABLE_SHARE * moves);
  const busy = stretches.filter(({ generatorBusy, moves }) => moves > 0 && generatorBusy > SATURATED);
  const bottleneck = (): Message =>
    translator.record.subject === 'reference'
      ? texts.sharedThread()
      : texts.bottleneck({
          scenario: allOf(busy.map(({ scenario }) => scenarioTitle(scenario, load, translator))),
          percent: Math.round(100 * Math.min(...busy.map(({ generatorBusy }) => generatorBusy))),
        });
  return [
    plan && clients !== undefined && clients < plan.bots && texts.fewerBots({ bots: plan.bots, clients }),
    !!plan?.rate && paced.length > 0 && texts.fixedRate({ rate: plan.rate }),
    behind.length > 0 && texts.missed({ missed: behind.reduce((sum, { missed }) => sum + missed, 0) }),
    busy.length > 0 && bottleneck(),
  ];
}

interface LoadFacts {
  readonly findings: readonly string[];
  /** Those that have rows, of the scenarios, the moves and the logins. */
  readonly tables: readonly { readonly head: readonly string[]; readonly rows: readonly string[][] }[];
  /** What a reader must know before trusting the figures. */
  readonly caveats: readonly string[];
}

export function loadFacts(load: LoadSummary, translator: Translator): LoadFacts {
  const told = (messages: readonly (Message | false | undefined)[]): string[] =>
    messages.flatMap((message) => (message ? [translator.own(message)] : []));
  const recorded = (messages: readonly Message[] = []): string[] =>
    messages.map((message) => translator.recorded(message));
  const columns = ['scenario', 'bots', 'moves', 'games', 'p99', 'refusals', 'timeouts', 'resets'] as const;
  const latencies = (login: boolean): { head: string[]; rows: string[][] } =>
    latencyTable(
      { ...load, commands: load.commands.filter((command) => !!command.login === login) },
      translator,
    );
  const logins = latencies(true);
  const stretches = {
    head: told(columns.map((column) => texts[column]())),
    rows: stretchesOf(load).map((stretch) => stretchRow(stretch, load, translator)),
  };
  const tables = [
    ...(load.tables?.map((table) => ownTable(table, translator)) ?? [stretches]),
    latencies(false),
    { ...logins, head: logins.head.with(0, translator.own(texts.login())) },
  ];
  return {
    findings: [...told(findings(load)), ...recorded(load.findings)],
    tables: tables.filter(({ rows }) => rows.length > 0),
    caveats: [...told(caveats(load, translator)), ...recorded(load.caveats)],
  };
}
