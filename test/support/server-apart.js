import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const RUN_SERVER = fileURLToPath(new URL('../servers/run.js', import.meta.url));

/** Runs a test server in a process of its own while `use` works with its address. */
export async function withServerApart(id, use) {
  const server = spawn(process.execPath, [RUN_SERVER, id], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(server.stdout, 'data');
    return await use(/[\d.]+:\d+/.exec(line)[0]);
  } finally {
    server.kill();
  }
}
