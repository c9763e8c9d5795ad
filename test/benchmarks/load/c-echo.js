import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('./echo.c', import.meta.url));

/** Builds and starts `echo.c`, as `startServer` does its servers. Undefined without Linux and `cc`. */
export async function startCEcho() {
  if (process.platform !== 'linux') return undefined;
  const folder = await mkdtemp(join(tmpdir(), 'ruleta-bench-'));
  try {
    execFileSync('cc', ['-O2', '-o', join(folder, 'echo'), SOURCE]);
    const child = spawn(join(folder, 'echo'), { stdio: ['pipe', 'pipe', 'inherit'] });
    const lines = createInterface({ input: child.stdout });
    const nextNumber = async () => Number((await once(lines, 'line'))[0]);
    return {
      port: await nextNumber(),
      async usage() {
        child.stdin.write('\n');
        return { cpuUs: await nextNumber() };
      },
      async stop() {
        child.stdin.end();
        await once(child, 'exit');
      },
    };
  } catch (error) {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  } finally {
    await rm(folder, { recursive: true });
  }
}
