// A whole server in the manner of a C program: plain records, and one switch on the command.
// It shares no code with the other servers.
import net from 'node:net';

const PHRASES = ['MUCHO RUIDO Y POCAS NUECES', 'QUIEN MAL ANDA, MAL ACABA', 'NO ES ORO TODO LO QUE RELUCE'];
const INVALID = '-Err. Mensaje no válido';

function put(client, text) {
  if (client.socket.writable) client.socket.write(`${text}\n`);
}

const mask = (game) => game.phrase.replace(/[A-Z]/g, (letter) => (game.said.includes(letter) ? letter : '-'));

function newGame(world, players, isGroup) {
  const phrase = PHRASES[world.gamesPlayed++ % PHRASES.length];
  const game = { phrase, said: '', players, isGroup, turn: 0 };
  for (const player of players) {
    Object.assign(player, { game, points: 0 });
    put(player, `+Ok. Empieza la partida\n${mask(game)}`);
  }
  callTurn(game);
}

function callTurn(game) {
  if (game.isGroup && game.players.length > 0) put(game.players[game.turn], '+Ok. Te toca');
}

function playLetter(client, command, letter) {
  const { game } = client;
  const isVowel = command === 'VOCAL';
  if (!/^[A-ZÑ]$/.test(letter) || 'AEIOU'.includes(letter) !== isVowel) return put(client, INVALID);
  if (game.said.includes(letter)) return put(client, '-Err. Letra repetida');
  if (game.isGroup && isVowel && client.points < 50) return put(client, '-Err. Saldo insuficiente');
  const times = game.phrase.split(letter).length - 1;
  game.said += letter;
  client.points += isVowel ? -50 : 50 * times;
  const balance = game.isGroup ? `\nSaldo: ${client.points}` : '';
  put(client, `+Ok. ${times ? 'Existe' : 'No existe'} la ${command.toLowerCase()}: ${mask(game)}${balance}`);
  for (const other of game.players) {
    if (other !== client) put(other, `${mask(game)}\n[${client.user.name}] ${command} ${letter}`);
  }
  if (times > 0) return;
  game.turn = (game.turn + 1) % game.players.length;
  callTurn(game);
}

function pointsFor(attempts) {
  if (attempts < 5) return 150;
  if (attempts < 9) return 100;
  if (attempts < 12) return 70;
  return attempts < 16 ? 50 : 0;
}

function endSolo(client, isRight) {
  const { user, game } = client;
  user[isRight ? 'won' : 'lost']++;
  if (isRight) user.score += pointsFor(game.said.length);
  const verdict = isRight ? 'Enhorabuena' : 'Le deseamos mejor suerte la próxima vez';
  put(client, `+Ok. ${verdict}\nACERTADAS\tFALLADAS\tPUNTOS\n${user.won}\t${user.lost}\t${user.score}`);
}

function endGroup(client, isRight) {
  const { players } = client.game;
  if (!isRight) client.points = 0;
  const ranking = players.filter((each) => each !== client).sort((one, other) => other.points - one.points);
  const winner = isRight ? client : ranking[0];
  const rows = players.map((each) => `${each.user.name} -> ${each.points}`).join('\n');
  for (const each of players)
    put(each, `+Ok. Fin del juego\n${rows}\nGANADOR: ${winner?.user.name ?? 'ninguno'}`);
}

function play(client, command, rest) {
  const { game } = client;
  if (!game) return put(client, '-Err. No estás jugando');
  if (game.players[game.turn] !== client) return put(client, '-Err. Debe esperar su turno');
  if (rest === '') return put(client, INVALID);
  if (command !== 'RESOLVER') return playLetter(client, command, rest.toUpperCase());
  const lettersOf = (text) => text.toUpperCase().replace(/[ ,.]/g, '');
  (game.isGroup ? endGroup : endSolo)(client, lettersOf(rest) === lettersOf(game.phrase));
  for (const player of game.players) player.game = null;
}

