import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { startServer } from '#reference-server/ruleta/server';

export const PHRASE = 'Año de nieves, ¡año de más bienes!';
export const HIDDEN = '--- -- ------, ¡--- -- --- ------!';
const BARRIER = '-Err. Mensaje no válido: demasiado largo';

/** A plain client with none of the bench's tolerance: these tests hold the server to its exact words. */
export class LineClient {
  constructor({ host, port }) {
    this.socket = connect({ host, port, noDelay: true });
    this.lines = createInterface({ input: this.socket })[Symbol.asyncIterator]();
  }

  /** `undefined` once the server has closed. */
  async line() {
    return (await this.lines.next()).value;
  }

  /** All that has arrived and all that `messages` bring, up to the answer to an over-long message. */
  async ask(...messages) {
    this.socket.write([...messages, 'x'.repeat(1000), ''].join('\n'));
    const lines = [];
    for (let line = await this.line(); line !== BARRIER && line !== undefined; line = await this.line()) {
      lines.push(line);
    }
    return lines;
  }

  async drop() {
    await once(this.socket.end(), 'close');
  }
}

export async function greeted(server) {
  const client = new LineClient(server);
  client.greeting = await client.line();
  return client;
}

export async function loggedIn(server, name) {
  const client = await greeted(server);
  const answers = await client.ask(`REGISTRO -u ${name} -p k`, `USUARIO ${name}`, 'PASSWORD k');
  if (answers.at(-1) !== '+Ok. Usuario validado') throw new Error(`Cannot log in: ${answers}`);
  return client;
}

/** Players at one table, in turn order, with nothing left to read. */
export async function seated(server, names = ['ana', 'bea', 'eva']) {
  const players = [];
  for (const name of names) players.push(await loggedIn(server, name));
  for (const player of players) await player.ask('PARTIDA-GRUPO');
  for (const player of players) await player.ask();
  return players;
}

export async function serverFor(t, { figures, ...options } = {}) {
  const server = await startServer({
    port: 0,
    proverbs: [PHRASE],
    figures: { ...STATEMENT_FIGURES, ...figures },
    ...options,
  });
  t.teardown(() => server.close());
  return server;
}
