// A whole server in the manner of a Java program: each client has a loop that reads a line at a
// time, and its state is where that loop stands. It shares no code with the other servers.
import { once } from 'node:events';
import { createServer } from 'node:net';

const SAYINGS = [
  'El hábito no hace al monje',
  'Zapatero, a tus zapatos',
  'Las apariencias engañan',
  'Querer es poder',
];
const PRIZES = [...Array(5).fill(150), ...Array(4).fill(100), ...Array(3).fill(70), ...Array(4).fill(50)];
const INVALID = '-Err. Mensaje no válido';
const spanish = new Intl.Collator('es', { sensitivity: 'base', ignorePunctuation: true });
const same = (one, other) => spanish.compare(one, other) === 0;

class Disconnected extends Error {}

class Client {
  #text = '';

  constructor(socket) {
    this.socket = socket;
    this.chunks = socket.setEncoding('utf8').iterator({ destroyOnReturn: false });
  }

  println(...lines) {
    for (const line of lines) if (this.socket.writable) this.socket.write(`${line}\r\n`);
  }

  async readLine() {
    while (!this.#text.includes('\n')) {
      const { value, done } = await this.chunks.next().catch(() => ({ done: true }));
      if (done) throw new Disconnected();
      this.#text = this.#text.slice(0, 1000) + value;
    }
    const [line] = this.#text.split('\n', 1);
    this.#text = this.#text.slice(line.length + 1);
    return line.replace(/\r$/, '');
  }

  /** A line that is too long reads as an empty one, which no state accepts. */
  async readCommand() {
    const line = await this.readLine();
    if ([...line].length > 200) return '';
    if (line.trim() !== 'SALIR') return line.trim();
    this.println('+Ok. Gracias por jugar');
    throw new Disconnected();
  }
}

class Round {
  asked = [];

  /** `players[0]` has the turn. `purses` exists in group games only. */
  constructor(saying, players) {
    this.saying = saying;
    this.players = players;
    this.purses = players.length > 1 ? new Map(players.map((player) => [player, 0])) : undefined;
    for (const player of players) player.round = this;
    this.toAll('+Ok. Empieza la partida', this.board);
    this.callPlayer();
  }

  get board() {
    return this.saying.replace(/\p{L}/gu, (each) =>
      this.asked.some((letter) => same(letter, each)) ? each : '-',
    );
  }

  toAll(...lines) {
    for (const player of this.players) player.println(...lines);
  }

  callPlayer() {
    if (this.purses && this.players.length > 0) this.toAll(`Ahora juega ${this.players[0].user.name}.`);
  }

  take(client, line) {
    const [, verb, text] = /^(CONSONANTE|VOCAL|RESOLVER) +(.+)$/.exec(line) ?? [];
    if (!verb) client.println(INVALID);
    else if (client !== this.players[0]) client.println('-Err. Debe esperar su turno');
    else if (verb === 'RESOLVER') this.resolve(client, same(text, this.saying));
    else if (!(verb === 'VOCAL' ? /^[aeiou]$/i : /^[b-df-hj-np-tv-zñ]$/i).test(text)) client.println(INVALID);
    else if (verb === 'VOCAL' && this.purses?.get(client) < 50)
      client.println('-Err. No te llega para una vocal');
    else this.ask(client, verb.toLowerCase(), text);
  }

  ask(client, noun, letter) {
    const found = [...this.saying].filter((each) => same(each, letter)).length;
    const fresh = this.asked.some((each) => same(each, letter)) ? 0 : found;
    this.asked.push(letter);
    client.println(`+Ok. ${found ? 'Existe' : 'No existe'} la ${noun}`, this.board);
    if (!this.purses) return;
    this.purses.set(client, this.purses.get(client) + (noun === 'vocal' ? -50 : fresh * 50));
    for (const other of this.players.slice(1))
      other.println(`${client.user.name} prueba con la ${letter}.`, this.board);
    this.toAll(`${client.user.name} lleva ${this.purses.get(client)} puntos.`);
    if (fresh) return;
    this.players.push(this.players.shift());
    this.callPlayer();
  }

