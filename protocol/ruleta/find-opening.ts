import { HOLE, Panel, type PanelMatch } from './panel.js';

export const HOLE_SYMBOLS: readonly string[] = [...'-_*#·•■□▢⬜–—?'];
const FEWEST_HOLES = 4;
const MARKS = `,.;:!?¡¿'"«»“”()\\[\\]`;
const WRAPPERS: readonly string[] = ['""', "''", '«»', '“”', '()', '[]'];

export interface Opening extends PanelMatch {
  /** Its words have the uneven lengths of a phrase. Otherwise it could be a ruler. */
  readonly unmistakable: boolean;
  /** What stands before it in its line. */
  readonly label: string;
}

interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Finds the panel of a game that has just begun, whatever stands around it in the line. */
export function findOpening(
  line: string,
  symbols: readonly string[] = HOLE_SYMBOLS,
  separatorAfter: (label: string) => string | undefined = () => undefined,
): Opening | undefined {
  const found = symbols
    .filter((hole) => line.includes(hole) && line.split(hole).length > FEWEST_HOLES)
    .flatMap((hole) =>
      runsOf(line, hole).flatMap(
        (run) => toOpening(line, withoutSeparators(line, run, separatorAfter), hole) ?? [],
      ),
    );
  return bestOpening(found);
}

export function bestOpening<T extends Opening>(openings: readonly T[]): T | undefined {
  const rank = (opening: T): number => (opening.unmistakable ? 1000 : 0) + opening.panel.holes;
  return openings.toSorted((a, b) => rank(b) - rank(a))[0];
}

/** No proverb ends in a word of one letter, so a dash between a panel and more text is no hole. Before a panel it may be. */
function withoutSeparators(
  line: string,
  run: readonly Token[],
  separatorAfter: (label: string) => string | undefined,
): readonly Token[] {
  const [first, last] = [run[0], run.at(-1)];
  if (!first || !last) return run;
  const leads = first.text === separatorAfter(line.slice(0, first.start));
  const trails = last.text === '-' && /^ +[\p{L}\d¡¿]/u.test(line.slice(last.end));
  return run.slice(leads ? 1 : 0, trails ? -1 : undefined);
}

/** Stretches of neighbouring tokens that could each be a word of a panel. */
function runsOf(line: string, hole: string): Token[][] {
  const runs: Token[][] = [[]];
  const tokens = tokensOf(line, hole);
  for (const [at, token] of tokens.entries()) {
    const isInnerNumber = /^\d+[,;]?$/.test(token.text) && !!tokens[at + 1]?.text.startsWith(hole + hole);
    if (isInnerNumber || couldBeWord(token.text, hole)) {
      runs.at(-1)?.push(token);
      continue;
    }
    const { closing, opening } = edgesOf(token, hole);
    if (closing) runs.at(-1)?.push(closing);
    runs.push(opening ? [opening] : []);
  }
  return runs;
}

/** The end of a panel or its start, where some decoration is stuck to it, as in `panel="-----` or `---║`. */
function edgesOf({ text, start, end }: Token, hole: string): { closing?: Token; opening?: Token } {
  const h = escaped(hole);
  const cell = `[${h}ñáéíóúüÑÁÉÍÓÚÜ]`;
  const closing = new RegExp(`^${cell}*${h}${cell}+[.,!?]?(?![>\\p{L}\\d${h}])`, 'u').exec(text)?.[0];
  const opening = new RegExp(`(?<![<\\p{L}\\d${h}])[¿¡]?${cell}*${h}${cell}*[,;:]?$`, 'u').exec(text)?.[0];
  return {
    ...(closing && { closing: { text: closing, start, end: start + closing.length } }),
    ...(opening && { opening: { text: opening, start: end - opening.length, end } }),
  };
}

function escaped(hole: string): string {
  return `\\u{${hole.codePointAt(0)?.toString(16)}}`;
}

