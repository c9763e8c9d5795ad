// Moves that take a match where a case wants it. They use only what the server has shown.
import { randomInt } from 'node:crypto';
import { InARow } from './model/in-a-row.js';
import type { Match } from './model/match.js';
import { Memory } from './model/memory.js';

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

/** It keeps the match going, and passes the turn if it can. */
export function idleMove(match: Match): string {
  if (match instanceof Memory) return tileFor(match, 'miss');
  const legal = match instanceof InARow ? match.legal.filter((move) => !match.wins(move)) : match.legal;
  const scatter = match.view().join().replace(/\D/g, '').length + (match.turn[0] ?? 0);
  return legal[(3 * scatter + 1) % legal.length] ?? match.legal[0] ?? '';
}

export function hastyMove(match: Match): string {
  if (match instanceof Memory) return tileFor(match, 'pair');
  const { legal, turn } = match;
  if (!(match instanceof InARow)) return legal[0] ?? '';
  return legal.find((move) => match.wins(move)) ?? legal.at(turn[0] === 0 ? 0 : -1) ?? '';
}
