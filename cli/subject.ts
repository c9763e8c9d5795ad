import { createInterface } from 'node:readline/promises';
import type { Monitored, Progress } from '../bots/commands.js';
import type { RunSetup, Server } from '../conformance/engine/run.js';
import { type Fate, ServerMonitor } from '../conformance/engine/server-monitor.js';
import { Copies, type Copy } from '../conformance/launch/copies.js';
import { watched } from '../conformance/launch/idle.js';
import { LaunchError, ToolError } from '../conformance/launch/launch-error.js';
import { launchServer } from '../conformance/launch/launch-server.js';
import { formatTarget, parseTarget, type Target } from '../protocol/target.js';
import type { Launch, RunRecord } from '../reports/record.js';
import { lastLines, RESTART_MARK } from '../reports/server-output.js';
import { defineTexts, type Message, UserError } from '../text/messages.js';
import { type Game, serverSetup, typedGameFlags } from './game-option.js';
import { tell } from './language.js';

const LINES_BEFORE_A_DEATH = 10;
/** A shell ends with 128 plus the signal that killed its child. */
const SIGNAL_CODES = Array.from({ length: 31 }, (_, signal) => 129 + signal);

const texts = defineTexts('subject', {
  both: {
    en: 'Give an address or --launch, not both.',
    es: 'Indica una dirección o --launch, pero no las dos cosas.',
  },
  reference: {
    en: 'No address was given, so this runs against our own throw-away server. For yours: npm run {command} -- HOST{flags}',
    es: 'No se ha indicado dirección, así que se usa nuestro propio servidor de prueba. Para el tuyo: npm run {command} -- HOST{flags}',
  },
  noServer: {
    en: '{game} has no server of its own. Give an address, or --launch.',
    es: '{game} no tiene servidor propio. Indica una dirección, o --launch.',
  },
  remote: {
    en: 'Server: {target}. Nobody else may use it meanwhile.',
    es: 'Servidor: {target}. Nadie más debe usarlo mientras tanto.',
  },
  launched: { en: 'Launched, and listening on {target}.', es: 'Lanzado, y escuchando en {target}.' },
  restarting: { en: '{cause} Restarting it.', es: '{cause} Se vuelve a arrancar.' },
  offer: {
    en: 'Restart the server and press Enter to go on, or type n to stop here: ',
    es: 'Vuelve a arrancar el servidor y pulsa Intro para seguir, o escribe n para terminar aquí: ',
  },
});

export interface SubjectContext {
  readonly game: Game<{ readonly launch?: string; readonly copies?: number }>;
  readonly seed: number;
  /** Others may use the server meanwhile. */
  readonly isShared?: boolean;
  readonly progress: Progress;
  /** Where a person, if there is one, sees questions. */
  readonly screen: NodeJS.WriteStream;
  readonly signal: AbortSignal;
}

/** The server that a command runs against. */
export interface Subject {
  readonly kind: RunRecord['subject'];
  readonly target: Target;
  revive(cause: Message): Promise<Target | undefined>;
  readonly restart?: () => Promise<Target | undefined>;
  readonly output?: () => string;
  readonly crashed?: () => boolean;
  readonly copy?: RunSetup['copy'];
  readonly replaceByCopy?: RunSetup['replaceByCopy'];
  launch(): Launch | null;
  close(): Promise<void>;
}

export async function openSubject(context: SubjectContext): Promise<Subject> {
  const { address, flags } = context.game;
  if (address !== undefined && flags.launch !== undefined) throw new UserError(texts.both());
  if (flags.launch !== undefined) return launched(flags.launch, context);
  return address === undefined ? reference(context) : remote(address, context);
}

