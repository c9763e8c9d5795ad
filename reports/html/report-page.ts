import { type ComponentChild, type ComponentChildren, h } from 'preact';
import type { Language } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { hasGrade } from '../coverage.js';
import { requirementOf } from '../failure-facts.js';
import type { RunRecord, Verdict } from '../record.js';
import { verdictNames } from '../texts.js';
import { Translator } from '../translator.js';
import { badge, el } from './elements.js';

type Place = 'case' | 'clause' | 'cause';

/** A translator that also knows the places of the page that shows it. */
export class ReportPage extends Translator {
  /** Where it is false, the page shows no points at all. */
  readonly isGraded: boolean;
  private readonly places: Readonly<Record<Place, readonly string[]>>;

  constructor(
    record: RunRecord,
    language: Language,
    readonly conversations: ReadonlyMap<string, string> = new Map(),
  ) {
    super(record, language);
    this.isGraded = hasGrade(record);
    this.places = {
      case: record.cases.map(({ id }) => id),
      clause: record.clauses.map(({ id }) => id),
      cause: record.grade.causes.map(({ clause }) => clause),
    };
  }

  /** Numbered, so that no text of the record becomes part of an address. */
  anchor(place: Place, id: string): string | undefined {
    const index = this.places[place].indexOf(id);
    return index < 0 ? undefined : `${place}-${index + 1}`;
  }

  /** What a case expects, or what a clause requires. */
  private titleOf(place: Place, id: string): string | undefined {
    const result = place === 'case' && this.record.cases.find((each) => each.id === id);
    return result ? this.recorded(result.expected) : requirementOf(id, this);
  }

  /** Words in the reader's language come first, and the id second. */
  named(place: Place, id: string): ComponentChild {
    return [el('span', this.titleOf(place, id)), ' ', idOf(id)];
  }

  link(place: Place, id: string): ComponentChild {
    const href = this.anchor(place, id);
    const title = this.titleOf(place, id) ?? plainText(id);
    return href ? [h('a', { href: `#${href}` }, title), ' ', idOf(id)] : this.named(place, id);
  }

  badge(verdict: Verdict): ComponentChild {
    return badge(verdict, this.own(verdictNames[verdict]()));
  }
}

/** Where another page finds a clause's evidence, knowing only its id. */
export function evidenceAnchor(clause: string): string {
  return `evidence-${clause.replace(/[^a-z\d.-]/gi, (sign) => `_${sign.charCodeAt(0)}_`)}`;
}

export function idOf(id: string): ComponentChild {
  return el('code.id', plainText(id));
}

/** Terms and what is said of each. A term with nothing to say is left out. */
export function facts(rows: readonly (readonly [string, ComponentChildren])[]): ComponentChild {
  return el(
    'dl',
    rows.map(([term, value]) => value && [el('dt', term), el('dd', value)]),
  );
}

export function folded(summary: ComponentChildren, ...body: ComponentChildren[]): ComponentChild {
  return el('details.more', el('summary', summary), body);
}

/** A section of the report. The list of contents is made from these. */
export interface Part {
  readonly id: string;
  readonly title: string;
  readonly body: readonly ComponentChildren[];
}
