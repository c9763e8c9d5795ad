import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Target } from '../../protocol/target.js';
import { lastLines, RESTART_MARK } from '../../reports/server-output.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { findPort, type PortSearch } from './find-port.js';
import { freePort } from './free-port.js';
import { GamePort, PortSurvey } from './game-port.js';
import { watched } from './idle.js';
import { LaunchError } from './launch-error.js';
import { isShared } from './open-ports.js';
import type { Signature } from './port-probe.js';
import { system } from './process-tree.js';
import { type Exit, ServerProcess } from './server-process.js';

const START_TIMEOUT_MS = 30_000;
/** Closed connections hold a port for a minute against a server that lacks SO_REUSEADDR. */
const LINGER_MS = 70_000;
const RETRY_MS = 1000;
const SLOW_SURVEY_MS = 2000;
const OUTPUTS_KEPT = 5;
const LINES_SHOWN = 15;
const BIND_FAILURE = /bind|in ?use|en uso|usando/i;
const PORT_IN_USE = /EADDRINUSE|already in use|en uso|usando/i;

const texts = defineTexts('launch', {
  empty: { en: '--launch needs a command.', es: '--launch necesita un comando.' },
  interrupted: {
    en: 'Stopped while the server was starting.',
    es: 'Interrumpido mientras arrancaba el servidor.',
  },
  portHeld: {
    en: 'Another process is listening on port {port}. If it is a copy of the server, stop it first.',
    es: 'Otro proceso está escuchando en el puerto {port}. Si es una copia del servidor, detenla antes.',
  },
  portShared: {
    en: 'Another process is listening on port {port} too, and would get some of the clients. If it is a copy of the server, stop it first.',
    es: 'Otro proceso también escucha en el puerto {port}, y se llevaría parte de los clientes. Si es una copia del servidor, detenla antes.',
  },
  unsure: {
    en: 'No port answers like the game yet. Waiting up to {seconds} s for one; port {port} would be taken at once.',
    es: 'Ningún puerto responde aún como el juego. Se espera hasta {seconds} s a que alguno lo haga; el puerto {port} se tomaría al momento.',
  },
  lingering: {
    en: 'Waiting up to a minute for port {port} to come free. SO_REUSEADDR in the server would avoid this.',
    es: 'Esperando hasta un minuto a que se libere el puerto {port}. SO_REUSEADDR en el servidor lo evitaría.',
  },
  command: { en: 'Command: {command}', es: 'Comando: {command}' },
  outputLine: { en: '| {line}', es: '| {line}' },
});

interface LaunchOptions {
  readonly preferredPort: number;
  readonly signature: Signature;
  readonly startTimeoutMs?: number;
  /** Told why a start is about to take long. */
  readonly onWait?: (reason: Message) => void;
}

export interface LaunchedServer {
  /** Always on loopback. It may change with a restart. */
  readonly target: Target;
  /** How many times it has come up. */
  readonly starts: number;
  /** The end of what each of its last starts wrote, so that a restart does not bury a crash. */
  output(): string;
  exit(): Exit | null;
  processes(): number[];
  /** Throws a `LaunchError` if it does not come back, or on Ctrl-C or `stop()` meanwhile. Output is kept only if it `died`. */
  restart(died?: boolean): Promise<void>;
  stop(): Promise<void>;
}

function isListenedOn(port: number): boolean {
  return system.listeners().some((listener) => listener.port === port);
}

class Launcher implements LaunchedServer {
  target: Target;
  starts = 0;
  readonly #earlierOutputs: string[] = [];
  readonly #cancel = new AbortController();
  #process: ServerProcess | undefined;
  #gamePort: GamePort | undefined;

  constructor(
    private readonly command: string,
    private readonly options: LaunchOptions,
  ) {
    this.target = { host: '127.0.0.1', port: options.preferredPort };
  }

  output(): string {
    return [...this.#earlierOutputs.slice(1 - OUTPUTS_KEPT), this.#process?.output() ?? ''].join(
      RESTART_MARK,
    );
  }

  exit(): Exit | null {
    return this.#process?.exit() ?? null;
  }

  processes(): number[] {
    return this.#process?.tree.members() ?? [];
  }

