import { bareClient, generator } from './clients.js';
import { alternate, CONNECTIONS, note, perMove, rateRatio, startServer, stopAll, target } from './rig.js';
import { hasTsung, tsung } from './tsung.js';

/** The generator against a bare client and tsung, all on one reference server. */
export async function benchmark({ slices }) {
  const server = await startServer({ ceiling: 4 * CONNECTIONS, countsWrites: true });
  const sides = {
    generator: { server, client: await generator(server) },
    bare: { server, client: await bareClient(server) },
    ...(hasTsung() && { tsung: { server, client: await tsung(server) } }),
  };
  try {
    const results = await alternate(sides, slices);
    for (const [name, atLeast] of Object.entries({ bare: 0.7, tsung: 2 })) {
      const [ours, theirs] = [results.generator, results[name]];
      if (!theirs) console.log(`       ${name} is not installed`);
      else {
        target(`generator / ${name}, moves a second`, rateRatio(ours, theirs), { atLeast });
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
