// What marks a server out on the wire: its faults, and the words that it chose.
import { decode } from '../../../protocol/encoding.js';
import type { CaseResult, RunRecord } from '../../../reports/record.js';
import type { Trait } from '../../../reports/similarity/model.js';
import { LANGUAGES, say, type Text } from '../../../text/messages.js';
import { folded } from '../input/names.js';

const FEWEST_WORDS = 3;
const LONGEST_WORDING = 160;
/** A server that says more is echoing, or making it up. */
const MOST_WORDINGS = 300;
const LONGEST_READ = 50_000;
const GAP = '…';
const PREFIX = /^\W*(?:[o0]k|err(?:or)?)\b\W*/i;
const BETWEEN_SENTENCES = /[\p{Cc}|]+|(?<=[.:!?])\s+|(?=[+-](?:ok|err)\b)/iu;
/** A word with a hole in it, or letters spaced out. */
const OF_A_BOARD = /[_*]|-[-\p{L}]|\p{L}-|(?:^| )\S \S \S(?: |$)/u;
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
function sentencesOf(result: CaseResult, read: Set<string>): string[] {
  const isNew = (text: string): boolean => read.size < read.add(text).size;
  const pieces = repliesIn(result)
    .filter((reply) => isNew(reply.join()))
    .flatMap((reply) => reply.map(textOf).join('').slice(0, LONGEST_READ).split(BETWEEN_SENTENCES))
    .filter((piece) => piece.length <= LONGEST_WORDING && isNew(piece))
    .map((piece) => piece.replace(PREFIX, '').trim())
    .filter((piece) => !OF_A_BOARD.test(piece));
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

/** It goes by what was observed, so no policy or appeal changes it. */
export function traitsOf(record: RunRecord): Traits {
  const { cases, texts, learnt } = record;
  const sightings = new Map<string, Sighting>();
  const judged = cases.filter(({ observed }) => ['pass', 'warn', 'fail'].includes(observed.verdict));
  for (const { id, observed } of judged.filter(
    (each) => each.observed.verdict === 'fail' && !each.unrepeated,
  )) {
    const text = Object.fromEntries(
      LANGUAGES.map((each) => [each, say(observed.message, each, texts).slice(0, 2 * LONGEST_WORDING)]),
    ) as Text;
    sightings.set(`${id} ${observed.message.key}`, { trait: { kind: 'fault', id, text }, during: id });
  }

  const phrases = (learnt?.phrases ?? []).map(folded).filter(Boolean);
  const asked = folded(cases.map(({ expected }) => say(expected, 'es', texts)).join('\n'));
  const read = new Set<string>();
  const most = sightings.size + MOST_WORDINGS;
  for (const result of judged)
    for (const words of sentencesOf(result, read)) {
      if (sightings.size >= most) break;
      const key = folded(words);
      const isGiven =
        asked.includes(key) || phrases.some((phrase) => key.includes(phrase) || phrase.includes(key));
      if (!isGiven && key.split(' ').length >= FEWEST_WORDS && !sightings.has(key))
        // A copy of the text: a slice would keep all of its transcript in memory.
        sightings.set(Buffer.from(key).toString(), {
          trait: { kind: 'wording', words: Buffer.from(words).toString() },
          during: result.id,
        });
    }
  return { sightings, reached: new Set(judged.map(({ id }) => id)) };
}
