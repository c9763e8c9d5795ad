// Judges servers with a random style, 3 to 10 faults and missing features. It exits with 1 on any false
// failure, or if under 95% of the faults that can be observed are named.
// Usage: npm run prove:combinations -- [COUNT] [SEED]
import { judgeCombinations, namedShare } from '../support/combinations.js';

const [count = 200, seed = 1] = process.argv.slice(2).map(Number);
const results = await judgeCombinations(count, seed, { everyCore: true });

for (const { recipe, grade, seconds, falseVerdicts, doubted, hidden, passed } of results) {
  const lines = [
    ...falseVerdicts,
    ...doubted.map((id) => `doubted ${id}`),
    ...hidden.map((id) => `hidden ${id}`),
    ...passed.map((id) => `passed ${id}`),
  ];
  if (lines.length === 0) continue;
  console.log(`${JSON.stringify(recipe)}: ${grade.points} and ${grade.unjudged} unjudged, in ${seconds} s`);
  for (const line of lines) console.log(`  ${line}`);
}
const total = (kind) => results.flatMap((result) => result[kind]).length;
const wrong = results.filter(({ falseVerdicts }) => falseVerdicts.length > 0).length;
const share = namedShare(results);
console.log(
  `${count} servers, ${wrong} with a false failure. Faults named: ${total('named')} (${(100 * share).toFixed(1)}%), ` +
    `doubted: ${total('doubted')}, passed: ${total('passed')}. Hidden by others: ${total('hidden')}.`,
);
process.exitCode = wrong === 0 && share >= 0.95 ? 0 : 1;
