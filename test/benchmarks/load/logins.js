import { Meter } from '#load/meter';
import { BareConnection, generator, loginOf } from './clients.js';
import { CONNECTIONS, median, note, startServer, target } from './rig.js';

/** Each bot moves ten times a second. */
const RATE = 500;
const LONGEST_BURST_MS = 60_000;
const SLICES_A_BURST = 5;

async function logIn(port, commands) {
  const connection = new BareConnection(port);
  await connection.mustAccept([undefined, ...commands, 'SALIR']);
  connection.socket.destroy();
}

/** Games at a fixed rate on a server with Argon2 and SQLite, beside bursts of logins and without them. */
export async function benchmark({ slices }) {
  const server = await startServer({ saved: true, ceiling: 3 * CONNECTIONS });
  const accounts = Array.from({ length: CONNECTIONS }, (_, at) => loginOf(`late${at}`));
  for (const [register] of accounts) await logIn(server.port, [register]);
  const bots = await generator(server);

  const p99During = async (pacing) => {
    const meter = new Meter(CONNECTIONS);
    await bots.playInto(meter, { rate: RATE, ...pacing });
    return meter.stop().latency.p99Ms;
  };
  const bursts = [];
  while (bursts.length < slices / SLICES_A_BURST) {
    const [start, done] = [performance.now(), new AbortController()];
    const logins = Promise.all(accounts.map(([, ...login]) => logIn(server.port, login))).finally(() =>
      done.abort(),
    );
    const [beside] = await Promise.all([
      p99During({ durationMs: LONGEST_BURST_MS, signal: done.signal }),
      logins,
    ]);
    const burstMs = Math.round(performance.now() - start);
    bursts.push({ burstMs, 'p99 beside it': beside, 'p99 alone': await p99During({ durationMs: burstMs }) });
  }
  console.table(bursts);
  const added = bursts.map((burst) => burst['p99 beside it'] - burst['p99 alone']);
  target('ms that 50 logins at once add to the p99 of games, median', median(added), { atMost: 20 });
  note('the most that one burst added', Math.max(...added));
  await bots.stop();
  await server.stop();
}
