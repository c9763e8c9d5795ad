// Judges four servers that were written from the statement alone, as weak students write, and compares each
// with its author's list of faults. It exits with 1 on a difference that `differs` in the list does not explain.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { conformance } from '../support/cli.js';
import { failedClauses, withVerdict } from '../support/judge.js';

const BY_SOURCE = {
  'Servidor.java': (folder) => {
    execFileSync('javac', ['-encoding', 'UTF-8', 'Servidor.java'], { cwd: folder });
    return `java -Dfile.encoding=UTF-8 -cp "${folder}" Servidor`;
  },
  'servidor.c': (folder) => {
    execFileSync('gcc', ['-w', '-o', 'servidor', 'servidor.c'], { cwd: folder });
    return `"${folder}/servidor"`;
  },
  'servidor.py': (folder) => `python3 "${folder}/servidor.py"`,
};

const root = mkdtempSync(join(tmpdir(), 'students-'));
process.once('exit', () => rmSync(root, { recursive: true }));
cpSync(new URL('../servers/students', import.meta.url), root, { recursive: true });

// One at a time, since each listens on the statement's port.
for (const name of readdirSync(root)) {
  const folder = join(root, name);
  const [, build] = Object.entries(BY_SOURCE).find(([source]) => existsSync(join(folder, source)));
  const { record } = await conformance('--launch', build(folder));
  const { broken, missing, doubtful, differs } = JSON.parse(
    readFileSync(join(folder, 'faults.json'), 'utf8'),
  );
  const listed = Object.keys({ ...broken, ...missing });
  const lost = withVerdict(record, 'fail', 'blocked').map(({ clause }) => clause);
  const unnamed = listed.filter((clause) => !lost.includes(clause));
  const unlisted = failedClauses(record).filter((clause) => !listed.includes(clause) && !doubtful[clause]);

  const { points, unjudged } = record.grade;
  console.log(
    `${name}: ${points} and ${unjudged} unjudged; ${listed.length - unnamed.length} of ${listed.length} listed clauses lose points`,
  );
  for (const clause of [...unnamed, ...unlisted]) {
    console.log(
      `  ${clause} ${unnamed.includes(clause) ? 'loses none' : 'fails'}. ${differs[clause] ?? 'UNEXPLAINED'}`,
    );
    if (!differs[clause]) process.exitCode = 1;
  }
}
