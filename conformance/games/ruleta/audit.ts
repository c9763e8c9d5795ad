// The bench's check on its own reading. It looks at the raw bytes, and shares nothing with the reader.
import { Answer } from '../../../protocol/ruleta/client/answer.js';
import type { Dialect } from '../../../protocol/ruleta/client/dialect.js';
import { keywordOf } from '../../../protocol/ruleta/client/dialect.js';
import { defineTexts, type Finished, type Message } from '../../kit/engine.js';
import type { WireEvent } from '../../kit/wire.js';
import { WITNESSES } from './subjects.js';

const LETTERS_OF_A_GAME = 2;
const REACH = 6;
const FEWEST_HOLES = 3;
/** A game that can be played earns more than this share of its cases. */
const LOW_SHARE = 0.1;

const texts = defineTexts('ruleta.audit', {
  misread: {
    en: 'The transcript shows letters being revealed, yet the bench could not follow that game. The fault is the bench’s. A dialect file may help: its hole, patterns or commands.',
    es: 'En la transcripción se descubren letras, pero el banco no ha sabido seguir esa partida. El fallo es del banco. Un archivo de dialecto puede ayudar: su hueco, sus patrones o sus comandos.',
  },
});

/** Some stretch of `after` is one of `before`, with this letter where a repeated mark stood. */
function reveals(before: string, after: string, letter: string): boolean {
  for (let at = after.indexOf(letter); at >= 0; at = after.indexOf(letter, at + 1)) {
    const stretch = after.slice(Math.max(0, at - REACH), at + REACH + 1);
    const marks = new Set(stretch.replace(/[\s\0]/g, '').replaceAll(letter, ''));
    for (const mark of marks) {
      if (stretch.split(mark).length > FEWEST_HOLES && before.includes(stretch.replaceAll(letter, mark)))
        return true;
    }
  }
  return false;
}

/** The events of a connection that asked for this game, where such connections were then shown the letters that they sent. */
function playIn(log: readonly WireEvent[], requests: readonly string[]): WireEvent[] | undefined {
  let shown = 0;
  for (const client of new Set(log.map((event) => event.client))) {
    const events = log.filter((event) => event.client === client);
    const exchanges: { sent: string; received: string }[] = [];
    for (const { direction, bytes } of events) {
      const text = bytes.toString().toLowerCase();
      const last = exchanges.at(-1);
      if (direction === 'sent') exchanges.push({ sent: text, received: '' });
      else if (last) last.received += text;
    }
    const start = exchanges.findIndex(({ sent }) => requests.some((request) => sent.includes(request)));
    const hits = exchanges.filter(({ sent, received }, at) => {
      const letter = / ([a-z])[\s\0]*$/.exec(sent)?.[1];
      const before = exchanges.slice(start, at).map((earlier) => earlier.received);
      return start >= 0 && letter && reveals(before.join('\n'), received, letter);
    });
    shown += hits.length;
    if (shown >= LETTERS_OF_A_GAME) return events;
  }
  return undefined;
}

/** Takes back the losses of a game that the bench found next to nothing of, where the bytes show it being played. */
export function audit(
  finished: readonly Finished[],
  { commands }: Dialect,
): { finished: readonly Finished[]; doubt?: Message } {
  const games = [
    { scope: 'solo.', requests: [commands.solo], keys: [WITNESSES.solo, WITNESSES['solo.consonant']] },
    {
      scope: 'group.',
      requests: [commands.group, commands.join],
      keys: [WITNESSES.queue, WITNESSES.table, WITNESSES['table.consonant']],
    },
  ];
  const verdictOf = ({ settled }: Finished): string | undefined => settled.conclusion?.verdict;
  let audited = finished;
  for (const { scope, requests, keys } of games) {
    const own = finished.filter(({ id }) => id.startsWith(scope));
    const missing = own.filter(
      ({ id, settled }) => keys.some((key) => key === id) && settled.conclusion?.lack,
    );
    const lost = own.filter((each) => verdictOf(each) === 'fail' || verdictOf(each) === 'blocked');
    if (missing.length === 0 && lost.length <= (1 - LOW_SHARE) * own.length) continue;
    // A spelling that was taken, and showed no panel, is in the evidence of the lack.
    const tried = missing.flatMap(({ settled }) => settled.conclusion?.evidence ?? []);
    const keywords = [
      ...requests,
      ...tried.map((each) => (each instanceof Answer ? each.sent : null)),
    ].flatMap((request) => (request ? [keywordOf(request).toLowerCase()] : []));
    const events = own.map(({ settled }) => playIn(settled.log, keywords)).find((found) => found);
    if (!events) continue;
    const conclusion = { verdict: 'inconclusive', message: texts.misread(), evidence: [{ events }] } as const;
    audited = audited.map((each) =>
      lost.includes(each) ? { ...each, settled: { ...each.settled, conclusion } } : each,
    );
  }
  return audited === finished ? { finished } : { finished: audited, doubt: texts.misread() };
}
