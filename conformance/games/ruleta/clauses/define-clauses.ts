import { defineText, type Text } from '../../../kit/engine.js';
import type { ClauseRow } from '../../../kit/index.js';

interface Row {
  readonly weight: number;
  readonly must: Text;
  readonly hint: Text;
}

/** As the bench's own sentences, which an edition rewords. An author's words would be kept as they are. */
export function defineClauses<Id extends string>(rows: Readonly<Record<Id, Row>>): Record<Id, ClauseRow> {
  const clauses = Object.entries<Row>(rows).map(([id, { weight, must, hint }]) => [
    id,
    {
      weight,
      must: defineText(`ruleta.must.${id}`, must),
      hint: defineText(`ruleta.usual-cause.${id}`, hint),
    },
  ]);
  return Object.fromEntries(clauses);
}
