import picocolors from 'picocolors';
import { stepsOf } from '../exchange.js';
import type { TranscriptEntry } from '../record.js';
import {
  brokenRules,
  type TraceFinding,
  type TraceRecord,
  tellClauses,
  traceTexts,
  verdictOf,
  voiceOf,
} from '../trace.js';
import type { Voice } from '../translator.js';
import { chop, type TerminalOptions, wrap } from './page.js';

const MARGIN = 21;
const NARROWEST = 30;
const MOST_LINES = 40;
const MOST_EVENTS_A_SECOND = 200;

/** Turns a session into lines as it goes. */
export class TraceScreen {
  private readonly voice: Voice;
  private readonly colours: ReturnType<typeof picocolors.createColors>;
  private readonly room: number;
  private second = { began: 0, events: 0 };

  constructor({ language, colour, width }: Omit<TerminalOptions, 'verbose'>) {
    this.voice = voiceOf(language);
    this.colours = picocolors.createColors(colour);
    this.room = Math.max(width - MARGIN - 3, NARROWEST);
  }

  /** A flood is counted and not shown, so that the screen does not slow the programs down. */
  event(entry: TranscriptEntry): string[] {
    const { cyan, dim, yellow } = this.colours;
    const gap = entry.at - this.second.began >= 1000 ? this.newSecond(entry.at) : [];
    if (++this.second.events > MOST_EVENTS_A_SECOND) return [];
    const shown = stepsOf({ evidence: [0], transcript: [entry] }, this.voice).flatMap((step) => {
      const rows = step.lines.flatMap((line) => chop(line, this.room));
      const lines = [
        ...rows.slice(0, MOST_LINES).map((row) => (step.direction === 'sent' ? cyan(row) : row)),
        ...(rows.length > MOST_LINES ? [dim('…')] : []),
        ...(step.remark ? [yellow(step.remark)] : []),
      ];
      const who = `${(entry.at / 1000).toFixed(3).padStart(9)}  ${entry.client} ${step.verb}`;
      // The bar marks every line of a program's text as such, whatever it says.
      return lines.map((line, at) => `${dim(`${(at ? '' : who).padEnd(MARGIN)} │`)} ${line}`);
    });
    return [...gap, ...shown];
  }

  /** With the rule itself only the first time. */
  finding(finding: TraceFinding): string[] {
    const { red, yellow, dim } = this.colours;
    const { name, musts } = tellClauses(finding, this.voice);
    const who = `${name ? '×' : '!'} ${finding.transcript[0]?.client ?? ''}`.trim();
    const said = wrap(`${name && `${name}: `}${this.voice.own(finding.message)}`, this.room);
    const rules = finding.times === 1 ? musts.flatMap((must) => wrap(must, this.room)) : [];
    const paint = name ? red : yellow;
    return [...said.map(paint), ...rules.map(dim)].map(
      (line, at) => paint((at ? '' : `${' '.repeat(9)}${who}`).padEnd(MARGIN + 3)) + line,
    );
  }

  summary(record: TraceRecord): string[] {
    const { bold, red } = this.colours;
    const width = this.room + MARGIN;
    const rules = brokenRules(record).flatMap((finding) => {
      const times =
        finding.times > 1 ? ` (${this.voice.own(traceTexts.times({ count: finding.times }))})` : '';
      const line = `${tellClauses(finding, this.voice).name}${times}: ${this.voice.own(finding.message)}`;
      return wrap(line, width).map((row, at) => (at ? '  ' : red('× ')) + row);
    });
    return [...this.newSecond(0), '', ...wrap(this.voice.own(verdictOf(record)), width).map(bold), ...rules];
  }

  private newSecond(began: number): string[] {
    const count = this.second.events - MOST_EVENTS_A_SECOND;
    this.second = { began, events: 0 };
    return count > 0 ? [this.colours.dim(this.voice.own(traceTexts.unshown({ count })))] : [];
  }
}
