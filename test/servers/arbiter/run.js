import { FAULTS } from './faults.js';
import { STRANGERS } from './strangers.js';
import { UNUSUAL } from './unusual.js';

const SERVERS = [...FAULTS, ...UNUSUAL, ...STRANGERS];
const [id, port = '0', game] = process.argv.slice(2);
const server = SERVERS.find((each) => each.id === id);
if (!server) {
  const ids = SERVERS.map((each) => `  ${each.id} (${each.game})\t${each.description}`).join('\n');
  console.error(`Usage: node test/servers/arbiter/run.js ID [PORT] [GAME]\nID is one of:\n${ids}`);
  process.exit(2);
}
const running = await server.start({ port: Number(port), game });
console.log(`Listening on 127.0.0.1:${running.port}`);
