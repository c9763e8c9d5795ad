import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { networkInterfaces } from 'node:os';
import { type Notice, TraceLog } from '../conformance/engine/trace.js';
import { Relay } from '../protocol/relay.js';
import { explainConnectError, formatTarget, parseTarget, type Target } from '../protocol/target.js';
import { listenOn } from '../reference-server/listener.js';
import { renderTraceHtml } from '../reports/html/trace.js';
import { renderJson } from '../reports/json.js';
import { TraceScreen } from '../reports/terminal/trace.js';
import { textsUsedBy } from '../reports/texts-used.js';
import { brokenRules, TRACE_FORMAT, traceTexts } from '../reports/trace.js';
import { defineTexts, UserError } from '../text/messages.js';
import { EXIT, interruption } from './exit.js';
import type { Game } from './game-option.js';
import { chosenLanguage } from './language.js';
import { randomSeed } from './options.js';
import { prepareOutputs } from './output.js';
import { createProgress } from './progress.js';
import { styleOf } from './screen.js';
import { openSubject } from './subject.js';
import { VERSION } from './version.js';

const LOOK_MS = 50;
/** What may wait for a screen that nobody reads. */
const MOST_UNWRITTEN = 1024 * 1024;
const ANY_ADDRESS = ['0.0.0.0', '::'];

const texts = defineTexts('traceRun', {
  ready: {
    en: 'Connect your clients to {address}, and they reach {target}. Ctrl-C ends.',
    es: 'Conecta tus clientes a {address}, y llegarán a {target}. Ctrl-C termina.',
  },
  otherPort: {
    en: 'If your client can only use port {port}, start the server on another, and trace that one: localhost:{other}',
    es: 'Si tu cliente solo puede usar el puerto {port}, arranca el servidor en otro y traza ese: localhost:{other}',
  },
  itself: {
    en: 'The trace cannot listen on {address}, which is where it would connect to. Choose another --port.',
    es: 'La traza no puede escuchar en {address}, que es adonde se conectaría. Elige otro --port.',
  },
});

export interface TraceFlags {
  readonly host?: string;
  readonly port?: number;
  readonly json?: string;
  readonly html?: string;
}

async function addressesOf(target: Target): Promise<string[]> {
  const found = await lookup(target.host, { all: true }).catch((error: unknown) => {
    throw new UserError(explainConnectError(error, target));
  });
  return found.map(({ address }) => address.replace(/^::ffff:(?=\d+\.)/, ''));
}

/** Never where the server is: while that is down, the trace would connect to itself without end. */
async function addressFor({ flags, policy }: Game<TraceFlags>, target: Target): Promise<Target> {
  const usual = parseTarget(flags.host ?? '127.0.0.1', policy.figures.port);
  const [ours, theirs] = await Promise.all([addressesOf(usual), addressesOf(target)]);
  const own = Object.values(networkInterfaces()).flatMap((all = []) => all.map(({ address }) => address));
  const isHere = theirs.some((each) => each.startsWith('127.') || [...own, ...ANY_ADDRESS].includes(each));
  const isTaken = isHere && target.port === usual.port;
  const address = { host: usual.host, port: flags.port ?? usual.port + Number(isTaken) };
  const overlaps =
    ours.some((each) => theirs.includes(each)) ||
    [...ours, ...theirs].some((each) => ANY_ADDRESS.includes(each));
  if (isHere && overlaps && address.port === target.port)
    throw new UserError(texts.itself({ address: formatTarget(address) }));
  return address;
}

export async function runTrace(game: Game<TraceFlags>): Promise<void> {
  const { suite, policy, flags } = game;
  const outputs = await prepareOutputs({ json: flags.json, html: flags.html }, game.inputs);
  const { human } = outputs;
  const language = chosenLanguage();
  const progress = createProgress(human, language);
  const screen = new TraceScreen({ language, ...styleOf(human) });
  const show = (lines: readonly string[]): void => {
    if (lines.length > 0 && human.writableLength < MOST_UNWRITTEN) human.write(`${lines.join('\n')}\n`);
  };

  const startedAt = new Date().toISOString();
  const log = new TraceLog(suite.rubric, policy);
  const notify = (notice: Notice): void => {
    const finding = log.note(notice);
    if (finding) show(screen.finding(finding));
  };
  const observer = (await suite.trace?.(policy.figures, game.files))?.(notify);

  const signal = interruption();
  const subject = await openSubject({
    game: { ...game, flags: { ...flags, copies: 0 } },
    seed: randomSeed(),
    isShared: true,
    progress,
    screen: human,
    signal,
  });
  const relay = new Relay(subject.target, {
    onEvent(event) {
      // First, so that what it makes of the last exchange is shown under that one.
      observer?.see(event);
      show(screen.event(log.keep(event)));
    },
    onUnreachable: (error) =>
      notify({ clauses: [], message: explainConnectError(error, subject.target), events: [] }),
  });
  const target = formatTarget(subject.target);
  const timer = setInterval(() => observer?.waitUntil(performance.now()), LOOK_MS);
  try {
    const address = await addressFor(game, subject.target);
    await listenOn(relay.server, address);
    const { port } = relay;
    progress.note(texts.ready({ address: formatTarget({ ...address, port }), target }));
    if (flags.port === undefined && port === subject.target.port + 1)
      progress.note(texts.otherPort({ port: subject.target.port, other: port + 1 }));
    if (!observer) progress.note(traceTexts.noRules({ game: suite.name }));
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    clearInterval(timer);
    relay.close();
    await subject.close();
  }

  const session = { game: suite.name, target, startedAt, hasRules: !!observer, ...log.session };
  const record = {
    format: TRACE_FORMAT,
    kind: 'trace',
    version: VERSION,
    ...session,
    texts: textsUsedBy(session.findings),
  } as const;
  show(screen.summary(record));
  if (flags.json !== undefined) await outputs.writeAs('json', renderJson(record));
  if (flags.html !== undefined) await outputs.writeAs('html', renderTraceHtml(record, language));
  process.exitCode = brokenRules(record).length > 0 ? EXIT.failed : EXIT.ok;
}
