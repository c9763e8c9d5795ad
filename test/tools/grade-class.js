// Grades a mixed class of 30 with the default --jobs and then one at a time, and compares the two.
// Usage: node test/tools/grade-class.js [--once]
import { availableParallelism } from 'node:os';
import { CHECKOUT } from '../benchmarks/release.js';
import { CLASS, differences, gradeSampleClass } from '../submissions/class.js';

const together = await gradeSampleClass(CHECKOUT);
console.log(
  `\n${together.results.size} submissions in ${together.seconds} s on ${availableParallelism()} cores; see ${together.out}`,
);
if (!process.argv.includes('--once')) {
  const alone = await gradeSampleClass(CHECKOUT, '--jobs', '1');
  const different = differences(together, alone);
  console.log(
    `\nTogether: ${together.seconds} s. One at a time: ${alone.seconds} s. Grades that differ: ${different.length}`,
  );
  for (const line of different) console.log(line);
  if (different.length > 0 || alone.results.size !== Object.keys(CLASS).length) process.exitCode = 1;
}
