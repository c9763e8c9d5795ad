// Servers of a sibling assignment: ruleta's frame around another game, with habits that students' servers have.
import { createServer } from 'node:net';

/**
 * One read is one message, whose last byte is cut off unseen. Registering logs in, and a user stays in until the
 * goodbye, which is `quit`. Its game is `DADO`, which gives a number from 1 to 6 to whoever has logged in.
 */
export function startSibling({ quit = 'SALIR', die = 4, heard = [] } = {}) {
  const passwords = new Map();
  const online = new Set();
  const sockets = new Set();

  function converse(socket) {
    let named;
    let user;
    const enter = (name, reply) => {
      online.add(name);
      user = name;
      return reply;
    };
    function answer(text) {
      const [, name, password] = /^REGISTRO -u (\S+) -p (\S+)$/.exec(text) ?? [];
      const [, verb, word] = /^(USUARIO|PASSWORD) (\S+)$/.exec(text) ?? [];
      if (text === 'DADO') return user ? `+Ok. Ha salido un ${die}` : '-Err. Debe identificarse';
      if ((name || verb) && user) return '-Err. Ya ha iniciado sesión';
      if (name && passwords.has(name)) return '-Err. Nombre en uso';
      if (name) return enter(name, passwords.set(name, password) && '+Ok. Usuario registrado');
      if (verb === 'USUARIO') {
        named = passwords.has(word) && !online.has(word) ? word : undefined;
        if (online.has(word)) return '-Err. Ese usuario ya está conectado';
        return named ? '+Ok. Usuario correcto' : '-Err. Usuario incorrecto';
      }
      if (verb !== 'PASSWORD') return '-Err. Mensaje no válido';
      return named && passwords.get(named) === word
        ? enter(named, '+Ok. Usuario validado')
        : '-Err. Error en la validación';
    }
    socket.on('data', (bytes) => {
      const text = bytes.toString().split('\0')[0];
      heard.push(text);
      if (!text.startsWith(quit)) return void socket.write(`${answer(text.slice(0, -1))}\n`);
      online.delete(user);
      socket.end('+Ok. Hasta pronto\n');
    });
    socket.write('+Ok. Usuario conectado\n');
  }

  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    converse(socket);
  });
  const close = () =>
    new Promise((resolve) => {
      server.close(resolve);
      for (const socket of sockets) socket.destroy();
    });
  return new Promise((resolve) =>
    server.listen(0, '127.0.0.1', () => resolve({ port: server.address().port, close })),
  );
}
