import type { ComponentChild } from 'preact';
import type { Language } from '../../text/messages.js';
import { stepsOf } from '../exchange.js';
import type { TranscriptEntry } from '../record.js';
import {
  type TraceFinding,
  type TraceRecord,
  tellClauses,
  traceTexts,
  verdictOf,
  voiceOf,
} from '../trace.js';
import type { Voice } from '../translator.js';
import { badge, el, renderPage, section } from './elements.js';
import { REPORT_STYLES } from './report-styles.js';
import { transcriptTable } from './transcript.js';

/** A browser is slow with more. */
const MOST_ON_THE_PAGE = 3000;
const CHARACTERS = 2000;

function keyOf({ at, client, direction }: TranscriptEntry): string {
  return [at, client, direction].join();
}

function table(transcript: readonly TranscriptEntry[], flagged: Set<string>, voice: Voice): ComponentChild {
  const evidence = transcript.flatMap((entry, index) => (flagged.has(keyOf(entry)) ? [index] : []));
  return transcriptTable(stepsOf({ transcript, evidence }, voice, 'whole'), 0, CHARACTERS, voice);
}

function card(finding: TraceFinding, voice: Voice): ComponentChild {
  const { name, musts } = tellClauses(finding, voice);
  const message = voice.own(finding.message);
  const times =
    finding.times > 1 && badge(name ? 'fail' : 'warn', voice.own(traceTexts.times({ count: finding.times })));
  return el(
    name ? '.card.cause' : '.card',
    name ? [el('h3', el('code', name), ' ', times), el('p', message)] : el('p', message, ' ', times),
    musts.map((must) => el('p.soft', must)),
    finding.transcript.length > 0 && table(finding.transcript, new Set(), voice),
  );
}

export function renderTraceHtml(record: TraceRecord, language: Language): string {
  const voice = voiceOf(language);
  const { game, target, findings } = record;
  const title = voice.own(traceTexts.title({ game, target }));
  const shown = record.transcript.slice(-MOST_ON_THE_PAGE);
  const count = record.dropped + record.transcript.length - shown.length;
  const flagged = findings.flatMap(({ clauses, transcript }) => (clauses.length > 0 ? transcript : []));
  const cards = findings.map((finding) => card(finding, voice));
  return renderPage(
    { title, language, styles: REPORT_STYLES },
    el('header', el('h1', title)),
    el('.card', el('p.grade.none', voice.own(verdictOf(record)))),
    cards.length > 0 && section('findings', voice.own(traceTexts.findings()), cards),
    shown.length > 0 &&
      section(
        'session',
        voice.own(traceTexts.session()),
        count > 0 && el('p.notice', voice.own(traceTexts.dropped({ count }))),
        el('.card', table(shown, new Set(flagged.map(keyOf)), voice)),
      ),
  );
}
