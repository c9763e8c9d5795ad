import { LEVELS, SKILLS, TOP_LEVEL } from '#bots/pong/levels';
import { DEFAULT_RULES } from '#reference-server/pong/engine';
import { isReachable, isReturned, rounded, shotsAt } from '../../support/pong-shots.js';

const SHOTS = 100_000;
const SHOTS_A_LEVEL = SHOTS / 10;
const COURTS = { default: DEFAULT_RULES, 'ball at 12': { ...DEFAULT_RULES, ballSpeed: 12 } };

function topLevel(court, rules) {
  const reachable = shotsAt(rules, SHOTS, 1).filter((shot) => isReachable(rules, shot));
  const missed = (view) =>
    reachable.filter((shot) => !isReturned(rules, shot, SKILLS[TOP_LEVEL], view)).length;
  return {
    court,
    shots: SHOTS,
    reachable: reachable.length,
    missed: missed(),
    'missed as a guest': missed(rounded),
  };
}

/** From the centre, where the computer waits in a real game. */
function byLevel() {
  const centre = (DEFAULT_RULES.height - DEFAULT_RULES.paddleHeight) / 2;
  const shots = shotsAt(DEFAULT_RULES, SHOTS_A_LEVEL, 2).map((shot) => ({
    ...shot,
    paddleY: [centre, centre],
  }));
  return LEVELS.map((level) => {
    const returned = shots.filter((shot) => isReturned(DEFAULT_RULES, shot, SKILLS[level])).length;
    return { level, delay: SKILLS[level].delay, '% returned': (100 * returned) / shots.length };
  });
}

export function benchmark() {
  const courts = Object.entries(COURTS).map(([court, rules]) => topLevel(court, rules));
  console.table(courts);
  const levels = byLevel();
  console.table(levels);
  const rates = levels.map((row) => row['% returned']);
  return {
    'the top level returns every reachable ball': courts.every(({ missed }) => missed === 0),
    'the rate falls as the delay grows': rates.slice(1).every((rate, at) => rates[at] < rate),
  };
}
