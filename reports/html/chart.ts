import { type ComponentChild, h } from 'preact';
import type { Translator } from '../translator.js';
import { el } from './elements.js';

const TICKS = 4;
/** Leaves room for a limit's label. */
const LIMIT_HEADROOM = 1.2;
const ROUND_STEPS = [1, 2, 5, 10];

/** A null value breaks the line: nothing was measured there, which is not the same as zero. */
export type Point = readonly [seconds: number, value: number | null];

export interface Line {
  readonly name: string;
  readonly points: readonly Point[];
}

/** A stretch of time, shaded and labelled with a short mark. */
export interface Band {
  readonly mark: string;
  readonly from: number;
  readonly to: number;
}

interface ChartOptions {
  readonly title: string;
  readonly lines: readonly Line[];
  readonly bands: readonly Band[];
  /** The least distance between two values on the scale: 1 for what is counted. */
  readonly finestStep: number;
  /** A value that the lines should not pass, drawn across the chart with its label above it. */
  readonly limit?: { readonly value: number; readonly label: string } | undefined;
}

/** Round values from zero to the first that is not below `highest`. */
function ticksUpTo(highest: number, finestStep: number): number[] {
  const rough = Math.max(highest / TICKS, finestStep);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * (ROUND_STEPS.find((round) => round * magnitude >= rough) ?? 1);
  return Array.from({ length: Math.max(Math.ceil(highest / step), 1) + 1 }, (_, index) => index * step);
}

function highestOf(values: readonly (number | null)[]): number {
  return values.reduce<number>((highest, value) => Math.max(highest, value ?? 0), 0);
}

/**
 * Lines over time. Only the lines stretch with the page; the labels are placed by percentages, so they
 * stay readable on a phone.
 */
export function chart(
  { title, lines, bands, finestStep, limit }: ChartOptions,
  translator: Translator,
): ComponentChild {
  const all = lines.flatMap(({ points }) => points);
  const [lastSecond, highest] = [highestOf(all.map(([at]) => at)), highestOf(all.map(([, value]) => value))];
  const values = ticksUpTo(Math.max(highest, LIMIT_HEADROOM * (limit?.value ?? 0)), finestStep);
  const seconds = ticksUpTo(lastSecond, 0.1).filter((at) => at <= lastSecond);
  const x = (at: number): string => (lastSecond > 0 ? (100 * at) / lastSecond : 0).toFixed(2);
  const y = (value: number): string => (100 - (100 * value) / (values.at(-1) ?? 1)).toFixed(2);

  // The empty stroke after each move makes a dot of a sample that has no neighbours.
  const pathOf = (points: readonly Point[]): string =>
    points
      .map(([at, value], index) => {
        if (value === null) return '';
        return typeof points[index - 1]?.[1] === 'number'
          ? `L${x(at)} ${y(value)}`
          : `M${x(at)} ${y(value)}h0`;
      })
      .join('');

  const plot = h(
    'svg',
    { role: 'img', 'aria-label': `${title}: 0–${translator.number(highest)}` },
    bands.map(({ mark, from, to }) => [
      h('rect', { x: `${x(from)}%`, width: `${x(Math.max(to - from, 0))}%`, height: '100%' }),
      h('text', { x: `${x((from + to) / 2)}%`, y: -4, 'text-anchor': 'middle' }, mark),
    ]),
    values.map((value) => [
      h('line', { x1: 0, x2: '100%', y1: `${y(value)}%`, y2: `${y(value)}%` }),
      h('text', { x: -6, y: `${y(value)}%`, dy: 4, 'text-anchor': 'end' }, translator.number(value)),
    ]),
    seconds.map((at) =>
      h('text', { x: `${x(at)}%`, y: '100%', dy: 18, 'text-anchor': 'middle' }, `${translator.number(at)} s`),
    ),
    h(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
      lines.map(({ points }, index) => h('path', { class: `line-${index}`, d: pathOf(points) })),
    ),
    limit && [
      h('line', { class: 'limit', x1: 0, x2: '100%', y1: `${y(limit.value)}%`, y2: `${y(limit.value)}%` }),
      h('text', { class: 'limit', x: 4, y: `${y(limit.value)}%`, dy: -6 }, limit.label),
    ],
  );
  const key = lines.length > 1 && lines.map(({ name }, index) => [' ', el(`span.key.line-${index}`, name)]);
  return el('figure.chart', el('figcaption', el('strong', title), key), el('.plot', plot));
}
