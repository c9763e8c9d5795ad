// The symbols of a line protocol's scripts: what differs each time that one is played.
import type { Line, Player } from '../../kit/model.js';
import { loseTrack } from './fault.js';
import { byte, CLIENTS, expand, hasSeam, piecesOf } from './script.js';

export const LINE_SYMBOLS = /^(?:name[A-Z]|value[1-9]\d{0,3}|odd)$/;
/** Stands for nothing. It marks an odd line that would otherwise be put to the model. */
const ODD = '{odd}';
const WORD = /[\p{L}\d]+/gu;

/** The server only has to survive such a line. */
export function isOdd(text: string): boolean {
  const isPadded = piecesOf(text).some(({ kind }) => kind === 'fill');
  return (
    isPadded ||
    text.includes(ODD) ||
    hasSeam(text) ||
    /[\p{Cc}\p{Cs}]/u.test(expand(text, () => '').replaceAll('\t', ''))
  );
}

export function asOdd(text: string): string {
  return isOdd(text) ? text : ODD + text;
}

export class LineSymbols {
  /** Words that the server chose, such as a ticket's number. The latest comes first. */
  private readonly values: string[] = [];
  /** Words that a move had before the server had said them, and which are therefore the model's own. */
  private readonly literals = new Set<string>();

  constructor(private readonly players: readonly Player[]) {}

  /** A command, in the notation of scripts. */
  write(command: string): string {
    const escaped = command.replace(/[{\\]/g, (mark) => byte(mark.charCodeAt(0)));
    const named = this.players.reduce(
      (text, { name, number }) => text.replaceAll(name, `{name${CLIENTS[number]}}`),
      escaped,
    );
    return named.replace(/\{name[A-Z]\}|\\x..|[\p{L}\d]+/gu, (word) => {
      const at = this.literals.has(word) ? -1 : this.values.indexOf(word);
      if (at < 0) this.literals.add(word);
      return at < 0 ? word : `{value${at + 1}}`;
    });
  }

  /** A script that names what is not there has lost a step that it needs. */
  read(symbol: string): string {
    if (`{${symbol}}` === ODD) return '';
    if (symbol.startsWith('name'))
      return this.players[CLIENTS.indexOf(symbol.slice(-1))]?.name ?? loseTrack();
    return this.values[Number(symbol.slice('value'.length)) - 1] ?? loseTrack();
  }

  /** The words that only a pattern allowed, and that it does not spell out, are the server's choice. */
  learnFrom(reply: readonly string[], expected: Line | readonly Line[]): void {
    for (const [at, pattern] of [expected].flat().entries()) {
      if (typeof pattern === 'string') continue;
      const spelt: readonly string[] =
        pattern.source.replace(/\\.|\{[\d,]+\}|\[.*?\]/g, ' ').match(WORD) ?? [];
      const chosen = (reply[at]?.match(WORD) ?? []).filter((word) => !spelt.includes(word));
      for (const word of chosen) this.values.unshift(word);
    }
  }
}
