// How a fuzz run of any game is told as cases.
import { defineTexts, type Message } from '../../../text/messages.js';
import type { Finished } from '../results.js';
import type { ClauseDefinition } from '../rubric.js';
import { concluded } from '../runner.js';

/** Below these, finding nothing says nothing. */
const ENOUGH = { messages: 25, sequences: 5 };

const texts = defineTexts('fuzz.verdicts', {
  expected: {
    en: 'Whatever it is sent, the server must {title}',
    es: 'Reciba lo que reciba, el servidor debe {title}',
  },
  held: { en: 'Checks made: {count}.', es: 'Comprobaciones hechas: {count}.' },
  tooLittle: {
    en: 'Too little was tried to say anything: it takes {messages} messages and {sequences} sequences.',
    es: 'Se ha probado demasiado poco para afirmar nada: hacen falta {messages} mensajes y {sequences} secuencias.',
  },
  cutShort: {
    en: 'A script could not be played to its end on this server.',
    es: 'Un guion no se pudo ejecutar hasta el final en este servidor.',
  },
});

export interface Effort {
  readonly messages: number;
  readonly sequences: number;
  /** Replayed scripts that were played to their end. */
  readonly wholeReplays: number;
}

export function expectedUnder(clauses: readonly ClauseDefinition[], clause: string): Message {
  return texts.expected({ title: clauses.find(({ id }) => id === clause)?.title ?? clause });
}

/** Tells apart findings with the same key. */
export function numbered(keys: readonly string[]): string[] {
  return keys.map((key, at) => {
    const earlier = keys.slice(0, at).filter((other) => other === key).length;
    return earlier === 0 ? key : `${key}-${earlier + 1}`;
  });
}

/** Why finding nothing would not be a pass. */
export function doubtAbout(
  { messages, sequences, wholeReplays }: Effort,
  replay: readonly unknown[] | undefined,
): Message | undefined {
  if (replay) return wholeReplays < replay.length ? texts.cutShort() : undefined;
  return messages < ENOUGH.messages || sequences < ENOUGH.sequences ? texts.tooLittle(ENOUGH) : undefined;
}

/** For a clause that was put to the test `count` times, and held. */
export function heldCase(
  clause: string,
  expected: Message,
  count: number,
  doubt: Message | undefined,
): Finished {
  const verdict = doubt ? 'inconclusive' : 'pass';
  const settled = concluded({ verdict, message: doubt ?? texts.held({ count }), evidence: [] });
  return { id: `${clause}/fuzzed`, expected, settled };
}
