// Usage: sample-bench.js COMMAND PORT. Launches it, sends the target to its parent and ends as it is told.
import { launchServer } from '#conformance/launch/launch-server';

const server = await launchServer(process.argv[2], { preferredPort: Number(process.argv[3]) });
process.on('message', (ending) => {
  if (ending === 'exception') throw new Error('boom');
  process.disconnect();
});
process.send(server.target);
