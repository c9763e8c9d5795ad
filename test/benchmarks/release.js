// The last release, which the benchmarks of whole commands run beside this checkout.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const RELEASE = 'a6d26ef';
export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

function buildRelease() {
  const folder = mkdtempSync(join(tmpdir(), 'ruleta-release-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  const archive = execFileSync('git', ['archive', RELEASE], { cwd: CHECKOUT, maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  execFileSync('npm', ['ci', '--no-audit', '--no-fund'], { cwd: folder, stdio: 'ignore' });
  return folder;
}

/** Reads `[--release FOLDER] [NAME...]`. Without a built release, it builds one. */
export function releaseAndNames() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { release: { type: 'string' } },
  });
  return { release: values.release ?? buildRelease(), names: positionals };
}
