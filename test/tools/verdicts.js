// Saves every case's verdict on every test server, and shows what a change moved.
// Usage: npm run verdicts -- save FILE [SERVER-GLOB...] | diff BEFORE AFTER
import { readFileSync, writeFileSync } from 'node:fs';
import { matchesGlob } from '#text/glob';
import { SERVERS } from '../servers/all.js';
import { gradeText, told } from '../support/judge.js';
import { judgeApart } from '../support/judge-apart.js';

async function save(file, globs) {
  const servers = SERVERS.filter(
    ({ id }) => globs.length === 0 || globs.some((glob) => matchesGlob(glob, id)),
  );
  const runs = await judgeApart(servers, { everyCore: true });
  const entries = runs.map(({ cases, grade, seconds }, at) => [
    servers[at].id,
    {
      grade: gradeText(grade),
      seconds,
      cases: Object.fromEntries(cases.map((result) => [result.id, result.verdict])),
      why: cases.filter(({ verdict }) => verdict !== 'pass').map(told),
    },
  ]);
  writeFileSync(file, JSON.stringify(Object.fromEntries(entries), null, 1));
}

function diff(...files) {
  const [before, after] = files.map((file) => JSON.parse(readFileSync(file, 'utf8')));
  let moved = 0;
  for (const server of Object.keys(after).filter((id) => id in before)) {
    const [old, now] = [before[server], after[server]];
    const moves = new Map();
    for (const id of new Set([...Object.keys(old.cases), ...Object.keys(now.cases)])) {
      const [from = 'absent', to = 'absent'] = [old.cases[id], now.cases[id]];
      if (from !== to) moves.set(`${from} > ${to}`, [...(moves.get(`${from} > ${to}`) ?? []), id]);
    }
    if (moves.size === 0) continue;
    moved++;
    console.log(`${server}: ${old.grade} > ${now.grade}`);
    for (const [move, ids] of moves) console.log(`  ${move} (${ids.length}): ${ids.join(' ')}`);
  }
  console.log(`Verdicts moved on ${moved} servers.`);
  process.exitCode = moved > 0 ? 1 : 0;
}

const [command, file, ...rest] = process.argv.slice(2);
if (command === 'save' && file) await save(file, rest);
else if (command === 'diff' && rest.length === 1) diff(file, ...rest);
else {
  console.error('Usage: npm run verdicts -- save FILE [SERVER-GLOB...] | diff BEFORE AFTER');
  process.exitCode = 2;
}
