import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { PlayerSession } from '#bots/arbiter/player-session';
import { loadGame } from '#reference-server/arbiter/load-game';
import { startArbiter } from '#reference-server/arbiter/server';

export const PATIENCE_MS = 60_000;

/** `game` is a name or a game itself. */
export async function arbiter(t, game, options = [], host = '127.0.0.1') {
  const rules = typeof game === 'string' ? await loadGame(game) : game;
  const server = await startArbiter({ game: rules, options, host, port: 0, seed: 1, onFault() {} });
  t.teardown(() => server.close());
  return { host: server.host, port: server.port };
}

export async function linkTo(t, target, name) {
  const session = await PlayerSession.open(target, PATIENCE_MS);
  t.teardown(() => session.close());
  if (name) await session.demand(`NAME ${name}`);
  return session;
}

/** Stands before a server, and passes on what `rewrite` makes of each of its lines. */
export async function tampered(t, target, rewrite) {
  const sockets = [];
  const proxy = createServer((client) => {
    const server = connect(target);
    for (const socket of [client, server]) sockets.push(socket.setNoDelay().on('error', () => {}));
    client.pipe(server);
    createInterface({ input: server })
      .on('line', (line) => client.writable && client.write(`${rewrite(line, client) ?? ''}\n`))
      .on('error', () => {})
      .on('close', () => client.end());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => {
    for (const socket of sockets) socket.destroy();
    proxy.close();
  });
  return { host: '127.0.0.1', port: proxy.address().port };
}

/** Waits for something that no event announces. The test's own time limit ends it. */
export async function eventually(isMet) {
  while (!isMet()) await new Promise((resolve) => setTimeout(resolve, 5));
}

/** Whoever takes the last of five sticks wins. */
export const STICKS = {
  name: 'sticks',
  seats: { min: 2, max: 2 },
  rules: () => ({
    start: () => ({ left: 5, turn: 0 }),
    toMove: ({ left, turn }) => (left > 0 ? [turn] : []),
    legal: ({ left }) => ['take 1', 'take 2'].slice(0, left),
    play: ({ left, turn }, moves) => ({
      state: { left: left - Number(moves.get(turn).slice(-1)), turn: 1 - turn },
      events: ['snap'],
    }),
    view: ({ left }) => [`sticks ${left}`],
    scores: ({ left, turn }) => [0, 1].map((seat) => Number(left === 0 && seat !== turn)),
  }),
};
