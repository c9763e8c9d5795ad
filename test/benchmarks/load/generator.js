import { bareClient, generator } from './clients.js';
import { startQuickServer } from './quick-server.js';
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

/** The generator against a bare client and tsung. The reference server is slower than the first two, and bounds them. */
export async function benchmark({ slices }) {
  const quick = await startQuickServer();
  console.log(quick ? 'Against a C epoll server:' : 'The C epoll server cannot be built here.');
  if (quick) await compare(quick, slices, target);
  console.log('Against the reference server:');
  await compare(
    await startServer({ ceiling: 4 * CONNECTIONS, countsWrites: true }),
    slices,
    quick ? note : target,
  );
}