/** Splits at spaces, and where a label or the next message is stuck to the holes. */
function tokensOf(line: string, hole: string): Token[] {
  const h = escaped(hole);
  // Letters with holes on their other side too are the panel's own.
  const word = `(?<![${h}\\p{L}])(?:\\p{L}*[A-Za-z]\\p{L}*[A-Za-z]\\p{L}*|\\p{L}*\\d+)`;
  const afterLabel = `(?<=[\\p{L}\\d]{2}[.:!?=>)]+|${word}|[=>|])(?=[¿¡]?${h})`;
  const beforeText = `(?<=${h}[.,!?]?)(?!Err|ERR|Ok|OK)(?=[¡¿]?\\p{L}*[A-Za-z]\\p{L}*[A-Za-z]\\p{L}*(?![${h}\\p{L}])|[A-Z][a-z]{2}|[A-Z]{3}|[+|<]|-(?:Err|ERR|Ok|OK))`;
  const tokens: Token[] = [];
  let start = 0;
  for (const text of line.split(new RegExp(`(\\s)|${afterLabel}|${beforeText}`, 'u'))) {
    if (!text) continue;
    if (text.trim()) tokens.push({ text, start, end: start + text.length });
    start += text.length;
  }
  return tokens;
}

/** Holes, marks and accented letters; a few plain letters too, where the server fails to hide them. */
function couldBeWord(token: string, hole: string): boolean {
  if (/^[-–](?:[upUP]$|Err|ERR|Ok|OK)/.test(token)) return false;
  const holes = token.split(hole).length - 1;
  const rest = token.replaceAll(hole, '').replace(new RegExp(`[${MARKS}]`, 'g'), '');
  if (holes === 0) return /^(?:[AEOY/|\p{L}])?$/u.test(rest) && !/[a-zB-DF-NP-XZ]/.test(rest);
  return /^[\p{L}\ufffd]*$/u.test(rest) && rest.replace(/[^A-Za-z]/g, '').length <= holes;
}

function toOpening(line: string, run: readonly Token[], hole: string): Opening | undefined {
  const isEdge = (token: Token): boolean => token.text.includes(hole) || /[\p{L}¿¡]/u.test(token.text);
  const first = run.find(isEdge);
  // No phrase ends in a comma or a semicolon, so one that stands apart there is a separator.
  const last = run.findLast((token) => token.text.includes(hole) || /^[.!?]+$/.test(token.text));
  if (!first || !last || last.end <= first.start) return undefined;

  const shown = unwrap(line.slice(first.start, last.end));
  const from = shown.indexOf(hole);
  const to = shown.lastIndexOf(hole) + hole.length;
  const cells = [...shown.slice(from, to)].map((cell) => (cell === hole ? HOLE : cell));
  const core = cells.join('');
  const spaced = !core.includes(HOLE + HOLE) && / {2}| [/|] /.test(core);
  const panel = new Panel(cells, {
    hole,
    spaced,
    lead: shown.slice(0, from),
    tail: shown.slice(to),
    blank: cells,
  });
  const isRuled = !spaced && /[/|]/.test(core) && !/^[^ /|]+(?: \/ [^ /|]+)+$/.test(core);
  if (panel.holes < FEWEST_HOLES || isRuled) return undefined;

  const lengths = panel.text.split(/ +/).map((word) => word.length);
  return {
    panel,
    start: first.start,
    end: last.end,
    label: line.slice(0, first.start),
    unmistakable: new Set(lengths).size > 1,
  };
}

function unwrap(shown: string): string {
  const wrapper = WRAPPERS.find(([open = '']) => shown.startsWith(open));
  const inner = wrapper ? shown.slice(1) : shown;
  const close = wrapper ? inner.lastIndexOf(wrapper.slice(1)) : -1;
  if (close >= 0) return close >= inner.length - 2 ? inner.slice(0, close) : shown;
  return inner.replace(/^['"]|['"\])]\.?$/g, '');
}
