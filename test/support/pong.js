import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBridge } from '#bots/pong/bridge/server';
import { PlayerFiles } from '#bots/pong/files/player-files';
import { FrameReader } from '#protocol/pong/frames';
import { loadOptions, saveOptions } from '#reference-server/pong/options-file';
import { backendOf } from '#reference-server/pong/start';

/** A court on which a point takes few ticks, since the paddles seldom reach the ball. */
export const QUICK_OPTIONS = 'pantalla_ancho 400\npelota_vel 20\npelota_alto 10\npad_alto 20\n';

export async function until(isTrue, what) {
  const deadline = Date.now() + 60_000;
  while (!(await isTrue())) {
    if (Date.now() > deadline) throw new Error(`Never happened: ${what ?? isTrue}`);
    await sleep(10);
  }
}

/** A bare guest that keeps all that it is sent. */
export function rawGuest({ host, port }) {
  const socket = connect({ host, port, noDelay: true }).on('error', () => {});
  const guest = { socket, settings: undefined, states: [], onState: () => {} };
  const frames = new FrameReader(
    (settings) => Object.assign(guest, { settings }),
    (state) => guest.onState(guest.states.push(state)),
  );
  socket.on('data', (chunk) => frames.push(chunk));
  guest.moreStates = async (count) => {
    const wanted = guest.states.length + count;
    await until(() => guest.states.length >= wanted, `${count} more states`);
    return guest.states.at(-1);
  };
  return guest;
}

/** A host on loopback that does whatever `behave` does with each socket. */
export async function mockHost(t, behave) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}).resume());
    behave(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { host: '127.0.0.1', port: server.address().port };
}

/** The page's process, with these options in a folder of its own, which goes when it is closed. */
export async function bridgeFor(content, { ticksPerSecond, ...others } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'pong-'));
  writeFileSync(join(folder, 'auto.config'), content);
  const options = await loadOptions(undefined, folder);
  const [backend, files] = [backendOf(options.rules, ticksPerSecond), new PlayerFiles(options, saveOptions)];
  const { url, close } = await startBridge({ backend, files, level: 3, language: 'en', ...others });
  return { url, folder, close: () => close().then(() => rmSync(folder, { recursive: true, force: true })) };
}
