import type { Figures } from '../../../protocol/ruleta/figures.js';
import type { RuletaCase } from './bench.js';
import { capacityCases, roughCapacityCases } from './cases/capacity.js';
import { commandCases, outOfPlaceCases } from './cases/commands.js';
import { concurrencyCases, unreadCase } from './cases/concurrency.js';
import { connectionCases } from './cases/connection.js';
import { afterADropCase, freshStartCases } from './cases/fresh-start.js';
import { fuzzedCases } from './cases/fuzzed.js';
import { afterLeaveCases } from './cases/group-after-leave.js';
import { groupBroadcastCases } from './cases/group-broadcast.js';
import { groupEdgeCases } from './cases/group-edges.js';
import { groupLeaveCases } from './cases/group-leave.js';
import { groupLedgerCases } from './cases/group-ledger.js';
import { groupPointsCases } from './cases/group-points.js';
import { groupRuleCases } from './cases/group-rules.js';
import { groupSolveCases, groupSolveWrongCases } from './cases/group-solve.js';
import { droppedFromQueueCase, groupStartCases, queueCases } from './cases/group-start.js';
import { groupTurnCases } from './cases/group-turn.js';
import { holdUpCase } from './cases/hold-ups.js';
import { isolationCases } from './cases/isolation.js';
import { loginCases } from './cases/login.js';
import { loginEdgeCases } from './cases/login-edges.js';
import { messageCases } from './cases/message.js';
import { quitCases, quitQueueCase } from './cases/quit.js';
import { registerCases } from './cases/register.js';
import { replyCases } from './cases/reply.js';
import { soloEdgeCases } from './cases/solo-edges.js';
import { soloMoveCases } from './cases/solo-moves.js';
import { soloPanelCases } from './cases/solo-panel.js';
import { replayAfterAWinCase, soloReplayCases } from './cases/solo-replay.js';
import { soloScoreCases } from './cases/solo-score.js';
import { soloSolveCases } from './cases/solo-solve.js';
import { soloStartCases } from './cases/solo-start.js';
import { soloStatsCases } from './cases/solo-stats.js';
import { spellingCases } from './cases/spelling.js';
import { finalCases, survivesCases } from './cases/survives.js';

/** Every case. Within a stage the gentler come first, for a server that cannot be restarted. */
export function casesFor(figures: Figures): RuletaCase[] {
  return [
    ...connectionCases,
    ...loginCases,
    ...registerCases,
    ...soloStartCases,
    ...soloPanelCases,

    ...groupStartCases,
    ...groupPointsCases,
    ...groupTurnCases,
    ...groupBroadcastCases,
    ...groupSolveWrongCases,
    ...groupSolveCases,
    ...quitCases,

    ...soloReplayCases,
    ...freshStartCases,
    ...soloSolveCases,
    replayAfterAWinCase,
    ...soloScoreCases(figures),
    ...soloStatsCases,
    ...soloMoveCases,
    ...groupRuleCases,
    ...soloEdgeCases,
    ...commandCases,
    ...spellingCases,
    ...replyCases,
    ...messageCases,
    ...groupLeaveCases,
    ...afterLeaveCases,
    ...groupEdgeCases,
    ...groupLedgerCases,
    ...loginEdgeCases,
    ...outOfPlaceCases,
    ...capacityCases,
    ...isolationCases,
    ...concurrencyCases,
    holdUpCase,
    ...queueCases,
    quitQueueCase,
    ...roughCapacityCases,
    afterADropCase,
    droppedFromQueueCase,
    ...survivesCases,
    unreadCase,
    ...fuzzedCases,
    ...finalCases,
  ];
}
