import type { Cue } from './cues.js';
import { bestOpening, findOpening, type Opening } from './find-opening.js';
import { findPanels } from './find-panel.js';
import type { Panel, PanelMatch } from './panel.js';
import { type Prefix, splitAtPrefixes } from './prefix.js';
import { skeletonOf, type Vocabulary } from './vocabulary.js';

/** Past these a reply is noise, and reading more of it would only cost time. */
const MOST_CHARACTERS = 16_384;
const LONGEST_LINE = 2048;
/** Stands in a line for the panel that was taken out of it. */
const PANEL_MARK = '\ue000';
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const COLOURS_AND_CONTROLS = /\x1b\[[0-9;?]*[ -/]*[@-~]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ue000\ufeff]/g;

/** Many servers grew from a chat, which passes a message on under its sender's number or name. */
const SENDER = /^\s*[<[(]?(\w+)[>\])]?:\s*/;
/** A relay is told by at least so many characters, and one that stops in mid-word by the longer figure. */
const RELAYED_CHARACTERS = { whole: 4, cut: 50 };
const NOTICE: ReadonlySet<Cue> = new Set(['notice']);

/** An entry of a list of commands. What it says of waiting, losing or points is not about this move. */
const MENU_ENTRY =
  /^(?:(?:\d[.)-]+|\[\d\]) *[Pp]artida[-_ ]|(?:\d[.)-]+|\[\d\]|[-*•·]) *(?:REGIST|USUARIO|PASSWORD|PARTIDA|CONSONANTE|VOCAL|RESOLVER|SALIR))/;

/** One that has no line end, as in `ana> `, runs into the next reply. */
const PROMPT = /^[a-z0-9]+> (?=\S)/;

/** Where a message with no terminator runs into the next, as in "…tu turnoTurno de…". */
const RUN_TOGETHER = /(?<=\p{Ll}{3}[.!]?|\.\.|[)<\d])(?=¡?\p{Lu}\p{Ll})/u;

const BEFORE_UNSIGNED =
  /(?<=[^\s+])(?=(?:Ok|OK|Err|ERR)\. )|(?<=[^\s+\p{Lu}])(?=(?:Ok|OK|Err(?:or)?|ERR(?:OR)?)[.:]? )/gu;

/** The skeleton of a line that is only a prefix, so that a bare yes is not the same as a bare no. */
const SIGNS = { ok: '+', err: '-' } as const;

/** One message of a reply: a line, or the part of one from a prefix to the next. */
export interface Line {
  readonly prefix: Prefix | undefined;
  /** What follows the prefix, without the panel, and with the statement's words for an edition's own. */
  readonly text: string;
  /** The same, folded, with `@` for each of `names`. */
  readonly plain: string;
  readonly names: readonly string[];
  readonly skeleton: string;
  readonly cues: ReadonlySet<Cue>;
  /** The cues come from a dialect file. */
  readonly declared: boolean;
  readonly hasPanel: boolean;
}

export interface Reply {
  /** All that came, without colour codes. */
  readonly text: string;
  /** Without blank lines, rulers, notices and the echo of the command. */
  readonly lines: readonly Line[];
  readonly notices: readonly Line[];
  /** Panels of the game in progress, in order. */
  readonly panels: readonly Panel[];
  /** The panel of a new game. */
  readonly opening: Opening | undefined;
  /** The last of `lines` has no terminator. */
  readonly unfinished: boolean;
  /** In this edition, points need not be round numbers. */
  readonly hasOddPoints: boolean;
}

export const NO_REPLY: Reply = {
  text: '',
  lines: [],
  notices: [],
  panels: [],
  opening: undefined,
  unfinished: false,
  hasOddPoints: false,
};

export interface ReadingContext {
  readonly vocabulary: Vocabulary;
  /** The command that this answers, since some servers echo it. */
  readonly sent?: string | undefined;
  /** What any client has lately sent, since some servers relay it. */
  readonly commands?: readonly string[];
  /** All that is known of the game in progress. */
  readonly panel?: Panel | undefined;
  /** The hole symbols to look for, where the usual ones will not do. */
  readonly holes?: readonly string[] | undefined;
}

/** Where the prefix has no sign, nothing else parts two messages, and a dash before one is a panel's last hole. */
function apartFromUnsigned(text: string): string {
  return /^(?:Ok|OK|Err(?:or)?|ERR(?:OR)?)[.: ]/.test(text) ? text.replace(BEFORE_UNSIGNED, '\n') : text;
}

