import { startCEcho } from './c-echo.js';
import { bareClient } from './clients.js';
import { alternate, note, perMove, rateRatio, startServer, stopAll, target } from './rig.js';

async function sideOf(server, options) {
  return { server, client: await bareClient(server, options) };
}

/** The reference server against a line echo in Node, and one in C as the limit, each driven by the same bare client. */
export async function benchmark({ slices }) {
  const cEcho = await startCEcho();
  const sides = {
    'Node echo': await sideOf(await startServer({ echo: true }), { logsIn: false }),
    ...(cEcho && { 'C echo': await sideOf(cEcho, { logsIn: false }) }),
    reference: await sideOf(await startServer()),
  };
  const { reference, ...echoes } = await alternate(sides, slices);
  for (const [name, echo] of Object.entries(echoes)) {
    const report = name === 'Node echo' ? target : note;
    report(`reference server / ${name}, moves a second`, rateRatio(reference, echo), { atLeast: 0.8 });
    note(
      'the same for each second of server CPU',
      perMove(echo, 'serverUs') / perMove(reference, 'serverUs'),
    );
  }
  if (!cEcho) console.log('       the C echo needs Linux and cc');
  await stopAll(sides);
}
