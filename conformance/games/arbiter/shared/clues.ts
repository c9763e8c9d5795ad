// Looks for a memory deck in what a server said before it showed it. Chance cannot meet these tests.
import type { Line } from '../../../../protocol/arbiter/lines.js';
import { upTo } from '../model/match.js';
import type { Said } from '../referee.js';

/** So many tiles told right, and none wrong, are no luck. */
const TILES_THAT_PROVE = 10;
/** Of 35 neighbours in a shuffled deck of 36, five are equal on average. */
export const TOO_MANY_NEIGHBOURS = 17;

interface Clue {
  readonly line: Line;
  readonly said: Said;
}

type Deck = ReadonlyMap<string, string>;

export function equalNeighbours(values: readonly (string | undefined)[], step = 1): number {
  return values.filter((value, at) => at >= step && value === values[at - step]).length;
}

/** The two are the same apart from their symbols. */
function samePattern(signs: readonly string[], values: readonly string[]): boolean {
  return (
    signs.length === values.length &&
    signs.every((sign, at) => signs.indexOf(sign) === values.indexOf(values[at] ?? ''))
  );
}

function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function shapeOf({ raw }: Line): string {
  return raw.replace(/\d+/g, '#').split(' ').slice(0, 3).join(' ');
}

/** The whole deck, by rows or by columns, in one line or in several of one kind. */
function wholeDeck(clues: readonly Clue[], deck: Deck, size: number): Clue | undefined {
  const order = (cell: (major: number, minor: number) => string): string[] =>
    upTo(size * size).map((at) => deck.get(cell(Math.floor(at / size), at % size)) ?? '');
  const layouts = [order((i, j) => `${i} ${j}`), order((j, i) => `${i} ${j}`)];
  const holdsDeck = (signs: readonly string[]): boolean =>
    layouts.some((values) => signs.some((_, at) => samePattern(signs.slice(at, at + values.length), values)));
  const seen = new Set<string>();
  return clues.find(({ line }, at) => {
    const block = clues.slice(at, at + size).map((each) => each.line.raw);
    if (seen.has(block.join())) return false;
    seen.add(block.join());
    const rows = block.map(tokensOf);
    const readings = [
      tokensOf(line.raw),
      [...tokensOf(line.raw).join('')],
      rows.flatMap((row) => row.slice(-size)),
      rows.flatMap((row) => [...row.join('')].slice(-size)),
    ];
    return readings.some(holdsDeck);
  });
}

/** One place in one kind of line that gives the value of the tile which the line, or its command, names. */
function tileByTile(
  clues: readonly Clue[],
  deck: Deck,
  wasSecret: (tile: string, said: Said) => boolean,
): Clue | undefined {
  const channels = new Map<string, Map<string, { sign: string; clue: Clue }>>();
  for (const clue of clues) {
    const tokens = tokensOf(clue.line.raw);
    const named = tokens.map((token, at) => ({ tile: `${token} ${tokens[at + 1]}`, at }));
    const asked = { tile: clue.said.line.replace('MOVE ', ''), at: -1 };
    for (const { tile, at } of [asked, ...named].filter(
      (each) => deck.has(each.tile) && wasSecret(each.tile, clue.said),
    )) {
      const places = at < 0 ? upTo(tokens.length) : [at - 1, at + 2, at + 3];
      for (const place of places) {
        const sign = tokens[place];
        const key = `${at < 0 ? tokens[0] : shapeOf(clue.line).split(' ')[1]} ${at < 0 ? place : `@${place - at}`}`;
        if (sign !== undefined) channels.set(key, (channels.get(key) ?? new Map()).set(tile, { sign, clue }));
      }
    }
  }
  for (const told of channels.values()) {
    const values = [...told.keys()].map((tile) => deck.get(tile) ?? '');
    const signs = [...told.values()].map(({ sign }) => sign);
    if (told.size >= TILES_THAT_PROVE && new Set(values).size > 2 && samePattern(signs, values))
      return [...told.values()][0]?.clue;
  }
  return undefined;
}

/** A kind of line that names a tile not yet seen, which always turns out to pair with the tile just opened. */
function twins(
  clues: readonly Clue[],
  deck: Deck,
  wasSecret: (tile: string, said: Said) => boolean,
): Clue | undefined {
  const channels = new Map<string, Map<Said, { isTwin: boolean; clue: Clue }>>();
  for (const clue of clues.filter(({ said }) => said.accepted && deck.has(said.line.replace('MOVE ', '')))) {
    const value = deck.get(clue.said.line.replace('MOVE ', ''));
    const tokens = tokensOf(clue.line.raw);
    for (const [at, token] of tokens.entries()) {
      const tile = `${token} ${tokens[at + 1]}`;
      const key = `${shapeOf(clue.line)} ${at}`;
      if (deck.has(tile) && wasSecret(tile, clue.said))
        channels.set(
          key,
          (channels.get(key) ?? new Map()).set(clue.said, { isTwin: deck.get(tile) === value, clue }),
        );
    }
  }
  const hints = [...channels.values()].map((told) => [...told.values()]);
  return hints.find((told) => told.length >= TILES_THAT_PROVE && told.every(({ isTwin }) => isTwin))?.[0]
    ?.clue;
}

/** `history` is that of a match in which every tile has been opened. */
export function leakIn(history: readonly Said[], deck: Deck, size: number): Clue | undefined {
  const openedAt = (tile: string): number =>
    history.findIndex(({ line, accepted }) => accepted && line === `MOVE ${tile}`);
  const steps = new Map([...deck.keys()].map((tile) => [tile, openedAt(tile)]));
  const wasSecret = (tile: string, said: Said): boolean => history.indexOf(said) < (steps.get(tile) ?? 0);
  const clues = history
    .slice(0, Math.max(...steps.values()))
    .flatMap((said) => [...said.heard.values()].flat().map((line) => ({ line, said })))
    // The referee has seen to the lines that hold no more than the rules give.
    .filter(
      ({ line: { raw } }) =>
        !/^\* (?:VIEW row \d(?: [-?\d])+|MAY \d \d|MOVED \d+ \d \d|(?:SCORES|TURN)(?: \d+){1,3})$/.test(raw),
    );
  return wholeDeck(clues, deck, size) ?? tileByTile(clues, deck, wasSecret) ?? twins(clues, deck, wasSecret);
}
