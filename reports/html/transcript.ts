import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../protocol/text.js';
import { abridged, type Extent, gapLine, type Step, stepsOf } from '../exchange.js';
import type { CaseResult } from '../record.js';
import { el } from './page.js';
import type { Sheet } from './sheet.js';

/** With more clients than this, each step names its own instead. */
const MOST_COLUMNS = 4;
const ROOM = {
  passed: { steps: 45, characters: 500 },
  other: { steps: 150, characters: 2000 },
};
/** As `visibleBytes` writes them. */
const ESCAPES = /((?:\\(?:x[\dA-F]{2}|u\{[\dA-F]+\}|0\{×\d+\}|[nrt0\\]))+)/;

const texts = defineTexts('report.transcript', {
  time: { en: 'ms', es: 'ms' },
  client: { en: 'Client {name}', es: 'Cliente {name}' },
  only: { en: 'Client', es: 'Cliente' },
  clients: { en: 'Clients', es: 'Clientes' },
  cut: { en: '… (the rest is in the JSON record)', es: '… (el resto está en el registro JSON)' },
});

export function withEscapesMarked(visible: string): ComponentChild[] {
  return visible.split(ESCAPES).map((piece, index) => (index % 2 === 1 ? el('i', piece) : piece));
}

function content({ lines, remark, verb, client }: Step, characters: number, sheet: Sheet): ComponentChild[] {
  const bytes = lines.join('\n');
  const note = remark ?? (bytes.length > characters ? sheet.own(texts.cut()) : null);
  return [
    el('b', client && el('span', `${client} `), verb),
    el('p', bytes && el('samp', withEscapesMarked(bytes.slice(0, characters))), note && el('em', note)),
  ];
}

/** A conversation, with a column for each client. In the whole of one, the evidence is marked. */
export function transcript(result: CaseResult, extent: Extent, sheet: Sheet): ComponentChild {
  const room = result.verdict === 'pass' ? ROOM.passed : ROOM.other;
  const steps = abridged(stepsOf(result, sheet, extent), room.steps);
  if (steps.length === 0) return null;
  const clients = [...new Set(steps.flatMap((step) => (typeof step === 'number' ? [] : step.client)))].sort();
  const isCrowd = clients.length > MOST_COLUMNS;
  const heads = isCrowd
    ? [texts.clients()]
    : clients.map((name) => (name ? texts.client({ name }) : texts.only()));
  const began = result.transcript[0]?.at ?? 0;

  function row(step: Step | number): ComponentChild {
    if (typeof step === 'number')
      return el('tr.gap', h('td', { colspan: heads.length + 1 }, gapLine(step, sheet)));
    const column = isCrowd ? 0 : clients.indexOf(step.client);
    return el(
      extent === 'whole' && step.isEvidence ? 'tr.evidence' : 'tr',
      el('td', Math.round(step.at - began)),
      heads.map((_, index) =>
        index === column
          ? el(`td.${step.direction}`, el('', content(step, room.characters, sheet)))
          : el('td'),
      ),
    );
  }

  const head = [texts.time(), ...heads].map((title) => el('th', sheet.own(title)));
  return el(
    isCrowd ? 'table.wire.crowd' : 'table.wire',
    el('thead', el('tr', head)),
    el('tbody', steps.map(row)),
  );
}
