import { BareConnection, generator, loginOf } from './clients.js';
import { CONNECTIONS, median, note, startServer, target } from './rig.js';

const SAMPLES = 30;
const MEGABYTE = 1e6;
const TABLE = ['a', 'b', 'c'].map((name) => loginOf(`visitor${name}`));

/** Three clients log in, sit at a table, move and vanish, so that every kind of state comes and goes. */
async function visit(port, first) {
  const seats = TABLE.map(() => new BareConnection(port));
  await Promise.all(
    seats.map((seat, at) => seat.mustAccept([undefined, ...TABLE[at].slice(first ? 0 : 1), 'PARTIDA-GRUPO'])),
  );
  await Promise.all(seats.map((seat) => seat.ask('CONSONANTE n')));
  for (const { socket } of seats) socket.resetAndDestroy();
}

/** The memory of the server that `serve` runs, with its bots at full speed. */
export async function benchmark({ soakSeconds }) {
  const server = await startServer({ saved: true, ceiling: 2 * CONNECTIONS });
  const bots = await generator(server);
  const megabytes = [];
  const collected = [];
  let moves = 0;
  while (megabytes.length < SAMPLES) {
    const [played] = await Promise.all([
      bots.play((1000 * soakSeconds) / SAMPLES),
      visit(server.port, moves === 0),
    ]);
    moves += played;
    megabytes.push((await server.usage()).rssBytes / MEGABYTE);
    if (megabytes.length % (SAMPLES / 3) === 0) collected.push(await server.usage({ collect: true }));
  }
  console.log(`${moves} moves in ${soakSeconds} s. Resident MB: ${megabytes.map(Math.round).join(' ')}`);
  target('peak resident MB', (await server.usage()).peakBytes / MEGABYTE, { atMost: 150 });
  const [middle, last] = [1, 2].map((third) =>
    median(megabytes.slice((third * SAMPLES) / 3, ((third + 1) * SAMPLES) / 3)),
  );
  target('last third / middle third, median resident MB', last / middle, { atMost: 1.05 });
  for (const [third, { heapBytes, youngBytes }] of collected.entries()) {
    note(`MB of live heap after third ${third + 1}`, heapBytes / MEGABYTE);
    note('MB that V8 has set aside for young objects', youngBytes / MEGABYTE);
  }
  await bots.stop();
  await server.stop();
}
