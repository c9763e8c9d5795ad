import type { IPty } from '@lydell/node-pty';
import type { Terminal } from '@xterm/headless';
import { defineTexts, UserError } from '../../text/messages.js';
import { ProcessTree, system } from './process-tree.js';

/** So wide that no message is wrapped. */
const SIZE = { cols: 500, rows: 50 };
const FLOOD_CHARACTERS = 200_000;
const MEMBERS_FRESH_MS = 250;

const texts = defineTexts('launch.terminal', {
  noTerminal: {
    en: 'Judging a client needs the optional package @lydell/node-pty, which does not load here ({cause}).',
    es: 'Para evaluar un cliente hace falta el paquete opcional @lydell/node-pty, que aquí no se carga ({cause}).',
  },
});

/** The keyboard sends UTF-8, whatever the bench's own locale, and no window may open. */
function environment(): NodeJS.ProcessEnv {
  const { DISPLAY: _x, WAYLAND_DISPLAY: _wayland, ...env } = process.env;
  if (/utf-?8/i.test(env.LC_ALL || env.LC_CTYPE || env.LANG || '')) return env;
  return { ...env, LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };
}

/** One start of a command on a terminal of its own, so that it buffers and prompts as it does for a person. */
export class TerminalProcess {
  /** Its exit code, once it has ended and all its output is on the screen. */
  exitCode: number | undefined;
  /** How many characters it has written. */
  written = 0;
  readonly #tree: ProcessTree;
  readonly #kill = (): void => this.#tree.kill();
  #members = { pids: [0], at: Number.NEGATIVE_INFINITY };

  /** `onLine` gets each row as the cursor leaves it, so that clearing the screen loses nothing. */
  static async start(command: string, onLine: (text: string) => void): Promise<TerminalProcess> {
    const { default: xterm } = await import('@xterm/headless');
    const { spawn } = await import('@lydell/node-pty').catch((error: Error) => {
      throw new UserError(texts.noTerminal({ cause: error.message.split('\n', 1).join() }));
    });
    const options = { ...SIZE, name: 'xterm', env: environment() };
    const since = Date.now();
    const pty =
      process.platform === 'win32'
        ? spawn('cmd.exe', `/d /s /c "chcp 65001 >nul & ${command}"`, options)
        : spawn('/bin/sh', ['-c', command], options);
    const screen = new xterm.Terminal({ ...SIZE, allowProposedApi: true, logLevel: 'off' });
    return new TerminalProcess(pty, screen, since, onLine);
  }

  private constructor(
    private readonly pty: IPty,
    private readonly screen: Terminal,
    since: number,
    onLine: (text: string) => void,
  ) {
    this.#tree = new ProcessTree(pty.pid, since);
    process.on('exit', this.#kill);
    screen.onLineFeed(() => onLine(this.#row(screen.buffer.active.cursorY - 1)));
    screen.onData((answer) => pty.write(answer));
    pty.onData((text) => {
      this.written += text.length;
      screen.write(text);
      if (this.floods) pty.pause();
    });
    pty.onExit(({ exitCode, signal }) =>
      screen.write('', () => {
        this.exitCode = signal ? 128 + signal : exitCode;
      }),
    );
  }

  /** It writes without end, and is read no further. */
  get floods(): boolean {
    return this.written > FLOOD_CHARACTERS;
  }

  /** The rows of the screen that hold anything. */
  rows(): string[] {
    return Array.from({ length: SIZE.rows }, (_, row) => this.#row(row)).filter(Boolean);
  }

  /** False where the system does not tell. */
  isAsleep(): boolean {
    if (process.platform !== 'linux') return false;
    const at = performance.now();
    if (at - this.#members.at > MEMBERS_FRESH_MS) this.#members = { pids: this.#tree.members(), at };
    return system.areAsleep(this.#members.pids);
  }

  type(line: string): void {
    if (this.exitCode === undefined) this.pty.write(`${line}\r`);
  }

  stop(): void {
    this.#kill();
    this.pty.resume();
    process.off('exit', this.#kill);
  }

  #row(row: number): string {
    const { active } = this.screen.buffer;
    return (active.getLine(active.baseY + row)?.translateToString(true) ?? '').trimEnd();
  }
}
