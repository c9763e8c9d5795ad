// How a client gets in. A suite says it once, for its cases, its fuzzing and its load.
import { randomInt } from 'node:crypto';
import { type LineClient, matches, type Received } from './line-client.js';
import type { Line } from './model.js';

const NAME_LETTERS = 8;

export interface Login {
  /** What the server says first, unasked. */
  readonly greeting?: Line | readonly Line[] | undefined;
  /** Each line that takes a client in under a name that the server has never been sent, with its reply. */
  readonly steps?: ((name: string) => readonly (readonly [string, Line | readonly Line[]])[]) | undefined;
}

/** A line of the login that did not come. */
export interface LoginFailure {
  /** Undefined for the greeting. */
  readonly sent: string | undefined;
  readonly expected: Line;
  readonly received: Received;
}

async function read(
  client: LineClient,
  lines: Line | readonly Line[],
  sent?: string,
): Promise<LoginFailure | undefined> {
  for (const expected of [lines].flat()) {
    const received = await client.next();
    if (received.line === undefined || !matches(received.line, expected)) return { sent, expected, received };
  }
  return undefined;
}

/** Takes a client that has just connected through the greeting and the steps. Undefined if it got in. */
export async function logIn(
  client: LineClient,
  { greeting = [], steps }: Login,
  name: string,
): Promise<LoginFailure | undefined> {
  const ungreeted = await read(client, greeting);
  if (ungreeted) return ungreeted;
  for (const [line, reply] of steps?.(name) ?? []) {
    client.send(line);
    const failure = await read(client, reply, line);
    if (failure) return failure;
  }
  return undefined;
}

/** Lower-case letters that the server has never been sent. No seed fixes them: a server may remember an earlier run. */
export function freshName(): string {
  return String.fromCharCode(...Array.from({ length: NAME_LETTERS }, () => randomInt(97, 123)));
}
