// Times `grade` on the class of 30 against the last release.
// Usage: npm run bench -- class [--release FOLDER]
import { availableParallelism } from 'node:os';
import { differences, gradeSampleClass } from '../submissions/class.js';
import { CHECKOUT, releaseAndNames } from './release.js';

const TARGET = 3;

const before = await gradeSampleClass(releaseAndNames().release);
const now = await gradeSampleClass(CHECKOUT);
const ratio = before.seconds / now.seconds;
console.log(['\nResults that differ from the release’s:', ...differences(before, now)].join('\n'));
console.log(
  `On ${availableParallelism()} cores: ${before.seconds} s, now ${now.seconds} s, ${ratio.toFixed(1)} times faster (target ${TARGET}).`,
);
if (ratio < TARGET) process.exitCode = 1;
