import { defineText, type Message, type Text } from '../protocol/text.js';
import type { Clause } from '../reports/record.js';

export interface ClauseRow {
  readonly weight: number;
  /** Completes "The server must …". */
  readonly must: Text;
  /** The usual cause of a failure. */
  readonly hint: Text;
}

export interface ClauseDefinition extends Omit<Clause, 'applies'> {
  readonly hint: Message;
}

export function defineClauses(
  game: string,
  criterion: string,
  rows: Readonly<Record<string, ClauseRow>>,
): ClauseDefinition[] {
  return Object.entries(rows).map(([id, { weight, must, hint }]) => ({
    id,
    criterion,
    weight,
    title: defineText(`${game}.clause.${id}`, must),
    hint: defineText(`${game}.hint.${id}`, hint),
  }));
}
