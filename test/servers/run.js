import { SERVERS } from './all.js';

function exitWith(code, message) {
  console.error(message);
  process.exit(code);
}

const [id, port = '0'] = process.argv.slice(2);
const [style, ...faults] = id?.split('+') ?? [];
const server =
  faults.length > 0
    ? await (await import('./combined.js')).combine({ style, missing: [], faults })
    : SERVERS.find((each) => each.id === id);
if (!server) {
  const ids = SERVERS.map((each) => `  ${each.id}`).join('\n');
  const cause = id ? `There is no server called ${JSON.stringify(id)}.\n` : '';
  exitWith(
    2,
    `${cause}Usage: node test/servers/run.js ID [PORT]\nID is a style with faults, as in slow+group.turn/silent, or one of:\n${ids}`,
  );
}
if (!/^\d+$/.test(port) || Number(port) > 65535) exitWith(2, 'PORT must be a number from 0 to 65535.');

const running = await server
  .start({ port: Number(port), onDeath: () => exitWith(139, 'Segmentation fault') })
  .catch((error) => exitWith(1, `Cannot listen on port ${port}: ${error.message}`));
console.log(`Listening on 127.0.0.1:${running.port}`);
