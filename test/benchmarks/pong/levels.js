import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { playOut } from '#bots/pong/levels-bot';
import { askScores } from '#bots/pong/scores-client';
import { DIFFICULTIES, TICKS_PER_SECOND } from '#protocol/pong/figures';
import { levels } from '#reference-server/pong/levels/run';
import { screenOf, start } from '../../support/cli.js';
import { rawGuest } from '../../support/pong.js';

const SEEDS_EACH = 2000;
const SUBMISSIONS = 30;

function clearing(difficulty, first) {
  const games = Array.from({ length: SEEDS_EACH }, (_, at) => {
    const seed = first + at;
    return playOut(levels.start({ kind: 'random', seed, difficulty }, seed), 5);
  });
  const seconds = games.map(({ ticks }) => Math.round(ticks / TICKS_PER_SECOND)).sort((a, b) => a - b);
  return {
    difficulty,
    cleared: games.filter(({ outcome }) => outcome === 'cleared').length,
    'lives lost': games.reduce((lost, { board }) => lost + 3 - board.lives, 0),
    'median (s of play)': seconds[SEEDS_EACH / 2],
    longest: seconds.at(-1),
  };
}

/** The host's own clock, in its states, shows how long a match was kept waiting. */
async function matchUnderScores() {
  const folder = mkdtempSync(join(tmpdir(), 'pong-'));
  const run = levels.start({ kind: 'campaign' }, 1);
  const submission = { version: 1, name: 'bot', points: playOut(run, 5).board.points, ...run.replay };
  const server = start(['serve', '--game', 'pong', '--port', '0', '--scores', join(folder, 'scores.json')]);
  try {
    const [[, port], [, scoresPort]] = (await screenOf(server).until('Ctrl-C')).matchAll(
      /127\.0\.0\.1:(\d+)/g,
    );
    const guest = rawGuest({ host: '127.0.0.1', port });
    await guest.moreStates(1);
    const startedAt = performance.now();
    await Promise.all(
      Array.from({ length: SUBMISSIONS }, () => askScores(`127.0.0.1:${scoresPort}`, submission)),
    );
    const { states } = guest;
    return {
      'ticks in a replay': run.game.ticks,
      'ms for each': Math.round((performance.now() - startedAt) / SUBMISSIONS),
      'longest gap in the match (ms)': Math.max(
        ...states.slice(1).map(({ clockMs }, at) => clockMs - states[at].clockMs),
      ),
    };
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
}

export async function benchmark() {
  const first = randomInt(2 ** 31);
  console.log(`${SEEDS_EACH} seeds at each difficulty, from ${first}`);
  const rows = DIFFICULTIES.map((difficulty) => clearing(difficulty, first));
  console.table(rows);
  const match = await matchUnderScores();
  console.table(match);
  return {
    'the top level clears every level': rows.every(({ cleared }) => cleared === SEEDS_EACH),
    'replays hold no match up for three ticks': match['longest gap in the match (ms)'] < 50,
  };
}
