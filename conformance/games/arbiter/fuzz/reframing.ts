// Other ways to write a command, which leave its meaning as it is.
import fc from 'fast-check';
import { insertions, type Mutation, weighted } from '../../../kit/fuzz.js';
import { SEAMS } from '../../../kit/wire.js';

export const reframings: fc.Arbitrary<Mutation> = weighted(
  [1, insertions(fc.constant(SEAMS.pause))],
  [
    2,
    fc.constantFrom('PING', 'DANCE', 'CHAT 0').chain((other) =>
      fc.constantFrom<Mutation>(
        (command) => other + SEAMS.end + command,
        (command) => command + SEAMS.end + other,
      ),
    ),
  ],
  [
    2,
    fc.constantFrom('\\x0d', '\\x0d\\x0a', '\\x0a\\x0a').map(
      (end): Mutation =>
        (command) =>
          command + end,
    ),
  ],
  [2, fc.constant<Mutation>((command) => command.replaceAll(' ', '   '))],
);

export function isReframed(text: string): boolean {
  return plainer(text) !== text || text.includes(SEAMS.end) || /^(?:\\x20| )*$/.test(text);
}

/** The same command, framed as usual. */
export function plainer(text: string): string {
  return text
    .replace(/^(?:PING|DANCE|CHAT 0)\{end\}|\{end\}(?:PING|DANCE|CHAT 0)$|\{pause\}|(?:\\x0[ad])+$/g, '')
    .replace(/ {2,}/g, ' ');
}
