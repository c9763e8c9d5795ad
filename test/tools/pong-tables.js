// The tables of docs/pong/judging.md, each between a pair of marks.

import { CASES } from '#conformance/games/pong/catalogue';
import { RUBRIC } from '#conformance/games/pong/rubric';
import { say } from '#text/messages';
import { table } from './generated-docs.js';

export function clauseTable() {
  const rows = RUBRIC.clauses.map(({ id, weight, title }) => [
    `\`${id}\``,
    weight,
    say(title, 'en'),
    CASES.filter((each) => each.id.startsWith(`${id}/`)).length,
  ]);
  return table(['Clause', 'Points', 'The host must', 'Cases'], rows);
}

export function withTable(page, name, content) {
  return page.replace(
    new RegExp(`(<!-- ${name} -->\\n)[^]*?(<!-- end -->)`),
    (_all, open, close) => `${open}${content}\n${close}`,
  );
}