async function reference({ game, seed, progress }: SubjectContext): Promise<Subject> {
  const { command, suite } = game;
  const server = await suite.server?.();
  if (!server) throw new UserError(texts.noServer({ game: game.game }));
  const started = await server.startThrowaway(serverSetup(game, seed), command);
  const { host, port, isIdle, announcement = [] } = started;
  for (const message of [texts.reference({ command, flags: typedGameFlags(game) }), ...announcement])
    progress.note(message);
  return {
    kind: 'reference',
    target: { host, port, ...(isIdle && { isIdle }) },
    revive: async () => undefined,
    launch: () => null,
    close: () => started.close(),
  };
}

function remote(address: string, { game, isShared, progress, screen, signal }: SubjectContext): Subject {
  const target = parseTarget(address, game.policy.figures.port);
  if (!isShared) progress.note(texts.remote({ target: formatTarget(target) }));
  const revive = async (cause: Message): Promise<Target | undefined> => {
    progress.note(cause);
    if (!process.stdin.isTTY || !screen.isTTY) return undefined;
    progress.end();
    return (await wantsToGoOn(screen, signal)) ? watched(target) : undefined;
  };
  return { kind: 'remote', target: watched(target), revive, launch: () => null, close: async () => {} };
}

async function wantsToGoOn(output: NodeJS.WriteStream, signal: AbortSignal): Promise<boolean> {
  // Not a terminal to readline, so that Ctrl-C stays a signal.
  const prompt = createInterface({ input: process.stdin, output, terminal: false });
  const ended = new Promise<string>((resolve) => prompt.once('close', () => resolve('n')));
  const answer = await Promise.race([
    prompt.question(tell(texts.offer()), { signal }).catch(() => 'n'),
    ended,
  ]);
  prompt.close();
  return !/^\s*n/i.test(answer);
}

async function launched(command: string, { game, progress, signal }: SubjectContext): Promise<Subject> {
  const server = await launchServer(command, {
    preferredPort: game.policy.figures.port,
    signature: game.suite.signature,
    onWait: progress.note,
  });
  progress.note(texts.launched({ target: formatTarget(server.target) }));
  const restart = async (died = false): Promise<Target | undefined> => {
    try {
      await server.restart(died);
      return server.target;
    } catch (error) {
      if (!(error instanceof LaunchError) || error instanceof ToolError) throw error;
      progress.note(error.detail);
      return undefined;
    }
  };
  const copies = new Copies(command, server, game.flags.copies ?? 0);
  return {
    kind: 'launched',
    target: server.target,
    restart,
    async revive(cause) {
      // A case that Ctrl-C cut short sees the bench end the server.
      if (signal.aborted) return undefined;
      progress.note(texts.restarting({ cause }));
      return restart(true);
    },
    output: () =>
      lastLines(server.output().split(RESTART_MARK).at(-1) ?? '', LINES_BEFORE_A_DEATH).join('\n'),
    crashed: () => {
      const exit = server.exit();
      return !!exit?.signal || SIGNAL_CODES.includes(exit?.code ?? 0);
    },
    copy: () => copies.add().then((copy) => copy && asServer(copy)),
    replaceByCopy: (works) =>
      copies.replaceOriginal((copy) => works(asServer(copy))).then((copy) => copy && asServer(copy)),
    launch: () => ({ command, starts: server.starts, output: server.output() }),
    async close() {
      await Promise.all([copies.stop(), server.stop()]);
    },
  };
}

function asServer(copy: Copy): Server {
  const start = (): Promise<Target | undefined> => copy.start();
  return {
    target: copy.target,
    restart: start,
    revive: start,
    spins: () => copy.spins,
    output: () => lastLines(copy.output, LINES_BEFORE_A_DEATH).join('\n'),
  };
}

/** Looks at the server when asked, and has a dead one brought back if it can be. */
export function monitorOf(
  subject: Subject,
  { journal, health, restartedAt }: Monitored,
): () => Promise<Fate> {
  const revive = async (cause: Message): Promise<boolean> => {
    const target = await subject.revive(cause);
    if (target) restartedAt(target);
    return target !== undefined;
  };
  const monitor = new ServerMonitor({ journal, health, revive });
  return () => monitor.check(null);
}
