import { bareClient, generator } from './clients.js';
import { separateFrom } from './cores.js';
import { alternate, CONNECTIONS, note, perMove, rateRatio, startServer, stopAll, target } from './rig.js';
import { hasTsung, tsung } from './tsung.js';

const TARGETS = { bare: 0.7, tsung: 2 };

async function compare(server, slices, report) {
  const sides = {
    generator: { server, client: await generator(server) },
    bare: { server, client: await bareClient(server) },
    ...(hasTsung() && { tsung: { server, client: await tsung(server) } }),
  };
  try {
    const results = await alternate(sides, slices);
    for (const [name, atLeast] of Object.entries(TARGETS)) {
      const [ours, theirs] = [results.generator, results[name]];
      if (!theirs) console.log(`       ${name} is not installed`);
      else {
        report(`generator / ${name}, moves a second`, rateRatio(ours, theirs), { atLeast });
        note(
          'the same for each second of client CPU',
          perMove(theirs, 'clientUs') / perMove(ours, 'clientUs'),
        );
      }
    }
  } finally {
    await stopAll(sides);
  }
}

/** The generator against a bare client and tsung. Left free, tsung takes time from the server's core too. */
export async function benchmark({ slices }) {
  const start = () => startServer({ ceiling: 4 * CONNECTIONS, countsWrites: true });
  const server = await start();
  const release = separateFrom(server);
  if (release) {
    console.log('With one core for the server and one for the client:');
    await compare(server, slices, target).finally(release);
  }
  console.log('With every process free to use any core:');
  await compare(release ? await start() : server, slices, release ? note : target);
}
