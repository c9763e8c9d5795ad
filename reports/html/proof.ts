import type { ComponentChild } from 'preact';
import { plainText } from '../../text/visible.js';
import { proofTexts } from '../load-facts.js';
import type { ProofCell } from '../load-record.js';
import { el } from './elements.js';
import type { ReportPage } from './report-page.js';

function cell(played: ProofCell | null | undefined, player: string, page: ReportPage): ComponentChild {
  if (!played) return el('td');
  const { sent, order, outcome, received } = played;
  const said = el(
    'p',
    sent && el('span.sent', el('samp', plainText(sent))),
    el('samp', received.map(plainText).join('\n')),
    outcome && el('em', page.own(proofTexts[outcome]())),
  );
  return el('td', el('', el('b', el('span', `${plainText(player)} `), order !== null && `${order}.`), said));
}

/** For the case that it is about: the rounds that no serial order explains, with a column for each player. */
export function proofOf(caseId: string, page: ReportPage): ComponentChild {
  const proof = page.record.load?.proof;
  if (proof?.caseId !== caseId) return null;
  const { players, rows } = proof;
  const head = ['', ...players].map((name) => el('th', plainText(name)));
  const body = rows.map(({ round, cells }) =>
    el(
      'tr',
      el('td', page.own(round === null ? proofTexts.ending() : proofTexts.round({ round }))),
      players.map((player, seat) => cell(cells[seat], player, page)),
    ),
  );
  return [
    el('p.soft', page.own(proofTexts.legend())),
    el('table.wire.proof', el('thead', el('tr', head)), el('tbody', body)),
  ];
}
