import Table from 'cli-table3';
import { plainText } from '../../text/visible.js';
import { proofTexts } from '../load-facts.js';
import type { Proof, ProofCell } from '../load-record.js';
import { chop, type Page } from './page.js';

const NARROWEST_COLUMN = 12;
/** A cell's padding and its border. */
const CELL_FRAME = 3;

function cellText(cell: ProofCell | null, room: number, page: Page): string {
  if (!cell) return '';
  const { bold, cyan, dim } = page.colours;
  const { sent, order, outcome, received } = cell;
  const within = (lead: string, text: string, paint = (line: string): string => line): string[] =>
    chop(plainText(text), room - lead.length).map(
      (line, at) => dim(at === 0 ? lead : ' '.repeat(lead.length)) + paint(line),
    );
  return [
    ...(sent ? within(order === null ? '> ' : `${order}> `, sent, cyan) : []),
    ...received.flatMap((line) => within('< ', line)),
    ...(outcome ? within('= ', page.own(proofTexts[outcome]()), bold) : []),
  ].join('\n');
}

/** A column for each player, and a row for each round. */
export function proofLines({ players, rows }: Proof, page: Page): string[] {
  const { bold, dim } = page.colours;
  const room = Math.max(Math.floor((page.width - 1) / players.length) - CELL_FRAME, NARROWEST_COLUMN);
  const table = new Table({
    head: players.map((name) => bold(plainText(name))),
    colWidths: players.map(() => room + CELL_FRAME - 1),
    style: { head: [], border: [] },
  });
  for (const { round, cells } of rows) {
    const title = page.own(round === null ? proofTexts.ending() : proofTexts.round({ round }));
    table.push([{ content: dim(title), colSpan: players.length }]);
    table.push(cells.map((cell) => cellText(cell, room, page)));
  }
  return [
    ...page.paragraph('', page.own(proofTexts.legend()), { text: dim }),
    ...table.toString().split('\n'),
  ];
}
