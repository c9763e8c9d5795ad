// What marks a server out on the wire: its faults, and the words that it chose.
import { decode } from '../../../protocol/encoding.js';
import type { CaseResult, RunRecord } from '../../../reports/record.js';
import type { Trait } from '../../../reports/similarity/model.js';
import { type Catalogue, type Language, say } from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';
import { folded } from '../input/names.js';

const FEWEST_WORDS = 3;
const LONGEST_WORDING = 160;
/** A server that says more is echoing, or making it up. */
const MOST_WORDINGS = 300;
const LONGEST_READ = 50_000;
const GAP = '…';
const PREFIX = /^\W*(?:[o0]k|err(?:or)?)\b\W*/i;
/** Also the tag and length that a Java object stream puts before a string. */
const BETWEEN_SENTENCES = /[tq]\0.|[\p{Cc}|]+|(?<=[.:!?])\s+|(?=[+-](?:ok|err)\b)/isu;
/** A word with a hole in it, or letters spaced out. */
const OF_A_BOARD = /[_*]|-[-\p{L}]|(?:^| )- |\p{L}-|(?:^| )\S \S \S(?: |$)/u;
/** What a command names. Its own words are in capitals, and short ones may be any sentence's. */
const ARGUMENT = /(?<= )\p{Ll}[\p{L}\d]{4,}/gu;

export interface Sighting {
  readonly trait: Trait;
  /** The case that first showed it. */
  readonly during: string;
}

export interface Traits {
  /** By a key that is the same for the same trait. */
  readonly sightings: ReadonlyMap<string, Sighting>;
  /** The cases that it got through to a verdict. */
  readonly reached: ReadonlySet<string>;
}

function textOf(base64: string): string {
  return decode(Buffer.from(base64, 'base64'));
}

/** A reply may come in pieces, and need not end its line: whatever else happens on its connection ends it. */
function repliesIn({ transcript }: CaseResult): string[][] {
  const replies: string[][] = [];
  const open = new Map<string, string[]>();
  for (const { client, direction, bytes, gloss } of transcript) {
    const pieces = open.get(client) ?? [];
    if (direction !== 'received' || gloss) open.delete(client);
    else {
      if (pieces.length === 0) replies.push(pieces);
      pieces.push(bytes);
      open.set(client, pieces);
    }
  }
  return replies;
}

/**
 * The sentences of a case, less all that depends on the run: names, numbers, boards and phrases.
 * Most replies are repeats, which `read` remembers.
 */
function sentencesOf(result: CaseResult, read: Set<string>, isGiven: (words: string) => boolean): string[] {
  const isNew = (text: string): boolean => read.size < read.add(text).size;
  const pieces = repliesIn(result)
    .filter((reply) => isNew(reply.join()))
    .flatMap((reply) => reply.map(textOf).join('').slice(0, LONGEST_READ).split(BETWEEN_SENTENCES))
    .filter((piece) => piece.length <= LONGEST_WORDING && isNew(piece))
    .map((piece) => piece.replace(PREFIX, '').trim())
    .filter((piece) => !OF_A_BOARD.test(piece) && !isGiven(folded(piece)));
  if (pieces.length === 0) return [];
  const sent = new Set(
    result.transcript.filter(({ direction }) => direction === 'sent').map(({ bytes }) => bytes),
  );
  const names = new Set([...sent].flatMap((bytes) => textOf(bytes).match(ARGUMENT) ?? []));
  return pieces
    .map((piece) =>
      piece.replace(/[\p{L}\d]+/gu, (word) => (names.has(word) || /\d/.test(word) ? GAP : word)),
    )
    .filter((words) => isNew(`${GAP}${words}`));
}

/** One for each clause and way of failing it, since one mistake fails many cases. */
function faultsIn(cases: readonly CaseResult[], texts: Catalogue): [string, Sighting][] {
  return cases
    .filter(({ observed, unrepeated }) => observed.verdict === 'fail' && !unrepeated)
    .map(({ id, clause, expected, observed: { message } }) => {
      const said = (language: Language): string =>
        [expected, message].map((each) => clipped(say(each, language, texts), LONGEST_WORDING)).join(' → ');
      const trait = { kind: 'fault', id, text: { en: said('en'), es: said('es') } } as const;
      return [`${clause} ${message.key}`, { trait, during: id }];
    });
}

/** Lower case, and without single letters, which are often a player's move. */
export function wordingKey(text: string): string {
  return folded(text)
    .replace(/(?<!\S)\S(?: |$)/g, '')
    .trim();
}

/** It goes by what was observed, so no policy or appeal changes it. */
export function traitsOf({ cases, texts, learnt }: RunRecord): Traits {
  const judged = cases.filter(({ observed }) => ['pass', 'warn', 'fail'].includes(observed.verdict));
  const sightings = new Map(faultsIn(judged, texts));
  const phrases = (learnt?.phrases ?? []).map(folded).filter(Boolean);
  const asked = folded(cases.map(({ expected }) => say(expected, 'es', texts)).join('\n'));
  const isGiven = (words: string): boolean =>
    asked.includes(words) || phrases.some((phrase) => words.includes(phrase) || phrase.includes(words));
  const read = new Set<string>();
  const most = sightings.size + MOST_WORDINGS;
  for (const result of judged)
    for (const sentence of sightings.size < most ? sentencesOf(result, read, isGiven) : []) {
      // A copy, since a slice would keep all of its reply in memory.
      const words = Buffer.from(sentence).toString();
      const key = wordingKey(words);
      if (key.split(' ').length >= FEWEST_WORDS && !sightings.has(key) && sightings.size < most)
        sightings.set(key, { trait: { kind: 'wording', words }, during: result.id });
    }
  return { sightings, reached: new Set(judged.map(({ id }) => id)) };
}
