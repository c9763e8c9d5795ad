import { bareClient } from './clients.js';
import { alternate, note, perMove, rateRatio, startServer, stopAll, target } from './rig.js';

/** The reference server against a line echo, each driven by the same bare client. */
export async function benchmark({ slices }) {
  const servers = { echo: await startServer({ echo: true }), reference: await startServer() };
  const sides = {
    echo: { server: servers.echo, client: await bareClient(servers.echo, { logsIn: false }) },
    reference: { server: servers.reference, client: await bareClient(servers.reference) },
  };
  const { echo, reference } = await alternate(sides, slices);
  target('reference server / echo, moves a second', rateRatio(reference, echo), { atLeast: 0.8 });
  note('the same for each second of server CPU', perMove(echo, 'serverUs') / perMove(reference, 'serverUs'));
  await stopAll(sides);
}
