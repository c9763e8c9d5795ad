// Loaded into a server's process, to tell its parent what it has used.
import { Socket } from 'node:net';
import { getHeapSpaceStatistics } from 'node:v8';

let writes = 0;

export function countWrites() {
  const { write } = Socket.prototype;
  Socket.prototype.write = function (...args) {
    writes++;
    return write.apply(this, args);
  };
}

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
