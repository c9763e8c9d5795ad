// What a teacher gives the class, apart from its language and its format.

import { decode } from '../../protocol/encoding.js';
import type { WireEvent } from '../../protocol/transcript.js';
import { formatNumber } from '../../text/locale.js';
import { defineTexts, type Language, type Message, type Param, say } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { hexadecimal } from '../exchange.js';

/** `code` is typed or sent just as it is. A number is aligned as one. */
export type Cell = Param | { readonly code: Param };

export interface Conversation {
  readonly title: Message;
  readonly events: readonly Omit<WireEvent, 'at'>[];
}

export type Block =
  | { readonly heading: Message }
  | { readonly paragraph: Message }
  | { readonly list: readonly Param[] }
  | { readonly head: readonly Message[]; readonly rows: readonly (readonly Cell[])[] }
  | { readonly conversation: Conversation };

export interface Section {
  readonly title: Message;
  readonly blocks: readonly Block[];
}

export interface Handout {
  readonly title: Message;
  readonly introduction: Message;
  readonly sections: readonly Section[];
}

export interface SpokenLine {
  readonly text: string;
  readonly isSent: boolean;
}

const texts = defineTexts('handout.document', {
  closed: { en: '(the server closes the connection)', es: '(el servidor cierra la conexión)' },
  left: { en: '(closes its connection)', es: '(cierra su conexión)' },
});

/** One line that cannot drive a terminal. The renderer still has to escape it for its medium. */
export function worded(cell: Cell, language: Language): string {
  if (typeof cell === 'number') return formatNumber(cell, language);
  if (typeof cell === 'string') return plainText(cell);
  return 'code' in cell ? worded(cell.code, language) : plainText(say(cell, language));
}

export function isCode(cell: Cell): boolean {
  return typeof cell === 'object' && 'code' in cell;
}

type Events = Conversation['events'];

function textOf(events: Events, language: Language): string[] {
  if (events.some(({ gloss }) => gloss))
    return events.map(
      ({ bytes, gloss }) => `${hexadecimal(bytes)}${gloss ? `  (${worded(gloss, language)})` : ''}`,
    );
  const bytes = Buffer.concat(events.map((event) => event.bytes));
  const rows = bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
  return rows.map((row) => plainText(decode(Buffer.from(row.replace(/\r?\n$/, ''), 'latin1'))));
}

/** What each client got between two commands. Those who got the same share a line. */
function heardIn(events: Events, language: Language): [who: string, text: string][] {
  const hearers = new Map<string, string[]>();
  for (const client of new Set(events.map((event) => event.client))) {
    const own = events.filter((event) => event.client === client);
    const received = own.filter(({ direction }) => direction === 'received');
    const closing = own.length > received.length ? [worded(texts.closed(), language)] : [];
    const heard = [...textOf(received, language), ...closing].join('\n');
    hearers.set(heard, [...(hearers.get(heard) ?? []), client]);
  }
  return [...hearers].flatMap(([heard, clients]) =>
    heard.split('\n').map((text): [string, string] => [clients.toSorted().join(','), text]),
  );
}

/** `ana > …` for what a client sends and `ana < …` for what it receives, with the marks in one column. */
export function linesOf({ events }: Conversation, language: Language): SpokenLine[] {
  const lines: { who: string; text: string; isSent: boolean }[] = [];
  let heard: Events[number][] = [];
  const flush = (first?: string): void => {
    const ordered = heard.toSorted((a, b) => Number(b.client === first) - Number(a.client === first));
    lines.push(...heardIn(ordered, language).map(([who, text]) => ({ who, text, isSent: false })));
    heard = [];
  };
  let speaker: string | undefined;
  for (const event of events) {
    const { client: who, direction } = event;
    if (direction === 'received' || direction === 'closed' || direction === 'reset') heard.push(event);
    else if (direction !== 'opened' && direction !== 'silence') {
      flush(speaker);
      speaker = who;
      const said = direction === 'sent' ? textOf([event], language) : [worded(texts.left(), language)];
      lines.push(...said.map((text) => ({ who, text, isSent: true })));
    }
  }
  flush(speaker);
  const width = Math.max(...lines.map(({ who }) => who.length));
  return lines.map(({ who, text, isSent }) => ({
    text: `${who.padStart(width)} ${isSent ? '>' : '<'} ${text}`,
    isSent,
  }));
}
