// Moves that take a match where a case wants it. They use only what the server has shown.
import { randomInt } from 'node:crypto';
import { InARow } from './model/in-a-row.js';
import type { Match } from './model/match.js';
import { Memory } from './model/memory.js';
import { OwnMatch } from './model/own-match.js';

/** Of a user's own game, so many are looked into. */
const MOST_WEIGHED = 16;

/** The tile most likely to make a pair, or to miss. */
export function tileFor(memory: Memory, aim: 'pair' | 'miss'): string {
  const { legal, values, open } = memory;
  const known = legal.filter((tile) => values.has(tile));
  // At random, or a deck that was never shuffled would pair at every guess.
  const guesses = legal.filter((tile) => !values.has(tile));
  const unseen = guesses[randomInt(guesses.length || 1)];
  const twinOf = (tile: string): string | undefined =>
    known.find((other) => other !== tile && values.get(other) === values.get(tile));
  if (open === undefined)
    return (aim === 'pair' ? known.find(twinOf) : undefined) ?? unseen ?? legal[0] ?? '';
  const sure = aim === 'pair' ? twinOf(open) : known.find((tile) => values.get(tile) !== values.get(open));
  return sure ?? unseen ?? legal[0] ?? '';
}

/** Some legal moves, from the one that leaves least to play to the one that leaves most. */
function byLength(match: OwnMatch, seat: number): string[] {
  const legal = match.legalFor(seat);
  const stride = Math.ceil(legal.length / MOST_WEIGHED);
  const weighed = legal
    .filter((_, at) => at % stride === 0)
    .map((move) => ({ move, left: match.choicesAfter(move, seat) }));
  return weighed.toSorted((a, b) => a.left - b.left).map(({ move }) => move);
}

/** Moves that look like these, and may not be legal. */
export function nearMisses(legal: readonly string[]): { outside: string[]; miswritten: string[] } {
  const samples = [...new Set([...legal.slice(0, 1), ...legal.slice(-1)])];
  const renumbered = (change: (number: number) => number | string): string[] =>
    samples.flatMap((move) => {
      const words = move.split(' ');
      return words.flatMap((word, at) =>
        /^\d+$/.test(word) ? words.with(at, `${change(Number(word))}`).join(' ') : [],
      );
    });
  const unlisted = (moves: readonly string[]): string[] =>
    [...new Set(moves)].filter((move) => !legal.includes(move));
  return {
    outside: unlisted([
      ...renumbered((n) => n + 1),
      ...renumbered((n) => n - 1),
      ...renumbered((n) => n + 2 ** 32),
      'nosuchmove',
    ]),
    miswritten: unlisted([
      ...samples.flatMap((move) => [`${move} 0`, `${move}x`, move.toUpperCase()]),
      ...renumbered((n) => `${n}.0`),
    ]),
  };
}

/** It keeps the match going, and passes the turn if it can. */
export function idleMove(match: Match, seat = match.turn[0] ?? 0): string {
  if (match instanceof OwnMatch) return byLength(match, seat).at(-1) ?? match.moves[0] ?? '';
  if (match instanceof Memory) return tileFor(match, 'miss');
  const legal = match instanceof InARow ? match.legal.filter((move) => !match.wins(move)) : match.legal;
  const scatter = match.view().join().replace(/\D/g, '').length + (match.turn[0] ?? 0);
  return legal[(3 * scatter + 1) % legal.length] ?? match.legal[0] ?? '';
}

export function hastyMove(match: Match, seat = match.turn[0] ?? 0): string {
  if (match instanceof OwnMatch) {
    // At random, or two moves might undo each other for ever.
    const [shortest = '', ...others] = byLength(match, seat);
    const isLast = shortest === '' || match.choicesAfter(shortest, seat) === 0;
    return isLast ? shortest : (others[randomInt(2 * others.length + 1)] ?? shortest);
  }
  if (match instanceof Memory) return tileFor(match, 'pair');
  const { legal, turn } = match;
  if (!(match instanceof InARow)) return legal[0] ?? '';
  return legal.find((move) => match.wins(move)) ?? legal.at(turn[0] === 0 ? 0 : -1) ?? '';
}
