// How many clients a server took at once, against how many it should.
import { type ComponentChild, h } from 'preact';
import { defineTexts } from '../../text/messages.js';
import type { LoadSummary } from '../load-record.js';
import { badge, el } from './elements.js';
import type { ReportPage } from './report-page.js';

type Ceiling = NonNullable<LoadSummary['ceiling']>;

/** With more clients than this, a mark stands for several. */
const MOST_MARKS = 120;

const texts = defineTexts('report.ceiling', {
  served: {
    en: '{served|# client|# clients} served at once',
    es: '{served|# cliente atendido|# clientes atendidos} a la vez',
  },
  asked: { en: 'the ceiling should be {ceiling}', es: 'el máximo debe ser {ceiling}' },
  refused: { en: '✕ client {next} refused', es: '✕ cliente {next} rechazado' },
  noneRefused: { en: 'none refused', es: 'ninguno rechazado' },
  found: { en: 'Ceiling: {served}  {refused}', es: 'Máximo: {served}  {refused}' },
  missing: { en: 'Ceiling asked for: {ceiling}', es: 'Máximo exigido: {ceiling}' },
});

/** Undefined where the game sets none. */
function askedFor({ record }: ReportPage): number | undefined {
  const { ceiling } = (record.policy as { figures?: { ceiling?: unknown } }).figures ?? {};
  return typeof ceiling === 'number' && ceiling > 0 ? ceiling : undefined;
}

/** For the chart of clients: the server's own ceiling, or else the one that it lacks. */
export function ceilingLimit(
  { ceiling: found }: LoadSummary,
  page: ReportPage,
): { value: number; label: string } | undefined {
  if (found?.reached) {
    const { served } = found;
    return {
      value: served,
      label: page.own(texts.found({ served, refused: texts.refused({ next: served + 1 }) })),
    };
  }
  const ceiling = found && askedFor(page);
  return ceiling ? { value: ceiling, label: page.own(texts.missing({ ceiling })) } : undefined;
}

/** A mark for each client, a line where the ceiling should be, and the client who was turned away. */
export function ceilingFigure({ served, reached }: Ceiling, page: ReportPage): ComponentChild {
  const ceiling = askedFor(page) ?? served;
  const scale = Math.min(1, MOST_MARKS / Math.max(served, ceiling));
  const marks = (look: string, clients: number): ComponentChild[] =>
    Array.from({ length: Math.ceil(scale * Math.max(clients, 0)) }, () => el(`i.${look}`));
  const isRight = served === ceiling;
  const end = reached
    ? badge(isRight ? 'pass' : 'fail', page.own(texts.refused({ next: served + 1 })))
    : badge(served > ceiling ? 'fail' : 'skipped', page.own(texts.noneRefused()));
  const line = askedFor(page) !== undefined || reached ? el('hr') : null;
  const places =
    served < ceiling
      ? [marks('pass', served), end, marks('skipped', ceiling - served), line]
      : [marks('pass', ceiling), line, marks('fail', served - ceiling), end];
  const caption = [
    el('strong', page.own(texts.served({ served }))),
    !isRight && `: ${page.own(texts.asked({ ceiling }))}`,
  ];
  return h('figure', { class: 'card unbroken' }, el('figcaption', caption), el('.places', places));
}
