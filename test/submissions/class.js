// A mixed class of 30, with servers that are right, faulty, unfinished, or do not build or start.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { moodleZip } from '../support/archives.js';
import { c, cpp, java, node, python } from './samples.js';

export const CLASS = {
  'Java, correct': java(),
  'Java, free vowels': java(['isVowel ? -50', 'isVowel ? 0']),
  'Java, turn passes on a hit': java(['if (found == 0) game.turn', 'game.turn']),
  'Java, wrong score band': java(['tries < 5', 'tries <= 5']),
  'Java, no ceiling': java(['connected < 50', 'true']),
  'Java, no turns': java(['game.players.get(game.turn) != this', 'false']),
  'Java, other port': java(['2050, 128', '5000, 128']),
  'Java, duplicate names': java(['accounts.containsKey(words[2])', 'false']),
  'Java, deadlock on a wrong guess': java([
    'if (!isRight) points = 0;',
    'while (!isRight) java.util.concurrent.locks.LockSupport.park();',
  ]),
  'Java, does not compile': java(['int points;', 'int points']),
  'Java, missing file': java(['"refranes.txt"', '"C:/Users/alumno/refranes.txt"']),
  'Java, never listens': java(['proverbs = Files', 'System.in.read(); proverbs = Files']),
  'Python, half done': python(),
  'Python, any password': python(['.get("password") != found[1]', '.get("password") is None']),
  'Python, one client at a time': python(['daemon=True).start()', 'daemon=True).run()']),
  'Python, syntax error': python(['while True:', 'while True']),
  'Python, spins and never listens': python(['listener = socket.socket()', 'while True: pass']),
  'C, accounts only': c(),
  'C, crashes on junk': c(['return "-Err. Mensaje no válido";', 'raise(SIGSEGV); return "";']),
  'C, a thread spins for each client that drops': c([
    '  fclose(in);',
    '  while (feof(in)) {}\n  fclose(in);',
  ]),
  'C, does not link': c(['handle(line, &user)', 'atender(line, &user)']),
  'C++, accounts only': cpp(),
  'C++, accepts and says nothing': cpp(['  dprintf(client, "+Ok', '  pause();\n  dprintf(client, "+Ok']),
  'Node, correct': node('plain'),
  'Node, correct, a state machine': node('procedural'),
  'Node, correct, a loop for each client': node('threaded'),
  'Node, turn passes on a single hit': node('group.keep-turn/single-hit-passes'),
  'Node, refuses everything': node('refuse-all'),
  'Only a report': { 'memoria.pdf': '%PDF-1.7' },
  'Damaged ZIP': Buffer.from('PK, and no more'),
};

/** Has the bench in that checkout grade the class. The results stay in `out`. */
export async function gradeSampleClass(checkout, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'class-'));
  const [input, out] = [join(folder, 'class.zip'), join(folder, 'grades')];
  writeFileSync(input, await moodleZip(CLASS));
  const start = performance.now();
  spawnSync(process.execPath, [join(checkout, 'dist/cli/main.js'), 'grade', input, '--out', out, ...flags], {
    stdio: 'inherit',
  });
  const seconds = Math.round((performance.now() - start) / 1000);
  const read = (id, file) =>
    existsSync(join(out, id, file)) ? JSON.parse(readFileSync(join(out, id, file), 'utf8')) : undefined;
  const results = readdirSync(out)
    .filter((id) => read(id, 'status.json'))
    .map((id) => {
      const { points, unjudged } = read(id, 'run.json')?.grade ?? {};
      return [id, JSON.stringify({ status: read(id, 'status.json').outcome.status, points, unjudged })];
    });
  return { out, seconds, results: new Map(results) };
}

/** A line for each submission whose result differs. */
export function differences(one, other) {
  return [...one.results]
    .filter(([id, result]) => other.results.get(id) !== result)
    .map(([id, result]) => `  ${id}: ${result}, then ${other.results.get(id)}`);
}
