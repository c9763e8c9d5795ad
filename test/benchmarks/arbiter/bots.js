// Usage: npm run bench -- arbiter [memory] [rps] [connect4] [morpion]
// Measures the arbiter's bots, and exits with 1 if a target is missed. Only the times vary from run to run.
import { loadavg } from 'node:os';
import { anyLegalMove } from '#bots/arbiter/strategies/strategy';
import { seededRandom } from '#protocol/random';
import { endgame } from './connect4-oracle.js';
import { lookahead, urgentPosition } from './morpion-rivals.js';
import { botOf, playOffline, sightOf, timed } from './offline.js';
import { RPS_RIVALS } from './rps-rivals.js';

const MEMORY_TURNS = { 4: 12.07, 6: 28.15, 8: 50.87 };
const times = (count) => [...Array(count).keys()];

function report(name, figure, target, isMet) {
  console.log(
    `${isMet ? 'ok  ' : 'MISS'}  ${name.padEnd(52)} ${String(figure).padStart(10)}   target: ${target}`,
  );
  if (!isMet) process.exitCode = 1;
}

function reportSlowest(game, spent) {
  const [slowest, busiest] = ['clock', 'processor'].map((kind) =>
    Math.max(...spent.map((move) => move[kind])),
  );
  report(
    `${game}, slowest of ${spent.length} moves`,
    `${slowest.toFixed(0)} ms`,
    'under 1000 ms',
    slowest < 1000,
  );
  console.log(
    `      at most ${busiest.toFixed(0)} ms of processor time; load average ${loadavg()[0].toFixed(1)}`,
  );
}

async function memory() {
  const games = 2000;
  for (const [size, expected] of Object.entries(MEMORY_TURNS)) {
    let tiles = 0;
    for (const seed of times(games))
      tiles += (await playOffline('memory', { size: Number(size) }, [botOf('memory', seed)], { seed })).turns;
    const mean = tiles / 2 / games;
    const name = `memory ${size}x${size} alone, mean turns in ${games} games`;
    report(name, mean.toFixed(2), `${expected} ± 0.1`, Math.abs(mean - expected) <= 0.1);
  }
}

async function rps() {
  for (const [kind, rivals] of Object.entries(RPS_RIVALS)) {
    const nets = [];
    for (const rival of rivals)
      for (const seed of times(10)) {
        const { scores } = await playOffline('rps', { rounds: 1000 }, [botOf('rps', seed), rival()]);
        nets.push(scores[0] - scores[1]);
      }
    const worst = Math.min(...nets);
    report(
      `rps against ${kind} players, worst net of ${nets.length}`,
      worst,
      '900 in 1000 rounds',
      worst >= 900,
    );
  }
}

async function connect4() {
  const spent = [];
  for (const freeCells of [8, 12, 16]) {
    const random = seededRandom(freeCells);
    const exact = times(100).filter((seed) => {
      const { rows, seat, results } = endgame(freeCells, random);
      const move = timed(botOf('connect4', seed), spent).move(sightOf(rows, seat));
      return results.get(Number(move)) === Math.max(...results.values());
    }).length;
    report(`connect4, best move with ${freeCells} free cells`, `${exact}/100`, 'all', exact === 100);
  }
  for (const seed of times(6)) {
    const rival = seed % 2 ? anyLegalMove(seededRandom(seed)) : timed(botOf('connect4', -seed), spent);
    await playOffline('connect4', {}, [timed(botOf('connect4', seed), spent), rival], {
      opening: [`${seed}`],
    });
  }
  reportSlowest('connect4', spent);
}

async function morpion() {
  const random = seededRandom('morpion');
  const right = times(1000).filter((seed) => {
    const { rows, seat, seats, right } = urgentPosition(random);
    return right.includes(botOf('morpion', seed).move(sightOf(rows, seat, seats)));
  }).length;
  report('morpion, takes the win or blocks the four', `${right}/1000`, 'all', right === 1000);

  const [spent, won, lost] = [[], [0, 0], [0, 0]];
  for (const seed of times(50)) {
    // Each opening is played twice, with the colours swapped.
    const opening = ['7 7', `${[5, 6, 8, 9][random(4)]} ${5 + random(5)}`];
    for (const seat of [0, 1]) {
      const players = [lookahead(seededRandom(seed))].toSpliced(
        seat,
        0,
        timed(botOf('morpion', seed), spent),
      );
      const { scores } = await playOffline('morpion', { size: 15 }, players, { opening });
      won[seat] += scores[seat];
      lost[seat] += scores[1 - seat];
    }
  }
  const wins = won[0] + won[1];
  report('morpion, wins against one move of lookahead', `${wins}/100`, '80', wins >= 80);
  console.log(
    `      of 50 moving first it won ${won[0]} and lost ${lost[0]}; second, ${won[1]} and ${lost[1]}`,
  );
  reportSlowest('morpion', spent);
}

const PARTS = { memory, rps, connect4, morpion };
const names = process.argv.slice(3);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no game called ${JSON.stringify(unknown)}.`);
  console.error(`Usage: npm run bench -- arbiter [${Object.keys(PARTS).join('|')}]...`);
  process.exit(2);
}
for (const name of names.length > 0 ? names : Object.keys(PARTS)) await PARTS[name]();