/** A pure function of the text, so it cannot matter how the bytes were split. */
export function readReply(received: string, context: ReadingContext): Reply {
  const text = received.slice(0, MOST_CHARACTERS).replace(COLOURS_AND_CONTROLS, '');
  const { glossary } = context.vocabulary;
  const rows = apartFromUnsigned(text)
    .split(/\r\n?|\n/)
    .map((row) => glossary.afterPrefixes(withoutEcho(row.slice(0, LONGEST_LINE), context.sent)));

  // Panels go first: one can look like a prefix (`-err-` is "perro") or hold any word of a cue.
  const matches = rows.map((row) => (context.panel ? findPanels(row, context.panel) : []));
  const candidates = rows.flatMap((row, index) => {
    const found = matches[index]?.length
      ? undefined
      : findOpening(row, context.holes, (label) => context.vocabulary.separatorAfter(label));
    return found ? [{ ...found, row: index }] : [];
  });
  const opening = bestOpening(candidates);
  if (opening?.unmistakable) matches[opening.row] = [opening];

  const byRow = rows.map((row, index) => {
    const lines = linesOf(glossary.inTheRest(markPanels(row, matches[index] ?? [])), context.vocabulary);
    return !lines[0]?.prefix && isRelay(row, context)
      ? lines.map((line) => ({ ...line, cues: NOTICE }))
      : lines;
  });
  const all = byRow.flat();
  const isBoilerplate = ({ skeleton, prefix }: Line): boolean =>
    !prefix && context.vocabulary.boilerplate.has(skeleton);
  // By itself, a menu is the answer.
  const saysMore = all.some((line) => !isBoilerplate(line) && !line.cues.has('notice'));
  const isNotice = (line: Line): boolean =>
    (line.cues.has('notice') || (saysMore && isBoilerplate(line))) && !line.hasPanel;
  const lines = all.filter((line) => !isNotice(line));
  return {
    text,
    lines,
    notices: all.filter(isNotice),
    panels: matches.flat().flatMap((match) => (match === opening ? [] : [match.panel])),
    opening,
    unfinished: lines.length > 0 && byRow.at(-1)?.at(-1) === lines.at(-1),
    hasOddPoints: context.vocabulary.hasOddPoints,
  };
}

function withoutEcho(row: string, sent: string | undefined): string {
  if (!sent?.trim()) return row;
  const rest = row.trimStart();
  if (!rest.startsWith(sent)) return row;
  const after = rest.slice(sent.length);
  return /^\s*(?:$|[-+–])/.test(after) ? after : row;
}

/** It is a client's command, or the start of one, with nothing of the server's own. */
function isRelay(row: string, { commands = [], vocabulary }: ReadingContext): boolean {
  const [label = '', sender = ''] = SENDER.exec(row) ?? [];
  const isSender = /^\d+$/.test(sender) || vocabulary.isName(sender);
  const text = row.slice(isSender ? label.length : 0).trim();
  const isStartOf = (command: string): boolean =>
    command.startsWith(text) &&
    ((command[text.length] ?? ' ') === ' ' || text.length >= RELAYED_CHARACTERS.cut);
  return text.length >= RELAYED_CHARACTERS.whole && commands.some(isStartOf);
}

function markPanels(row: string, matches: readonly PanelMatch[]): string {
  return matches.reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + PANEL_MARK + rest.slice(end),
    row,
  );
}

function linesOf(row: string, vocabulary: Vocabulary): Line[] {
  const messages = splitAtPrefixes(row).flatMap(({ prefix, text }) =>
    text.split(RUN_TOGETHER).map((part, at) => ({ prefix: at === 0 ? prefix : undefined, text: part })),
  );
  return messages.flatMap(({ prefix, text: marked }) => {
    const hasPanel = marked.includes(PANEL_MARK);
    const text = marked.replaceAll(PANEL_MARK, ' ').trim();
    if (!prefix && !hasPanel && !/[\p{L}\d]/u.test(text)) return [];
    const read = vocabulary.plain(text.replace(PROMPT, ''));
    const { names } = read;
    const plain = !prefix && names.length === 0 && MENU_ENTRY.test(text) ? '' : read.plain;
    const declared = vocabulary.declaredCues(`${prefix?.text ?? ''} ${text}`.trim());
    const cues = declared ?? vocabulary.guessedCues(plain);
    const skeleton = skeletonOf(plain) || (prefix && !hasPanel ? SIGNS[prefix.says] : '');
    return [{ prefix, text, plain, names, skeleton, cues, declared: !!declared, hasPanel }];
  });
}