  resolve(client, isRight) {
    for (const player of this.players) player.round = undefined;
    if (this.purses) return this.closeTable(client, isRight);
    const { user } = client;
    user[isRight ? 'solved' : 'missed']++;
    if (isRight) user.points += PRIZES[this.asked.length + 1] ?? 0;
    client.println(
      isRight ? '+Ok. Enhorabuena' : '+Ok. Le deseamos mejor suerte la próxima vez',
      `Llevas ${user.solved} frases acertadas y ${user.missed} falladas, con ${user.points} puntos en total.`,
    );
  }

  closeTable(client, isRight) {
    if (!isRight) this.purses.set(client, 0);
    const rivals = this.players.slice(1).sort((one, other) => this.purses.get(other) - this.purses.get(one));
    const winner = isRight ? client : rivals[0];
    this.toAll(
      '+Ok. Se acabó la partida',
      ...this.players.map((player) => `${player.user.name} termina con ${this.purses.get(player)} puntos.`),
      winner ? `El ganador es ${winner.user.name}.` : 'No gana nadie.',
    );
  }

  abandon(client) {
    const heldTurn = client === this.players[0];
    this.players = this.players.filter((player) => player !== client);
    this.toAll(`${client.user.name} se ha marchado.`);
    if (heldTurn) this.callPlayer();
  }
}

class Casino {
  users = new Map();
  waiting = new Set();
  served = 0;
  rounds = 0;

  async serve(client) {
    this.served++;
    client.println('+Ok. Usuario conectado');
    try {
      client.user = await this.identify(client);
      for (;;) this.attend(client, await client.readCommand());
    } catch (error) {
      if (!(error instanceof Disconnected)) throw error;
    } finally {
      this.served--;
      this.waiting.delete(client);
      client.round?.abandon(client);
      client.socket.destroySoon();
    }
  }

  async identify(client) {
    for (;;) {
      const line = await client.readCommand();
      const [, newName, password] = /^REGISTRO [-–]u (\S+) [-–]p (\S+)$/.exec(line) ?? [];
      const [, name] = /^USUARIO (.+)$/.exec(line) ?? [];
      let user;
      if (newName) user = this.signUp(client, newName, password);
      else if (name) user = await this.signIn(client, this.users.get(name));
      else client.println(INVALID);
      if (user) return user;
    }
  }

  signUp(client, name, password) {
    if (this.users.has(name)) return client.println('-Err. Ya hay alguien con ese nombre');
    this.users.set(name, { name, password, solved: 0, missed: 0, points: 0 });
    client.println('+Ok. Te has registrado, ya puedes jugar');
    return this.users.get(name);
  }

  async signIn(client, user) {
    if (!user) return client.println('-Err. Usuario incorrecto');
    client.println('+Ok. Usuario correcto');
    const line = await client.readCommand();
    if (!line.startsWith('PASSWORD ')) return client.println(INVALID);
    if (line !== `PASSWORD ${user.password}`) return client.println('-Err. Error en la validación');
    client.println('+Ok. Usuario validado');
    return user;
  }

  attend(client, line) {
    if (client.round) client.round.take(client, line);
    else if (this.waiting.has(client) || !/^PARTIDA-(INDIVIDUAL|GRUPO)$/.test(line)) client.println(INVALID);
    else if (line === 'PARTIDA-INDIVIDUAL') this.deal([client]);
    else if (this.waiting.size < 2) {
      this.waiting.add(client);
      client.println('+Ok. Te hemos apuntado, espera a los demás');
    } else {
      this.deal([client, ...this.waiting]);
      this.waiting.clear();
    }
  }

  deal(players) {
    return new Round(SAYINGS[this.rounds++ % SAYINGS.length], players);
  }
}

export async function startThreaded({ port = 0 } = {}) {
  const casino = new Casino();
  const open = new Set();
  const server = createServer({ noDelay: true }, (socket) => {
    open.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => open.delete(socket));
    if (casino.served < 50) casino.serve(new Client(socket));
    else socket.resume().end('-Err. No quedan plazas\r\n');
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const close = async () => {
    for (const socket of open) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  return { port: server.address().port, close };
}
