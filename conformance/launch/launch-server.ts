import { setTimeout as sleep } from 'node:timers/promises';
import { DetailedError } from '../../protocol/detailed-error.js';
import type { Target } from '../../protocol/target.js';
import { defineTexts, type Message, UserError } from '../../protocol/text.js';
import { lastLines, RESTART_MARK } from '../../reports/server-output.js';
import { findPort } from './find-port.js';
import { system } from './process-tree.js';
import { type Exit, ServerProcess } from './server-process.js';

const START_TIMEOUT_MS = 30_000;
/** Closed connections hold a port for a minute against a server that lacks SO_REUSEADDR. */
const LINGER_MS = 70_000;
const RETRY_MS = 1000;
const OUTPUTS_KEPT = 5;
const LINES_SHOWN = 15;
const BIND_FAILURE = /bind|in ?use|en uso|usando/i;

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
  lingering: {
    en: 'Waiting up to a minute for port {port} to come free. SO_REUSEADDR in the server would avoid this.',
    es: 'Esperando hasta un minuto a que se libere el puerto {port}. SO_REUSEADDR en el servidor lo evitaría.',
  },
  command: { en: 'Command: {command}', es: 'Comando: {command}' },
  outputLine: { en: '| {line}', es: '| {line}' },
});

export interface LaunchOptions {
  readonly preferredPort: number;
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
  /** Throws a `UserError` if it does not come back, or on Ctrl-C or `stop()` meanwhile. Output is kept only if it `died`. */
  restart(died?: boolean): Promise<void>;
  stop(): Promise<void>;
}

class Launcher implements LaunchedServer {
  target: Target;
  starts = 0;
  readonly #earlierOutputs: string[] = [];
  readonly #cancel = new AbortController();
  #process: ServerProcess | undefined;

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

  async restart(died = true): Promise<void> {
    const cancel = (): void => this.#cancel.abort();
    process.on('SIGINT', cancel);
    try {
      await this.#process?.stop();
      if (this.#process && died) this.#earlierOutputs.push(this.#process.output());
      this.#process = undefined;
      this.target = await this.#startPatiently();
      this.starts++;
    } catch (error) {
      await this.#process?.stop();
      throw error;
    } finally {
      process.off('SIGINT', cancel);
    }
  }

  async stop(): Promise<void> {
    this.#cancel.abort();
    await this.#process?.stop();
  }

  async #startPatiently(): Promise<Target> {
    const { port } = this.target;
    const deadline = performance.now() + LINGER_MS;
    for (let attempt = 1; ; attempt++) {
      const lingered = system.mayLinger(port);
      const outcome = await this.#startOnce();
      if ('port' in outcome) return outcome;

      const output = this.#process?.output() ?? '';
      const isHeld = system.listeners().some((listener) => listener.port === port);
      // A command that has never worked is more likely wrong than early, unless it says otherwise.
      const mayBeEarly = lingered && !isHeld && (this.starts > 0 || BIND_FAILURE.test(output));
      if (!mayBeEarly || performance.now() > deadline) throw this.#failure(outcome, output, isHeld);
      if (attempt === 1) this.options.onWait?.(texts.lingering({ port }));
      await sleep(RETRY_MS);
    }
  }

  async #startOnce(): Promise<Target | Message> {
    this.#throwIfCancelled();
    this.#process = await ServerProcess.start(this.command);
    const outcome = await findPort(this.#process, {
      expected: [this.options.preferredPort, this.target.port],
      timeoutMs: this.options.startTimeoutMs ?? START_TIMEOUT_MS,
      signal: this.#cancel.signal,
    });
    if (!('port' in outcome)) await this.#process.stop();
    this.#throwIfCancelled();
    return outcome;
  }

  #throwIfCancelled(): void {
    if (this.#cancel.signal.aborted) throw new UserError(texts.interrupted());
  }

  #failure(reason: Message, output: string, isHeld: boolean): UserError {
    return new DetailedError(reason, [
      ...(isHeld ? [texts.portHeld({ port: this.target.port })] : []),
      texts.command({ command: this.command }),
      ...lastLines(output, LINES_SHOWN).map((line) => texts.outputLine({ line })),
    ]);
  }
}

/** Runs a shell command and waits until it listens. Throws a `UserError` that says why it did not. */
export async function launchServer(command: string, options: LaunchOptions): Promise<LaunchedServer> {
  if (command.trim() === '') throw new UserError(texts.empty());
  const launcher = new Launcher(command, options);
  await launcher.restart();
  return launcher;
}
