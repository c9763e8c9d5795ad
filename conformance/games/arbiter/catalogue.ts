import type { ArbiterCase } from './bench.js';
import { capacityFifty } from './cases/capacity.fifty.js';
import { chatPeers } from './cases/chat.peers.js';
import { commandCases } from './cases/command.js';
import { concurrencyCases } from './cases/concurrency.js';
import { connectionCases } from './cases/connection.js';
import { elsewhereCases } from './cases/elsewhere.js';
import { gameAgain } from './cases/game.again.js';
import { gameBoard } from './cases/game.board.js';
import { gameDraw } from './cases/game.draw.js';
import { gameResult } from './cases/game.result.js';
import { gameScore } from './cases/game.score.js';
import { gameWin } from './cases/game.win.js';
import { lineCases } from './cases/line.js';
import { lobbyCases } from './cases/lobby.js';
import { matchClock } from './cases/match.clock.js';
import { matchDisconnect } from './cases/match.disconnect.js';
import { matchFull } from './cases/match.full.js';
import { matchLeave } from './cases/match.leave.js';
import { matchStart } from './cases/match.start.js';
import { memoryCases } from './cases/memory.js';
import { moveLegal } from './cases/move.legal.js';
import { moveList } from './cases/move.list.js';
import { moveRelay } from './cases/move.relay.js';
import { moveTurn } from './cases/move.turn.js';
import { ownGameCases } from './cases/own-game.js';
import { replyCases } from './cases/reply.js';
import { rpsCases } from './cases/rps.js';
import { secretMove } from './cases/secret.move.js';
import { secretShuffle } from './cases/secret.shuffle.js';
import { secretTiles } from './cases/secret.tiles.js';
import { serverSurvives } from './cases/server.survives.js';
import { tableCreate } from './cases/table.create.js';
import { tableJoin } from './cases/table.join.js';
import { tableLeave } from './cases/table.leave.js';
import { tableMarks } from './cases/table.marks.js';
import { tableOptions } from './cases/table.options.js';
import { tablePlay } from './cases/table.play.js';
import { tableSync } from './cases/table.sync.js';
import { voteCases } from './cases/vote.js';
import type { Game } from './model/match.js';
import { isAmong } from './rubric.js';

/** Within a stage they run in this order, so that a case comes after those that it builds on. */
const CASES: readonly ArbiterCase[] = [
  capacityFifty,
  connectionCases,
  matchClock,
  voteCases,
  replyCases,
  commandCases,
  lobbyCases,
  tableCreate,
  tableOptions,
  tableMarks,
  tableJoin,
  matchStart,
  matchFull,
  tablePlay,
  tableSync,
  chatPeers,
  moveRelay,
  gameBoard,
  gameScore,
  moveTurn,
  moveLegal,
  moveList,
  gameAgain,
  lineCases,
  rpsCases,
  secretMove,
  gameWin,
  gameDraw,
  memoryCases,
  gameResult,
  ownGameCases,
  secretShuffle,
  secretTiles,
  tableLeave,
  matchLeave,
  matchDisconnect,
  concurrencyCases,
  serverSurvives,
].flat();

/** The cases that `--list` shows. */
export function listedCases(game: Game): ArbiterCase[] {
  return CASES.filter(({ games }) => isAmong(game, games));
}

export function casesFor(game: Game): ArbiterCase[] {
  const cases = listedCases(game);
  return [...cases, ...elsewhereCases(cases)];
}
