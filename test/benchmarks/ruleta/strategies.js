// Usage: node test/benchmarks/ruleta/strategies.js [--games N] [--seed N] [--server KIND] [--solo] FILE...
// Each FILE is UTF-8 with one proverb a line. Every game is played on first sight, by a new solver.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { proverbs } from '#bots/ruleta/solver/book';
import { Solver } from '#bots/ruleta/solver/solver';
import { createStrategy } from '#bots/ruleta/strategies/strategies';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { playGroup, playSolo, Round, SERVERS, wordsOf } from './rules.js';

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    games: { type: 'string', default: '500' },
    seed: { type: 'string', default: '1' },
    server: { type: 'string', default: 'reference' },
    solo: { type: 'boolean', default: false },
  },
});
const [games, seed, server] = [Number(options.games), Number(options.seed), SERVERS[options.server]];
if (files.length === 0 || !server || !Number.isInteger(games) || games < 1 || !Number.isInteger(seed)) {
  console.error(
    `Usage: strategies.js [--games N] [--seed N] [--server ${Object.keys(SERVERS).join('|')}] [--solo] FILE...`,
  );
  process.exit(2);
}

const inBook = new Set(proverbs().map(wordsOf));
const decisionTimes = [];

function sample(file) {
  const lines = readFileSync(file, 'utf8')
    .normalize('NFC')
    .split('\n')
    .map((line) => line.trim())
    .filter(wordsOf);
  const size = Math.min(games, lines.length);
  return fc.sample(fc.shuffledSubarray(lines, { minLength: size, maxLength: size }), { seed, numRuns: 1 })[0];
}

function player(name) {
  const strategy = createStrategy(name, new Solver(), STATEMENT_FIGURES);
  const timed = (decide) => (view) => {
    const start = performance.now();
    const decision = decide(view);
    decisionTimes.push(performance.now() - start);
    return decision;
  };
  return name === 'adaptive' ? { solo: timed(strategy.solo), group: timed(strategy.group) } : strategy;
}

const mean = (items, value) => items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;
const rounded = (number) => Number(number.toFixed(1));

function summary(results) {
  if (results.length === 0) return { games: 0 };
  return {
    games: results.length,
    score: rounded(mean(results, (game) => game.score)),
    'solved %': rounded(100 * mean(results, (game) => game.solved)),
    attempts: rounded(mean(results, (game) => game.attempts)),
  };
}

function reportSolo(phrases) {
  const play = (name) =>
    phrases.map((phrase) => ({ phrase, ...playSolo(player(name), new Round(phrase, server)) }));
  const adaptive = play('adaptive');
  console.table({
    frequency: summary(play('frequency')),
    adaptive: summary(adaptive),
    'adaptive, in the book': summary(adaptive.filter(({ phrase }) => inBook.has(wordsOf(phrase)))),
    'adaptive, outside it': summary(adaptive.filter(({ phrase }) => !inBook.has(wordsOf(phrase)))),
  });
}

function reportGroup(phrases) {
  const seats = [...Array(STATEMENT_FIGURES.tableSize).keys()];
  const results = phrases.flatMap((phrase) =>
    seats.map((seat) => {
      const table = seats.map((other) => player(other === seat ? 'adaptive' : 'frequency'));
      return playGroup(table, new Round(phrase, server)).winners.includes(seat);
    }),
  );
  console.log(
    `adaptive won ${rounded(100 * mean(results, Boolean))}% of ${results.length} group games, seats rotated`,
  );
}

const start = performance.now();
new Solver().guesses({ panel: '___ ____', tried: new Set() });
console.log(`Data loaded in ${Math.round(performance.now() - start)} ms`);

for (const file of files) {
  const phrases = sample(file);
  console.log(`\n${basename(file)}, against the ${options.server} server`);
  reportSolo(phrases);
  if (!options.solo) reportGroup(phrases);
}

decisionTimes.sort((one, other) => one - other);
const at = (part) => rounded(decisionTimes[Math.floor(part * (decisionTimes.length - 1))] ?? 0);
console.log(
  `\n${decisionTimes.length} decisions: median ${at(0.5)} ms, p99 ${at(0.99)} ms, longest ${at(1)} ms`,
);
