// What goes wrong in a user's own module is told with their file and line, and none of the bench's.
import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { defineTexts, type Message, UserError } from '../text/messages.js';

const BENCH = fileURLToPath(new URL('..', import.meta.url));
/** A frame of a stack, or the heading of a syntax error. */
const FRAME = /(?:^|at (?:async )?|\()((?:file:\/\/|\/|[A-Za-z]:\\).*?):(\d+)(?::\d+)?\)?$/gm;

const texts = defineTexts('ownCode', {
  at: { en: '{place}: {mistake}', es: '{place}: {mistake}' },
  failed: { en: 'The suite’s {part} failed: {reason}', es: 'Ha fallado {part} de la batería: {reason}' },
});

/** The first `file:line` of a stack that is neither the bench's nor a library's. */
export function placeIn(stack = ''): string | undefined {
  for (const [, file = '', line] of stack.matchAll(FRAME)) {
    const path = file.startsWith('file:') ? fileURLToPath(file) : file;
    if (path.startsWith(BENCH) || /node_modules[/\\](?!ruleta-bench[/\\]examples)/.test(path)) continue;
    const near = relative('.', path);
    return `${near.startsWith('..') || isAbsolute(near) ? path : near}:${line}`;
  }
  return undefined;
}

export function placeOf(error: unknown): string | undefined {
  return error instanceof Error ? placeIn(error.stack) : undefined;
}

export function placed(place: string | undefined, mistake: Message): Message {
  return place === undefined ? mistake : texts.at({ place, mistake });
}

/** Whatever was thrown, on one line. */
export function reasonOf(error: unknown): Message | string {
  if (error instanceof UserError) return error.detail;
  return (error instanceof Error ? String(error) : inspect(error)).replace(/\s+/g, ' ').trim();
}

/** A mistake that says where it is already. */
export class PlacedError extends UserError {
  constructor(place: string | undefined, mistake: Message) {
    super(placed(place, mistake));
  }
}

/** Lays an error to one part of a suite. `declaredAt` stands in for an error with no place of its own. */
export function failureOf(part: Message, error: unknown, declaredAt?: string): PlacedError {
  if (error instanceof PlacedError) return error;
  return new PlacedError(placeOf(error) ?? declaredAt, texts.failed({ part, reason: reasonOf(error) }));
}

/** The same function, whose errors are laid to this part of a suite. */
export function blaming<Args extends unknown[], Result>(
  part: Message,
  call: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      throw failureOf(part, error);
    }
  };
}

export const parts = defineTexts('ownCode.part', {
  case: { en: 'case {id}', es: 'el caso {id}' },
  model: { en: 'model', es: 'el modelo' },
  rules: { en: 'rules', es: 'el reglamento (rules)' },
  login: { en: 'login', es: 'el acceso (login)' },
  server: { en: 'server', es: 'el servidor' },
  code: { en: 'own code', es: 'el código' },
});
