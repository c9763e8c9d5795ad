import { keywordOf, openingOf, STATEMENT_COMMANDS } from './client/dialect.js';
import { cuesOf, refusesFirmly } from './cues.js';
import { type Figures, TEXT_IDS, type TextId } from './figures.js';
import { coreOf, fixedText, garbled, isTelling, literally, STATEMENT_TEXTS } from './fixed-texts.js';
import { fold } from './letters.js';

const PREFIX = '(?:\\+ ?[o0]k|[-–—?] ?err(?:or)?)[.:!,]?\\s{0,4}';
const OPENS_THE_ROW = '(?<=^\\s{0,4}(?:\\[?(?:ok|err|error)[\\]+.:!-]? )?)';
const UNDER_ERR = /err(?:or)?[.:!,]?\s*$/i;
const LETS_IN: readonly TextId[] = ['greeting', 'known-user', 'right-password'];
const WORD_STARTS = '(?<![\\p{L}\\d])';
/** With no terminator, the next sentence may be stuck to it. */
const GOES_ON = /^(?:\p{Ll}|\d)/u;
/** After a short text, more words make it another sentence, as in "Puntos de ana". A panel's words have holes. */
const MAKES_A_SENTENCE = /^:? +(?:[\p{L}\d]+(?:[ :.,]+|$))+$/u;

interface Entry {
  readonly id: TextId;
  readonly text: string;
  readonly whole: RegExp;
}

function anyOf(patterns: readonly string[], before: string): RegExp | undefined {
  return patterns.length > 0 ? new RegExp(`${before}(?:${patterns.join('|')})`, 'giu') : undefined;
}

function patternOf(text: string, spelling: (text: string) => string): string {
  return `[¡¿]*${spelling(coreOf(text)).replaceAll(' ', '\\s+')}`;
}

/**
 * Puts the statement's words in the place of an edition's own, before a reply is read.
 * So a teacher's text means what its id says, whatever its words would suggest.
 */
export class Glossary {
  private readonly entries: readonly Entry[];
  private readonly prefixed: RegExp | undefined;
  private readonly elsewhere: readonly (RegExp | undefined)[];
  private readonly moves: readonly (readonly [RegExp, string])[];

  constructor(figures: Pick<Figures, 'commands' | 'texts'>) {
    // The statement's own are listed too, since one of them may hold a shorter one of the teacher's.
    const longestFirst = (figures.texts ? TEXT_IDS : [])
      .map((id) => ({ id, text: fixedText(figures, id) }))
      .sort((one, other) => coreOf(other.text).length - coreOf(one.text).length);
    this.entries = [literally, garbled].flatMap((spelling) =>
      longestFirst.map((entry) => ({
        ...entry,
        whole: new RegExp(`^${patternOf(entry.text, spelling)}$`, 'iu'),
      })),
    );
    const all = longestFirst.map(({ text }) => patternOf(text, garbled));
    const telling = longestFirst
      .filter(({ text }) => isTelling(text))
      .map(({ text }) => patternOf(text, garbled));
    this.prefixed = anyOf(all, `(?<=${PREFIX})`);
    this.elsewhere = [anyOf(all, OPENS_THE_ROW), anyOf(telling, `(?<!${PREFIX})${WORD_STARTS}`)];

    this.moves = (['consonant', 'vowel', 'solve'] as const).flatMap((name) => {
      const own = figures.commands?.[name];
      if (own === undefined) return [];
      const opening = literally(openingOf(own));
      const move = name === 'solve' ? `(?<=\\S )${opening}` : `${WORD_STARTS}${opening}(?=\\p{L}(?!\\p{L}))`;
      return [[new RegExp(move, 'gu'), `${keywordOf(STATEMENT_COMMANDS[name])} `] as const];
    });
  }

  /** The texts that follow a prefix. They go before the panels are looked for, since a text may look like one. */
  afterPrefixes(row: string): string {
    return this.translated(row, this.prefixed);
  }

  /** Any other text, and the moves that are relayed. They go after the panels, since a proverb may hold them. */
  inTheRest(row: string): string {
    const said = this.elsewhere.reduce<string>((text, pattern) => this.translated(text, pattern), row);
    return this.moves.reduce((text, [move, keyword]) => text.replace(move, keyword), said);
  }

  private translated(row: string, pattern: RegExp | undefined): string {
    if (!pattern) return row;
    return row.replace(pattern, (found: string, at: number) => {
      const entry = this.entries.find(({ whole }) => whole.test(found));
      if (!entry || entry.text === STATEMENT_TEXTS[entry.id]) return found;
      // A text such as "El usuario ya existe" may accept a login, and the same words refuse a registration.
      if (UNDER_ERR.test(row.slice(0, at)) && LETS_IN.includes(entry.id) && refusesFirmly(fold(found)))
        return found;
      const rest = row.slice(at + found.length);
      const isWordCut = /[\p{L}\d]$/u.test(found) && GOES_ON.test(rest);
      if (isWordCut || (!isTelling(entry.text) && MAKES_A_SENTENCE.test(rest.trimEnd()))) return found;
      return STATEMENT_TEXTS[entry.id] + (entry.id === 'won' && namesAWinner(found) ? `, ${found}` : '');
    });
  }
}

/** A table's winner may be told so in the very words that an edition has for a right phrase. */
function namesAWinner(text: string): boolean {
  const cues = cuesOf(fold(text));
  return (
    cues.has('winner') && !/\d/.test(text) && [...cues].every((cue) => cue === 'winner' || cue === 'won')
  );
}
