import { createHash } from 'node:crypto';
import { type ComponentChild, Fragment, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { defineTexts } from '../../text/messages.js';
import { accountsOf } from '../accounts.js';
import { abridged, gapLine, type Step, stepsOf } from '../exchange.js';
import type { CaseResult } from '../record.js';
import type { Voice } from '../translator.js';
import { el } from './elements.js';
import { folded, type ReportPage } from './report-page.js';

/** With more clients than this, each step names its own instead. */
const MOST_COLUMNS = 4;
const STEPS_BEFORE = 4;
const ROOM = {
  passed: { steps: 45, characters: 500 },
  other: { steps: 150, characters: 2000 },
};
/** This few steps are shown as they are. */
const SHORT = 8;
const MOST_IN_EXCERPT = 24;
/** As `visibleBytes` writes them. */
const ESCAPES = /((?:\\(?:x[\dA-F]{2}|u\{[\dA-F]+\}|0\{×\d+\}|[nrt0\\]))+)/;

const texts = defineTexts('report.transcript', {
  time: { en: 'ms', es: 'ms' },
  client: { en: 'Client {name}', es: 'Cliente {name}' },
  only: { en: 'Client', es: 'Cliente' },
  clients: { en: 'Clients', es: 'Clientes' },
  whole: { en: 'The whole conversation', es: 'La conversación completa' },
  cut: { en: '… (the rest is in the JSON record)', es: '… (el resto está en el registro JSON)' },
});

/** A number stands for that many steps left out. */
type Row = Step | number;

function withEscapesMarked(visible: string): ComponentChild[] {
  return visible.split(ESCAPES).map((piece, index) => (index % 2 === 1 ? el('i', piece) : piece));
}

function content(
  { lines, remark, verb }: Step,
  client: string,
  characters: number,
  page: Voice,
): ComponentChild[] {
  const bytes = lines.join('\n');
  const note = remark ?? (bytes.length > characters ? page.own(texts.cut()) : null);
  return [
    el('b', client && el('span', `${client} `), verb),
    el('p', bytes && el('samp', withEscapesMarked(bytes.slice(0, characters))), note && el('em', note)),
  ];
}

/** The evidence, with the few steps that lead up to it. */
function excerpt(steps: readonly Step[]): Row[] {
  const first = steps.findIndex(({ isEvidence }) => isEvidence);
  const last = steps.findLastIndex(({ isEvidence }) => isEvidence);
  const rows: Row[] = steps.slice(Math.max(first - STEPS_BEFORE, 0), Math.max(first, 0));
  const span = steps.slice(first, last + 1);
  if (span.length <= SHORT) return [...rows, ...span];
  for (const step of span) {
    const before = rows.at(-1);
    if (step.isEvidence) rows.push(step);
    else if (typeof before === 'number') rows[rows.length - 1] = before + 1;
    else rows.push(1);
  }
  return rows;
}

/** A column for each client, with the evidence marked. Times count from `began`. */
export function transcriptTable(
  steps: readonly Row[],
  began: number,
  characters: number,
  page: Voice,
  accounts: ReadonlyMap<string, string> = new Map(),
): ComponentChild {
  const named = (client: string): string =>
    accounts.has(client) ? `${client} (${accounts.get(client)})` : client;
  const clients = [...new Set(steps.flatMap((step) => (typeof step === 'number' ? [] : step.client)))].sort();
  const isCrowd = clients.length > MOST_COLUMNS;
  const heads = isCrowd
    ? [texts.clients()]
    : clients.map((client) => (client ? texts.client({ name: named(client) }) : texts.only()));

  function row(step: Row): ComponentChild {
    if (typeof step === 'number')
      return el('tr.gap', h('td', { colspan: heads.length + 1 }, gapLine(step, page)));
    const column = isCrowd ? 0 : clients.indexOf(step.client);
    return el(
      step.isEvidence ? 'tr.evidence' : 'tr',
      el('td', Math.round(step.at - began)),
      heads.map((_, index) =>
        index === column
          ? el(`td.${step.direction}`, el('', content(step, named(step.client), characters, page)))
          : el('td'),
      ),
    );
  }

  const head = [texts.time(), ...heads].map((title) => el('th', page.own(title)));
  return el(
    isCrowd ? 'table.wire.crowd' : 'table.wire',
    el('thead', el('tr', head)),
    el('tbody', steps.map(row)),
  );
}

function tablesOf(result: CaseResult, page: ReportPage, exhibit: ComponentChild): ComponentChild {
  const steps = stepsOf(result, page, 'whole');
  const [first] = steps;
  if (!first) return exhibit;
  const room = result.verdict === 'pass' ? ROOM.passed : ROOM.other;
  const accounts = accountsOf(result.transcript, page.record);
  const shown = (rows: readonly Row[]): ComponentChild =>
    transcriptTable(rows, first.at, room.characters, page, accounts);
  const whole = shown(abridged(steps, room.steps));
  const fold = folded(page.own(texts.whole()), whole);
  if (exhibit) return [exhibit, fold];
  const rows = excerpt(steps);
  if (rows.length === 0 || steps.length <= SHORT) return whole;
  const brief = rows.length > MOST_IN_EXCERPT ? abridged(stepsOf(result, page), MOST_IN_EXCERPT) : rows;
  return [shown(brief), fold];
}

/** Those of a page, by their keys. No text of a record can imitate the marks, since it is escaped. */
export function conversationsIn(html: string): Map<string, string> {
  return new Map(
    [...html.matchAll(/<!--said (\w+)-->.*?<!--end-->/gs)].map(([whole, key = '']) => [key, whole]),
  );
}

/**
 * What a case's finding points to, or a better `exhibit` of it, and then, folded, all that was said.
 * These are nearly all of a page and no score changes them, so each is marked for the next page to take.
 */
export function conversation(
  result: CaseResult,
  page: ReportPage,
  exhibit: ComponentChild = null,
): ComponentChild {
  const { id, verdict, evidence, transcript } = result;
  if (transcript.length === 0) return exhibit;
  const about = JSON.stringify([page.language, page.record.startedAt, id, verdict, evidence]);
  const key = createHash('sha256').update(about).digest('hex').slice(0, 16);
  const render = (): string => {
    const tables = renderToString(h(Fragment, null, tablesOf(result, page, exhibit)));
    // As one flat string, it costs the garbage collector far less than as the pieces that it was joined from.
    return Buffer.from(`<!--said ${key}-->${tables}<!--end-->`).toString();
  };
  return h('div', { dangerouslySetInnerHTML: { __html: page.conversations.get(key) ?? render() } });
}
