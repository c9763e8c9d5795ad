// A server under measurement, in a process of its own. It tells its parent what it has used.
import { once } from 'node:events';
import { createServer, Socket } from 'node:net';
import { getHeapSpaceStatistics } from 'node:v8';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { keepMemoryFlat } from '#reference-server/memory';
import { startServer } from '#reference-server/ruleta/server';

const { echo, ceiling, dataFile, countsWrites } = JSON.parse(process.argv[2]);
let writes = 0;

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

if (countsWrites) {
  const { write } = Socket.prototype;
  Socket.prototype.write = function (...args) {
    writes++;
    return write.apply(this, args);
  };
}

const figures = { ...STATEMENT_FIGURES, ceiling };
const { port } = await (echo ? startEcho() : startServer({ figures, port: 0, seed: 1, dataFile }));
if (!echo) keepMemoryFlat();
process.on('disconnect', () => process.exit());
process.on('message', ({ collect }) => {
  if (collect) globalThis.gc();
  const { user, system } = process.cpuUsage();
  const peakBytes = 1024 * process.resourceUsage().maxRSS;
  const youngBytes = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_size;
  process.send({
    cpuUs: user + system,
    rssBytes: process.memoryUsage.rss(),
    peakBytes,
    heapBytes: process.memoryUsage().heapUsed,
    youngBytes,
    writes,
  });
});
process.send({ port });
