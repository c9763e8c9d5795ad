// A server under measurement, in a process of its own.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { keepMemoryFlat } from '#reference-server/memory';
import { startServer } from '#reference-server/ruleta/server';
import { countWrites } from './usage-probe.js';

const { echo, ceiling, countsWrites } = JSON.parse(process.argv[2]);

/** It answers each whole line, as any server of lines must. */
async function startEcho() {
  const server = createServer({ noDelay: true }, (socket) => {
    let rest = '';
    socket.on('error', () => {});
    socket.on('data', (chunk) => {
      const text = rest + chunk;
      const end = text.lastIndexOf('\n') + 1;
      rest = text.slice(end);
      if (end > 0) socket.write(text.slice(0, end));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address();
}

if (countsWrites) countWrites();

const figures = { ...STATEMENT_FIGURES, ceiling };
const { port } = await (echo ? startEcho() : startServer({ figures, port: 0, seed: 1 }));
if (!echo) keepMemoryFlat();
process.send({ port });
