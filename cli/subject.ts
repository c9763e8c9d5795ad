import { createInterface } from 'node:readline/promises';
import { LaunchError, ToolError } from '../conformance/launch/launch-error.js';
import { launchServer } from '../conformance/launch/launch-server.js';
import type { Signature } from '../conformance/launch/port-probe.js';
import { formatTarget, parseTarget, type Target } from '../protocol/target.js';
import type { Launch, RunRecord } from '../reports/record.js';
import { lastLines, RESTART_MARK } from '../reports/server-output.js';
import { defineTexts, type Message, UserError } from '../text/messages.js';
import { gameFlags } from './games.js';
import { tell } from './language.js';
import type { Progress } from './progress.js';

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

export interface SubjectFlags {
  readonly launch?: string | undefined;
  readonly seed: number;
}

/** Where a game's servers are found. */
export interface Venue {
  readonly port: number;
  readonly signature: Signature;
  /** The bench's own server, on loopback and any free port. */
  startThrowaway(seed: number): Promise<Target & { close(): Promise<void> }>;
}

export interface SubjectContext {
  readonly command: string;
  readonly game: string;
  readonly venue: Venue;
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
  launch(): Launch | null;
  close(): Promise<void>;
}

export function openSubject(
  address: string | undefined,
  flags: SubjectFlags,
  context: SubjectContext,
): Promise<Subject> {
  if (address !== undefined && flags.launch !== undefined) throw new UserError(texts.both());
  if (flags.launch !== undefined) return launched(flags.launch, context);
  return address === undefined ? reference(flags.seed, context) : Promise.resolve(remote(address, context));
}

async function reference(seed: number, { command, game, venue, progress }: SubjectContext): Promise<Subject> {
  progress.note(
    texts.reference({
      command,
      flags: gameFlags(game)
        .map((word) => ` ${word}`)
        .join(''),
    }),
  );
  const { host, port, close } = await venue.startThrowaway(seed);
  return {
    kind: 'reference',
    target: { host, port },
    revive: async () => undefined,
    launch: () => null,
    close,
  };
}

function remote(address: string, { venue, progress, screen, signal }: SubjectContext): Subject {
  const target = parseTarget(address, venue.port);
  progress.note(texts.remote({ target: formatTarget(target) }));
  const revive = async (cause: Message): Promise<Target | undefined> => {
    progress.note(cause);
    if (!process.stdin.isTTY || !screen.isTTY) return undefined;
    progress.end();
    return (await wantsToGoOn(screen, signal)) ? target : undefined;
  };
  return { kind: 'remote', target, revive, launch: () => null, close: async () => {} };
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

async function launched(command: string, { venue, progress }: SubjectContext): Promise<Subject> {
  const server = await launchServer(command, {
    preferredPort: venue.port,
    signature: venue.signature,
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
  return {
    kind: 'launched',
    target: server.target,
    restart,
    revive: (cause) => {
      progress.note(texts.restarting({ cause }));
      return restart(true);
    },
    output: () =>
      lastLines(server.output().split(RESTART_MARK).at(-1) ?? '', LINES_BEFORE_A_DEATH).join('\n'),
    crashed: () => {
      const exit = server.exit();
      return !!exit?.signal || SIGNAL_CODES.includes(exit?.code ?? 0);
    },
    launch: () => ({ command, starts: server.starts, output: server.output() }),
    close: () => server.stop(),
  };
}