  async restart(died = true): Promise<void> {
    const cancel = (): void => this.#cancel.abort();
    process.on('SIGINT', cancel);
    try {
      await this.#process?.stop(true);
      if (this.#process && died) this.#earlierOutputs.push(this.#process.output());
      this.#process = undefined;
      this.target = watched(await this.#startPatiently());
      this.starts++;
    } catch (error) {
      await this.#process?.stop(true);
      throw error;
    } finally {
      process.off('SIGINT', cancel);
    }
  }

  async stop(): Promise<void> {
    this.#cancel.abort();
    await this.#process?.stop();
    await freePort(this.target.port);
  }

  async #startPatiently(): Promise<Target> {
    const { port } = this.target;
    const deadline = performance.now() + LINGER_MS;
    for (let attempt = 1; ; attempt++) {
      const lingered = await freePort(port);
      const outcome = await (this.#gamePort ? this.#startAgain(this.#gamePort) : this.#startFirst());
      if ('port' in outcome) return outcome;

      await this.#process?.stop(true);
      const output = this.#process?.output() ?? '';
      const isHeld = isListenedOn(port);
      // A command that has never worked is more likely wrong than early, unless it says otherwise.
      const mayBeEarly = lingered && !isHeld && (this.starts > 0 || BIND_FAILURE.test(output));
      if (!mayBeEarly || performance.now() > deadline)
        throw this.#failure(outcome, ...(isHeld ? [texts.portHeld({ port })] : []));
      if (attempt === 1) this.options.onWait?.(texts.lingering({ port }));
      await sleep(RETRY_MS);
    }
  }

  /** A start in which any port was probed only serves to find the game's. The judge gets the next, untouched. */
  async #startFirst(): Promise<Target | Message> {
    const { preferredPort, signature, onWait } = this.options;
    const unsure = texts.unsure({ seconds: this.#timeoutMs / 1000, port: preferredPort });
    let notice: NodeJS.Timeout | undefined;
    const survey = new PortSurvey(signature, (target) => {
      this.#refuseIfDisplaced(target);
      notice ??= setTimeout(() => onWait?.(unsure), SLOW_SURVEY_MS);
    });
    try {
      for (;;) {
        const looks: (readonly Target[])[] = [];
        const found = await this.#start([preferredPort], (ports) => {
          looks.push(ports.all);
          return survey.choose(ports);
        });
        if ('port' in found) this.#gamePort = new GamePort(found, looks);
        const mayHaveDiedOfIt = this.exit() !== null;
        if (!survey.hangUp() || !(this.#gamePort || mayHaveDiedOfIt)) return found;
        await this.#process?.stop(true);
        if (!this.#gamePort) continue;
        clearTimeout(notice);
        await freePort(this.#gamePort.target.port);
        return await this.#startAgain(this.#gamePort);
      }
    } finally {
      clearTimeout(notice);
      survey.hangUp();
    }
  }

  #startAgain(known: GamePort): Promise<Target | Message> {
    return this.#start([this.options.preferredPort, ...known.fixed], (ports) => known.choose(ports));
  }

  async #start(
    expected: readonly number[],
    choose: NonNullable<PortSearch['choose']>,
  ): Promise<Target | Message> {
    this.#throwIfCancelled();
    const server = await ServerProcess.start(this.command);
    this.#process = server;
    const { signal } = this.#cancel;
    const found = await findPort(server, { expected, choose, timeoutMs: this.#timeoutMs, signal });
    // What it printed before it listened may still be in the pipe.
    await nextTurn();
    this.#throwIfCancelled();
    if ('port' in found && this.starts === 0) this.#refuseIfDisplaced(found);
    return found;
  }

  get #timeoutMs(): number {
    return this.options.startTimeoutMs ?? START_TIMEOUT_MS;
  }

  /** An old copy may share the port, or push a server that ignores a failed bind onto another. */
  #refuseIfDisplaced(target: Target): void {
    const server = this.#process;
    if (!server) return;
    if (isShared(server, target)) throw this.#failure(texts.portShared({ port: target.port }));
    const { preferredPort: port } = this.options;
    if (target.port !== port && PORT_IN_USE.test(server.output()) && isListenedOn(port))
      throw this.#failure(texts.portHeld({ port }));
  }

  #throwIfCancelled(): void {
    if (this.#cancel.signal.aborted) throw new LaunchError(texts.interrupted(), []);
  }

  #failure(reason: Message, ...notes: Message[]): LaunchError {
    return new LaunchError(reason, [
      ...notes,
      texts.command({ command: this.command }),
      ...lastLines(this.#process?.output() ?? '', LINES_SHOWN).map((line) => texts.outputLine({ line })),
    ]);
  }
}

/** Runs a shell command and waits until it listens. Throws a `LaunchError` that says why it did not. */
export async function launchServer(command: string, options: LaunchOptions): Promise<LaunchedServer> {
  if (command.trim() === '') throw new UserError(texts.empty());
  // Where the processes cannot be listed, none must be started.
  system.processes(Date.now());
  const launcher = new Launcher(command, options);
  await launcher.restart();
  return launcher;
}
