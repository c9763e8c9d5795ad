import type { Figures } from '../../../protocol/ruleta/figures.js';
import type { RuletaCase } from './bench.js';
import { capacityCeiling } from './cases/capacity.ceiling.js';
import { capacityFifty } from './cases/capacity.fifty.js';
import { capacityRelease } from './cases/capacity.release.js';
import { commandMalformed } from './cases/command.malformed.js';
import { commandSpelling } from './cases/command.spelling.js';
import { commandUnknown } from './cases/command.unknown.js';
import { concurrencyIndependent } from './cases/concurrency.independent.js';
import { concurrencyIsolation } from './cases/concurrency.isolation.js';
import { concurrencyMatchmaking } from './cases/concurrency.matchmaking.js';
import { concurrencyRegisterRace } from './cases/concurrency.register-race.js';
import { concurrencyTurnLock } from './cases/concurrency.turn-lock.js';
import { connectionGreeting } from './cases/connection.greeting.js';
import { connectionPort } from './cases/connection.port.js';
import { fuzzedCases } from './cases/fuzzed.js';
import { groupBroadcast } from './cases/group.broadcast.js';
import { groupConsonantPoints } from './cases/group.consonant-points.js';
import { groupKeepTurn } from './cases/group.keep-turn.js';
import { groupLastPlayer } from './cases/group.last-player.js';
import { groupLeave } from './cases/group.leave.js';
import { groupLeaveQueue } from './cases/group.leave-queue.js';
import { groupPassTurn } from './cases/group.pass-turn.js';
import { groupSolve } from './cases/group.solve.js';
import { groupSolveWrong } from './cases/group.solve-wrong.js';
import { groupStart } from './cases/group.start.js';
import { groupTurn } from './cases/group.turn.js';
import { groupVowelCost } from './cases/group.vowel-cost.js';
import { groupVowelFunds } from './cases/group.vowel-funds.js';
import { groupWait } from './cases/group.wait.js';
import { loginOrder } from './cases/login.order.js';
import { loginPassword } from './cases/login.password.js';
import { loginRequired } from './cases/login.required.js';
import { loginUser } from './cases/login.user.js';
import { messageLimit } from './cases/message.limit.js';
import { messageOverflow } from './cases/message.overflow.js';
import { quitAnytime } from './cases/quit.anytime.js';
import { registerDuplicate } from './cases/register.duplicate.js';
import { registerNew } from './cases/register.new.js';
import { replyPrefix } from './cases/reply.prefix.js';
import { replyWording } from './cases/reply.wording.js';
import { serverSurvives } from './cases/server.survives.js';
import { soloHit } from './cases/solo.hit.js';
import { soloInvalidLetter } from './cases/solo.invalid-letter.js';
import { soloMiss } from './cases/solo.miss.js';
import { soloNoGame } from './cases/solo.no-game.js';
import { soloPunctuation } from './cases/solo.punctuation.js';
import { soloReplay } from './cases/solo.replay.js';
import { soloScoreCases } from './cases/solo.score.js';
import { soloSolve } from './cases/solo.solve.js';
import { soloSolveCase } from './cases/solo.solve-case.js';
import { soloSolveWrong } from './cases/solo.solve-wrong.js';
import { soloStart } from './cases/solo.start.js';
import { soloStats } from './cases/solo.stats.js';
import { finalCases } from './cases/whole-run.js';

/** Every case. Within a stage the gentler come first, for a server that cannot be restarted. */
export function casesFor(figures: Figures): RuletaCase[] {
  return [
    connectionPort,
    connectionGreeting,
    loginUser,
    loginPassword,
    loginOrder,
    loginRequired,
    registerNew,
    registerDuplicate,
    soloStart,
    soloHit,
    soloMiss,
    soloPunctuation,
    groupWait,
    groupStart,
    groupTurn,
    groupKeepTurn,
    groupPassTurn,
    groupBroadcast,
    groupConsonantPoints,
    groupVowelCost,
    groupVowelFunds,
    groupSolveWrong,
    groupSolve,
    quitAnytime,
    soloReplay,
    soloSolve,
    soloSolveCase,
    soloSolveWrong,
    soloScoreCases(figures),
    soloStats,
    soloInvalidLetter,
    soloNoGame,
    commandUnknown(figures),
    commandMalformed(figures),
    commandSpelling,
    groupLeave,
    groupLastPlayer,
    replyPrefix,
    replyWording(figures),
    messageLimit,
    messageOverflow,
    groupLeaveQueue,
    capacityFifty,
    capacityCeiling,
    capacityRelease,
    concurrencyIsolation,
    concurrencyTurnLock,
    concurrencyRegisterRace,
    concurrencyMatchmaking,
    serverSurvives,
    concurrencyIndependent,
    fuzzedCases,
    finalCases,
  ].flat();
}
