import { once } from 'node:events';
import { connect } from 'node:net';
import { Solver } from '#bots/ruleta/solver/solver';
import { ClientPool } from '#conformance/games/ruleta/load/clients';
import { SoloBots } from '#conformance/games/ruleta/load/solo-bot';
import { Script } from '#conformance/games/ruleta/load/solo-script';
import { drive } from '#load/driver';
import { Meter } from '#load/meter';
import { Party } from '#protocol/ruleta/client/party';
import { Remote } from '#protocol/ruleta/client/remote';
import { Discovery } from '#protocol/ruleta/discovery/discover';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { CONNECTIONS } from './rig.js';

const HOST = '127.0.0.1';
const LONGEST_WARM_UP_MS = 20_000;
const PATIENT_MS = 30_000;

/** A game as long as the generator's, for a client that reads nothing. */
export const BLIND_GAME = [
  'PARTIDA-INDIVIDUAL',
  ...[...'nrsldcmtaeoiupbqvg'].map(
    (letter) => `${'aeiou'.includes(letter) ? 'VOCAL' : 'CONSONANTE'} ${letter}`,
  ),
  'RESOLVER siete gatos verdes bailan toda la noche',
];

export const loginOf = (name) => [`REGISTRO -u ${name} -p clave`, `USUARIO ${name}`, 'PASSWORD clave'];

const GAME = BLIND_GAME.map((command) => Buffer.from(`${command}\n`));
const buffer = Buffer.alloc(64 * 1024);
let serial = 0;

/** One socket that takes each read for an answer. */
export class BareConnection {
  #at = 0;
  #onAnswer = () => {};

  constructor(port) {
    const onread = { buffer, callback: (length) => void this.#onAnswer(length) };
    this.socket = connect({ host: HOST, port, noDelay: true, onread });
  }

  /** With no command, it waits for the greeting. */
  ask(command) {
    if (command) this.socket.write(`${command}\n`);
    return new Promise((resolve) => {
      this.#onAnswer = (length) => resolve(buffer.toString('utf8', 0, length));
    });
  }

  async mustAccept(commands) {
    for (const command of commands) {
      const answer = await this.ask(command);
      if (!answer.startsWith('+Ok.')) throw new Error(`${command} got ${answer}`);
    }
  }

  play(clock) {
    return new Promise((resolve) => {
      const send = () => {
        this.socket.write(GAME[this.#at]);
        this.#at = (this.#at + 1) % GAME.length;
      };
      this.#onAnswer = () => {
        clock.moves++;
        if (clock.running) send();
        else resolve();
      };
      send();
    });
  }
}

/** The least that a client can do: one command in flight on each connection, and no look at the answers. */
export async function bareClient({ port }, { logsIn = true, count = CONNECTIONS } = {}) {
  const connections = [];
  while (connections.length < count) {
    const connection = new BareConnection(port);
    await (logsIn
      ? connection.mustAccept([undefined, ...loginOf(`bare${serial++}`)])
      : once(connection.socket, 'connect'));
    connections.push(connection);
  }
  return {
    async play(ms) {
      const clock = { running: true, moves: 0 };
      setTimeout(() => Object.assign(clock, { running: false }), ms);
      await Promise.all(connections.map((connection) => connection.play(clock)));
      return clock.moves;
    },
    stop: () => connections.map(({ socket }) => socket.destroy()),
  };
}

/** The bots of `load`, which find the dialect, and read and check every answer. */
export async function generator({ port }) {
  const remote = new Remote({
    solver: new Solver(),
    target: { host: HOST, port },
    timeoutMs: PATIENT_MS,
    figures: STATEMENT_FIGURES,
  });
  await (await Discovery.begin(remote, async () => 'alive')).upTo('table');
  const party = new Party(remote);
  const pool = new ClientPool(party);
  await pool.fill(CONNECTIONS, 0);
  const bots = new SoloBots(party, pool.served, new Script(remote));
  await bots.warmUp({ durationMs: LONGEST_WARM_UP_MS });

  const playInto = async (meter, pacing) => {
    const [fault] = await drive(bots.inPlay, meter, pacing);
    if (fault) throw new Error(`A bot stopped: ${fault.kind}`);
  };
  const meter = new Meter(CONNECTIONS, { everyMs: 100 });
  return {
    playInto,
    async play(durationMs) {
      const before = meter.counts.moves;
      await playInto(meter, { durationMs });
      return meter.counts.moves - before;
    },
    async stop() {
      meter.stop();
      await bots.finish();
      await party.leave();
    },
  };
}
