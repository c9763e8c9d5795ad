import { fault, inServer, inSession, saying } from './fault.js';

const respelt = (pattern, replacement, onlyKey) =>
  saying({ edit: (text, key) => (!onlyKey || key === onlyKey ? text.replace(pattern, replacement) : text) });

const reworded = (key, pattern, replacement) =>
  fault(
    `reply.wording/${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`,
    `Says "${replacement}" for "${pattern}".`,
    respelt(pattern, replacement, key),
  );

export const REPLY_FAULTS = [
  fault(
    'connection.port/any-port',
    'Listens on a port that the system picks, whichever it is asked for.',
    inServer({
      start(where) {
        return super.start({ ...where, port: 0 });
      },
    }),
    { launchOnly: true },
  ),

  fault('connection.greeting/none', 'Never greets.', saying({ greeting: null })),
  fault(
    'connection.greeting/only-when-alone',
    'Greets only while no other client is connected.',
    inSession({
      greet() {
        if (this.server.sessions.size === 1) super.greet();
      },
    }),
  ),

  fault('reply.prefix/none', 'Sends no prefixes.', respelt(/^(\+Ok|-Err)\. /, '')),
  fault(
    'reply.prefix/no-signs',
    'Writes "Ok." and "Err." without their signs.',
    respelt(/^[+-](?=Ok|Err)/, ''),
  ),
  fault('reply.prefix/error-colon', 'Refuses with "Error:".', respelt('-Err.', 'Error:')),
  fault(
    'reply.prefix/refusal-under-ok',
    'Refuses a wrong password under "+Ok.".',
    respelt('-Err.', '+Ok.', 'wrongPassword'),
  ),
  fault(
    'reply.prefix/waiting-under-err',
    'Tells a player to wait under "-Err.".',
    respelt('+Ok.', '-Err.', 'waiting'),
  ),
  fault('reply.prefix/miss-under-minus-ok', 'Reports a miss under "-Ok.".', respelt('+Ok.', '-Ok.', 'miss')),
  fault('reply.prefix/miss-under-err', 'Reports a miss under "-Err.".', respelt('+Ok.', '-Err.', 'miss')),

  reworded('greeting', 'Usuario conectado', 'Bienvenido a la ruleta'),
  reworded('knownUser', 'Usuario correcto', 'Introduzca la clave'),
  reworded('unknownUser', 'Usuario incorrecto', 'No conozco ese nombre'),
  reworded('validated', 'Usuario validado', 'Sesión iniciada'),
  reworded('wrongPassword', 'Error en la validación', 'Clave equivocada'),
  reworded('invalid', 'Mensaje no válido', 'Orden desconocida'),
  reworded('hit', 'Existe la', 'Has acertado la'),
  reworded('miss', 'No existe la', 'Has fallado la'),
  reworded('soloWon', 'Enhorabuena', 'Muy bien, era esa'),
  reworded('soloLost', 'Le deseamos mejor suerte la próxima vez', 'Has perdido'),
  reworded('groupStart', 'Empieza la partida', 'A jugar'),
  reworded('notYourTurn', 'Debe esperar su turno', 'No te toca'),
];
