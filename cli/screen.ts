import type { Terminal } from '../bots/commands.js';
import { wrap } from '../reports/terminal/page.js';
import { chosenLanguage, tell } from './language.js';

const PIPE_WIDTH = 100;

/** A standard stream, whether or not it is a terminal. */
export interface Screen extends NodeJS.WritableStream {
  readonly isTTY?: boolean;
  readonly columns?: number;
}

export function canAnimate(stream: Screen, env: NodeJS.ProcessEnv = process.env): boolean {
  return stream.isTTY === true && env.TERM !== 'dumb';
}

/** The options of `renderTerminal` that depend on where it is shown. */
export function styleOf(
  stream: Screen,
  env: NodeJS.ProcessEnv = process.env,
): { colour: boolean; width: number } {
  return { colour: canAnimate(stream, env) && !env.NO_COLOR, width: stream.columns || PIPE_WIDTH };
}

export function terminalOn(stream: Screen): Terminal {
  const style = styleOf(stream);
  const fold = (sentence: string): string =>
    canAnimate(stream) ? wrap(sentence, styleOf(stream).width).join('\n') : sentence;
  return { stream, ...style, language: chosenLanguage(), canAnimate: canAnimate(stream), tell, fold };
}
