import { bareClient } from './clients.js';
import { alternate, CONNECTIONS, perMove, startServer, stopAll, target } from './rig.js';

async function sideOf(count) {
  const server = await startServer({ ceiling: count });
  return { server, client: await bareClient(server, { count }) };
}

/** What a move costs the reference server with ten times the clients. */
export async function benchmark({ slices }) {
  const sides = { '50 clients': await sideOf(CONNECTIONS), '500 clients': await sideOf(10 * CONNECTIONS) };
  const [few, many] = Object.values(await alternate(sides, slices));
  target('server CPU a move, 500 clients / 50', perMove(many, 'serverUs') / perMove(few, 'serverUs'), {
    atMost: 1.5,
  });
  await stopAll(sides);
}
