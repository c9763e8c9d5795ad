import { arbiterLoad } from '#conformance/games/arbiter/load/index';
import { GAMES } from '#conformance/games/arbiter/model/games';
import { against } from './arbiter-judge.js';

export function loadArbiter(server, plan = {}, options = {}) {
  const run = arbiterLoad(GAMES[server.game], { bots: 50, seconds: 1, rate: null, ...plan });
  return against(server, (setup) => run.judge(setup), options);
}
