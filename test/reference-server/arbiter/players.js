import { loadGame } from '#reference-server/arbiter/load-game';
import { startArbiter } from '#reference-server/arbiter/server';
import { greeted } from '../line-client.js';

export async function arbiterFor(t, game, setup = {}) {
  const server = await startArbiter({
    game: typeof game === 'string' ? await loadGame(game) : game,
    port: 0,
    ...setup,
  });
  t.teardown(() => server.close());
  return server;
}

/** `say` gives the exact lines up to a command's reply, with no free text after an error's code. */
export async function named(server, name) {
  const client = await greeted(server);
  client.until = async (last) => {
    const lines = [await client.line()];
    while (lines.at(-1) !== undefined && !last.test(lines.at(-1))) lines.push(await client.line());
    return lines.map((line) => line?.replace(/^(-Err\. \w+).*/, '$1'));
  };
  client.say = (command) => {
    client.socket.write(`${command}\n`);
    return client.until(/^[+-]/);
  };
  client.news = async () => (await client.say('PING')).slice(0, -1);
  await client.say(`NAME ${name}`);
  return client;
}

/** Players at table 1, in order of seat, with nothing left to read. */
export async function atTable(server, creation, count = 2) {
  const players = [];
  for (let seat = 0; seat < count; seat++) {
    players.push(await named(server, `p${seat}`));
    await players[seat].say(seat === 0 ? `CREATE ${creation}` : 'JOIN 1');
  }
  for (const player of players) await player.news();
  return players;
}
