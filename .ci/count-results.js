// Reads TAP on standard input. Prints each failure and each file's result, then the count of assertions.
// The argument is the number of steps that failed before the tests.
import { Parser } from 'tap-parser';
import { stringify } from 'tap-yaml';

let passed = 0;
let failed = Number(process.argv[2] ?? 0);

const parser = new Parser(({ ok, count }) => {
  // A file that crashes or times out may have no failed assertion to show for it.
  if (!ok || count === 0) failed ||= 1;
  console.log(`${passed} passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
});

parser.on('result', ({ ok, skip, todo, fullname, diag }) => {
  if (skip || todo) return;
  if (ok) passed++;
  else {
    failed++;
    console.log(`FAILED ${fullname}\n${stringify(diag ?? {})}`);
  }
});

parser.on('assert', ({ ok, name, time, diag }) => {
  console.log(`${ok ? 'ok' : 'not ok'} ${name} (${Math.round(time ?? 0)} ms)`);
  if (!ok) console.log(stringify(diag ?? {}));
});

process.stdin.pipe(parser);
