import type { ArbiterCase } from './bench.js';
import { commandCases } from './cases/commands.js';
import { concurrencyCases } from './cases/concurrency.js';
import { connectionCases } from './cases/connection.js';
import { elsewhereCases } from './cases/elsewhere.js';
import { inARowCases } from './cases/in-a-row.js';
import { clockCases, leavingCases } from './cases/leaving.js';
import { lineCases } from './cases/lines.js';
import { lobbyCases } from './cases/lobby.js';
import { memoryCases } from './cases/memory.js';
import { moveCases } from './cases/moves.js';
import { rpsCases } from './cases/rps.js';
import { seatingCases } from './cases/seating.js';
import { survivalCases } from './cases/survives.js';
import { tableCases } from './cases/tables.js';
import { voteCases } from './cases/votes.js';
import type { GameName } from './rubric.js';

/** Within a stage they run in this order, so that a case comes after those that it builds on. */
const CASES: readonly ArbiterCase[] = [
  ...connectionCases,
  ...clockCases,
  ...voteCases,
  ...commandCases,
  ...lobbyCases,
  ...seatingCases,
  ...tableCases,
  ...moveCases,
  ...lineCases,
  ...rpsCases,
  ...inARowCases,
  ...memoryCases,
  ...leavingCases,
  ...concurrencyCases,
  ...survivalCases,
];

/** The cases that `--list` shows. */
export function listedCases(game: GameName): ArbiterCase[] {
  return CASES.filter(({ games }) => games?.includes(game) ?? true);
}

export function casesFor(game: GameName): ArbiterCase[] {
  const cases = listedCases(game);
  return [...cases, ...elsewhereCases(cases)];
}
