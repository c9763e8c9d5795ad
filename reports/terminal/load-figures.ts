import { defineTexts, type Message } from '../../protocol/text.js';
import { LOAD_SCENARIOS, type LoadStretch, type LoadSummary } from '../load-record.js';
import { latencyTable } from '../measurements.js';
import { type Page, spaced } from './page.js';

const SATURATED = 0.9;
/** Missing fewer moves than this share is only the edge of the schedule. */
const NOTICEABLE_SHARE = 0.02;

const scenarios = defineTexts('report.scenario', {
  play: { en: 'Individual games', es: 'Individuales' },
  tables: { en: 'Contended tables', es: 'Mesas disputadas' },
  idle: { en: '+ an idle client', es: '+ uno callado' },
  half: { en: '+ half a message', es: '+ medio mensaje' },
  deaf: { en: '+ one not reading', es: '+ uno que no lee' },
});

const texts = defineTexts('report.figures', {
  title: { en: 'Figures', es: 'Cifras' },
  scenario: { en: 'Scenario', es: 'Escenario' },
  bots: { en: 'Bots', es: 'Bots' },
  moves: { en: 'Moves/s', es: 'Jug./s' },
  games: { en: 'Games/s', es: 'Part./s' },
  p99: { en: '99%, ms', es: '99 %, ms' },
  refusals: { en: 'Refusals', es: 'Rechazos' },
  timeouts: { en: 'Time-outs', es: 'Tardías' },
  resets: { en: 'Resets', es: 'Cortes' },
  login: { en: 'Login', es: 'Acceso' },
  ceiling: {
    en: 'Ceiling found: {served} clients at once.',
    es: 'Máximo encontrado: {served} clientes a la vez.',
  },
  noCeiling: {
    en: 'No ceiling found: {served} clients were served at once.',
    es: 'No se encontró un máximo: se atendió a {served} clientes a la vez.',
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
    es: 'De los {bots} bots pedidos, entraron {clients}.',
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

/** With no borders, so that eight columns fit in 80. */
function tableOf(head: readonly string[], rows: readonly string[][], page: Page): string[] {
  const widths = head.map((title, at) => Math.max(title.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const lineOf = (cells: readonly string[]): string =>
    cells
      .map((cell, at) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0)))
      .join('  ');
  return rows.length === 0 ? [] : [page.colours.bold(lineOf(head)), ...rows.map(lineOf)];
}

function stretchRow(stretch: LoadStretch, page: Page): string[] {
  const { scenario, clients, seconds, moves, games, latency, refusals, timeouts, resets } = stretch;
  const perSecond = (count: number): string =>
    page.number(Number((count / seconds).toFixed(count < 100 * seconds ? 1 : 0)));
  return [
    page.own(scenarios[scenario]()),
    String(clients),
    perSecond(moves),
    perSecond(games),
    latency ? page.number(latency.p99Ms) : '–',
    ...[refusals, timeouts, resets].map(String),
  ];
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

function caveats({ plan, stretches = [] }: LoadSummary, page: Page): (Message | false | undefined)[] {
  const play = stretches.find(({ scenario }) => scenario === 'play');
  const busy = stretches.filter(
    ({ scenario, generatorBusy }) =>
      generatorBusy > SATURATED && (scenario === 'play' || scenario === 'tables'),
  );
  const bottlenecks = busy.map(({ scenario, generatorBusy }) =>
    texts.bottleneck({ scenario: scenarios[scenario](), percent: Math.round(100 * generatorBusy) }),
  );
  return [
    plan && play && play.clients < plan.bots && texts.fewerBots({ bots: plan.bots, clients: play.clients }),
    !!plan?.rate && play && texts.fixedRate({ rate: plan.rate }),
    play && play.missed > NOTICEABLE_SHARE * play.moves && texts.missed({ missed: play.missed }),
    ...(page.record.subject === 'reference' && busy.length > 0 ? [texts.sharedThread()] : bottlenecks),
  ];
}

export function figuresSection(load: LoadSummary, page: Page): string[] {
  const prose = (messages: readonly (Message | false | undefined)[]): string[] =>
    messages.flatMap((message) => (message ? page.paragraph('', page.own(message)) : []));
  const stretches = LOAD_SCENARIOS.flatMap(
    (name) => load.stretches?.find(({ scenario }) => scenario === name) ?? [],
  );
  const head = (['scenario', 'bots', 'moves', 'games', 'p99', 'refusals', 'timeouts', 'resets'] as const).map(
    (column) => page.own(texts[column]()),
  );
  const latencies = (login: boolean): { head: string[]; rows: string[][] } =>
    latencyTable({ ...load, commands: load.commands.filter((command) => !!command.login === login) }, page);
  const [moves, logins] = [latencies(false), latencies(true)];
  return page.section(
    texts.title(),
    spaced([
      prose(findings(load)),
      tableOf(
        head,
        stretches.map((stretch) => stretchRow(stretch, page)),
        page,
      ),
      tableOf(moves.head, moves.rows, page),
      tableOf(logins.head.with(0, page.own(texts.login())), logins.rows, page),
      prose(caveats(load, page)),
    ]),
  );
}
