import type { Screen, TerminalOptions } from './screen.js';

/** Loads the screen that suits this process's streams. It takes them over only when it is opened. */
export async function screenOpener(options: TerminalOptions): Promise<() => Screen> {
  const { stdin, stdout, stderr, env } = process;
  if (stdin.isTTY && stdout.isTTY && env.TERM !== 'dumb') {
    const { TerminalScreen } = await import('./terminal-screen.js');
    return () => new TerminalScreen(stdin, stdout, options);
  }
  const { PipeScreen } = await import('./pipe-screen.js');
  return () => new PipeScreen(stdin, stdout, stderr);
}
