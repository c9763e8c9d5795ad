import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('quick-server.c', import.meta.url));

/** Undefined where it cannot be built: it needs Linux and a C compiler. */
export async function startQuickServer() {
  const folder = mkdtempSync(join(tmpdir(), 'ruleta-bench-'));
  const program = join(folder, 'quick-server');
  try {
    execFileSync('cc', ['-O2', '-o', program, SOURCE], { stdio: 'ignore' });
  } catch {
    return void rmSync(folder, { recursive: true });
  }
  const child = spawn(program, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const { port } = await next();
  rmSync(folder, { recursive: true });
  return {
    port,
    usage() {
      child.stdin.write('?');
      return next();
    },
    async stop() {
      child.stdin.end();
      await once(child, 'exit');
    },
  };
}