function askForGame(world, client, command) {
  if (!client.user) return put(client, '-Err. Identifícate');
  if (client.game || world.queue.includes(client)) return put(client, '-Err. Ya estás en una partida');
  if (command === 'PARTIDA-INDIVIDUAL') return newGame(world, [client], false);
  if (world.queue.push(client) === 3) newGame(world, world.queue.splice(0), true);
  else put(client, `+Ok. Esperando jugadores (${world.queue.length}/3)`);
}

function identify(world, client, command, rest) {
  if (client.user || rest === '') return put(client, INVALID);
  if (command === 'USUARIO') {
    client.named = world.users.get(rest);
    return put(client, client.named ? '+Ok. Usuario correcto' : '-Err. Usuario incorrecto');
  }
  if (command === 'PASSWORD') {
    if (client.named?.password === rest) client.user = client.named;
    return put(client, client.user ? '+Ok. Usuario validado' : '-Err. Error en la validación');
  }
  const [, name, password] = /^-u (\S+) -p (\S+)$/.exec(rest) ?? [];
  if (!name) return put(client, INVALID);
  if (world.users.has(name)) return put(client, '-Err. Nombre ocupado');
  world.users.set(name, { name, password, won: 0, lost: 0, score: 0 });
  put(client, '+Ok. Cuenta creada');
}

function drop(world, client) {
  if (!world.clients.delete(client)) return;
  world.queue = world.queue.filter((each) => each !== client);
  client.socket.end();
  const { game } = client;
  if (!game) return;
  const index = game.players.indexOf(client);
  const heldTurn = index === game.turn;
  game.players.splice(index, 1);
  game.turn = (index < game.turn ? game.turn - 1 : game.turn) % game.players.length;
  for (const other of game.players) put(other, `+Ok. ${client.user.name} deja el juego`);
  if (heldTurn) callTurn(game);
}

function dispatch(world, client, line) {
  if ([...line].length > 200) return put(client, '-Err. Mensaje demasiado largo');
  const [command, ...words] = line.trim().split(' ');
  const rest = words.join(' ').trim();
  switch (command) {
    case 'REGISTER':
    case 'USUARIO':
    case 'PASSWORD':
      return identify(world, client, command, rest);
    case 'PARTIDA-INDIVIDUAL':
    case 'PARTIDA-GRUPO':
      return rest ? put(client, INVALID) : askForGame(world, client, command);
    case 'CONSONANTE':
    case 'VOCAL':
    case 'RESOLVER':
      return play(client, command, rest);
    case 'SALIR':
      return rest ? put(client, INVALID) : drop(world, client);
    default:
      return put(client, INVALID);
  }
}

function welcome(world, socket) {
  const client = { socket, input: '' };
  world.sockets.add(socket);
  socket.setEncoding('utf8');
  for (const event of ['end', 'error', 'close']) socket.on(event, () => drop(world, client));
  socket.on('close', () => world.sockets.delete(socket));
  socket.on('data', (text) => {
    const lines = (client.input + text).split(/\r?\n/);
    client.input = lines.pop().slice(0, 1000);
    for (const line of lines) if (world.clients.has(client)) dispatch(world, client, line);
  });
  if (world.clients.size === 50) return socket.end('-Err. Demasiados clientes\n');
  world.clients.add(client);
  put(client, '+0k. Usuario conectado');
}

export function startProcedural({ port = 0 } = {}) {
  const world = { users: new Map(), clients: new Set(), sockets: new Set(), queue: [], gamesPlayed: 0 };
  const server = net.createServer({ noDelay: true }, (socket) => welcome(world, socket));
  const close = () =>
    new Promise((resolve) => {
      server.close(() => resolve());
      for (const socket of world.sockets) socket.destroy();
    });
  return new Promise((resolve, reject) => {
    server
      .on('error', reject)
      .listen(port, '127.0.0.1', () => resolve({ port: server.address().port, close }));
  });
}
