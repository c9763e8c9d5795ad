import { defineTexts, type Message } from '../../../../text/messages.js';
import type { Evidence } from '../../../engine/case.js';
import type { ClauseId } from '../clauses.js';

export const breachTexts = defineTexts('ruleta.fuzz.breach', {
  sized: {
    en: 'A message of {characters|# character|# characters}: {message}',
    es: 'Un mensaje de {characters|# carácter|# caracteres}: {message}',
  },
  sizedInBytes: {
    en: 'A message of {characters|# character|# characters} and {bytes|# byte|# bytes}: {message}',
    es: 'Un mensaje de {characters|# carácter|# caracteres} y {bytes|# byte|# bytes}: {message}',
  },
  derailed: {
    en: 'The command after it went wrong. {message}',
    es: 'El comando siguiente falló. {message}',
  },
});

/** Something that the server did and the model does not allow. */
export interface Breach {
  readonly clause: ClauseId;
  /** With the clause, it tells one finding from another. */
  readonly symptom: string;
  readonly message: Message;
  readonly hint?: Message;
  readonly evidence: readonly Evidence[];
  readonly verdict?: 'warn';
  /** It is a reading of an open point, which the policy does not pass. */
  readonly reading?: { readonly point: string; readonly reading: string };
  /** What it would be, were it not for the odd or refused message before it. */
  readonly origin?: Breach;
}

export function keyOf({ clause, symptom }: Breach): string {
  return `${clause}/fuzz-${symptom}`;
}

export function isAboutLength({ clause }: Breach): boolean {
  return clause === 'message.limit' || clause === 'message.overflow';
}

/** Ends a script: at a breach, or where the statement no longer says what the server's state is. */
export class Stop extends Error {
  constructor(readonly breach?: Breach) {
    super('The script cannot go on');
  }
}

export function breach(clause: ClauseId, symptom: string, message: Message, ...evidence: Evidence[]): never {
  throw new Stop({ clause, symptom, message, evidence });
}

export function loseTrack(): never {
  throw new Stop();
}
