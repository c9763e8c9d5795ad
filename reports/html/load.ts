import type { ComponentChild } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { loadFacts, scenarioTitle } from '../load-facts.js';
import type { LoadSample, LoadSummary } from '../load-record.js';
import { titles } from '../texts.js';
import { ceilingFigure, ceilingLimit } from './ceiling.js';
import { type Band, chart, type Line, type Point } from './chart.js';
import { el, figuresTable } from './elements.js';
import type { Part, ReportPage } from './report-page.js';

const FINEST_MS = 0.01;
const GAP_SHARE = 0.04;

const texts = defineTexts('report.charts', {
  latency: { en: 'Time to answer, in ms', es: 'Tiempo de respuesta, en ms' },
  median: { en: 'median', es: 'mediana' },
  p99: { en: '99% of answers', es: '99 % de las respuestas' },
  bands: { en: 'The time between scenarios is left out.', es: 'Se omite el tiempo entre escenarios.' },
  gaps: {
    en: 'A gap within a scenario is a spell with no answers.',
    es: 'Un hueco dentro de un escenario es un periodo sin respuestas.',
  },
  unanswered: {
    en: 'Nothing was answered, so there is no time to answer.',
    es: 'No hubo ninguna respuesta, así que no hay tiempo de respuesta.',
  },
  clients: { en: 'Clients being served', es: 'Clientes atendidos' },
  moves: { en: 'Moves a second', es: 'Jugadas por segundo' },
});

/** Nothing is measured between one scenario and the next, so no line may join them. */
function byScenario(series: readonly LoadSample[]): LoadSample[][] {
  const stretches: LoadSample[][] = [];
  for (const sample of series) {
    const last = stretches.at(-1);
    if (last && last[0]?.scenario === sample.scenario) last.push(sample);
    else stretches.push([sample]);
  }
  return stretches;
}

function secondsFrom(samples: readonly LoadSample[], sample = samples.at(-1)): number {
  return Math.max((sample?.at ?? 0) - (samples[0]?.at ?? 0), 0) / 1000;
}

/** The time between scenarios is often most of the run, so it is left out. */
function sideBySide(series: readonly LoadSample[]): { samples: LoadSample[]; from: number; to: number }[] {
  const stretches = byScenario(series);
  const gap = GAP_SHARE * stretches.reduce((total, samples) => total + secondsFrom(samples), 0) || 1;
  let to = -gap;
  return stretches.map((samples) => {
    const from = to + gap;
    to = from + secondsFrom(samples);
    return { samples, from, to };
  });
}

function charts(load: LoadSummary, page: ReportPage): ComponentChild {
  const { series, chartTitles } = load;
  const latencyTitle = chartTitles ? page.recorded(chartTitles.latency) : page.own(texts.latency());
  const rateTitle = chartTitles ? page.recorded(chartTitles.rate) : page.own(texts.moves());
  const stretches = sideBySide(series);
  const scenarios = [...new Set(series.flatMap(({ scenario }) => scenario ?? []))];
  const bands = stretches.flatMap(({ samples: [first], from, to }): Band[] =>
    first?.scenario ? [{ mark: String(scenarios.indexOf(first.scenario) + 1), from, to }] : [],
  );
  const line = (name: string, value: (sample: LoadSample) => number | undefined): Line => ({
    name,
    points: stretches.flatMap(({ samples, from, to }): Point[] => [
      ...samples.map((sample): Point => [from + secondsFrom(samples, sample), value(sample) ?? null]),
      [to, null],
    ]),
  });
  const latency = [
    line(page.own(texts.median()), (sample) => sample.latency?.p50Ms),
    line(page.own(texts.p99()), (sample) => sample.latency?.p99Ms),
  ];
  const isSolitary = !!chartTitles && series.every(({ clients }) => clients === 1);
  const counted = (count: Line) => ({ title: count.name, lines: [count], bands, finestStep: 1 });
  const clients = counted(line(page.own(texts.clients()), (sample) => sample.clients));
  const answered = series.filter((sample) => sample.latency).length;
  const key = scenarios.map((scenario, index) => `${index + 1}: ${scenarioTitle(scenario, load, page)}`);
  return el(
    '.card',
    key.length > 0 && el('p.soft', `${key.join(' · ')}. ${page.own(texts.bands())}`),
    !isSolitary && chart({ ...clients, limit: ceilingLimit(load, page) }, page),
    answered > 0 && chart({ title: latencyTitle, lines: latency, bands, finestStep: FINEST_MS }, page),
    answered < series.length && el('p.soft', page.own(answered > 0 ? texts.gaps() : texts.unanswered())),
    chart(counted(line(rateTitle, (sample) => sample.movesPerSecond)), page),
  );
}

export function loadPart(page: ReportPage): Part[] {
  const { load } = page.record;
  if (!load) return [];
  const { findings, tables, caveats } = loadFacts(load, page);
  const body = [
    ...(load.ceiling ? [ceilingFigure(load.ceiling, page)] : []),
    ...findings.map((finding) => el('p.lead', finding)),
    ...caveats.map((caveat) => el('p.notice', caveat)),
    ...(load.series.length > 0 ? [charts(load, page)] : []),
    ...tables.map(({ head, rows }) => el('.card.unbroken', figuresTable(head, rows))),
  ];
  return body.length > 0 ? [{ id: 'load', title: page.own(titles.load()), body }] : [];
}
