import { defineTexts } from '../../protocol/text.js';

/** What cases of many clauses have to say. */
export const findings = defineTexts('ruleta.finding', {
  asExpected: { en: 'As expected.', es: 'Como se esperaba.' },
  silent: { en: 'No answer came.', es: 'No llegó ninguna respuesta.' },
  closed: { en: 'The server closed the connection.', es: 'El servidor cerró la conexión.' },
  notRefused: { en: 'It was not refused.', es: 'No se rechazó.' },
  tookEffect: { en: 'It took effect.', es: 'Tuvo efecto.' },
  refused: { en: 'It was refused.', es: 'Se rechazó.' },
  noPanel: { en: 'The answer has no panel.', es: 'La respuesta no incluye el panel.' },
  notServedAfter: {
    en: 'After it, an ordinary command no longer worked.',
    es: 'Después, un comando normal dejó de funcionar.',
  },
  needs: { en: 'It builds on {cause}, which failed.', es: 'Depende de {cause}, que ha fallado.' },
  avoided: {
    en: 'It would send “{text}”, which kills this server.',
    es: 'Enviaría «{text}», que tumba este servidor.',
  },
  oneAtATime: {
    en: 'It needs several clients at once, and the server attends to one at a time.',
    es: 'Necesita varios clientes a la vez, y el servidor los atiende de uno en uno.',
  },
  unlucky: {
    en: 'No phrase that came up allows it. It needs {need}.',
    es: 'Ninguna de las frases que salieron lo permite. Hace falta {need}.',
  },
  outOfLetters: {
    en: 'The phrase ran out of letters before the case got there.',
    es: 'La frase se quedó sin letras antes de llegar a lo que el caso prueba.',
  },
  onlyEcho: { en: 'Only the command itself came back.', es: 'Solo volvió el propio comando.' },
  noAccounts: {
    en: 'It needs new accounts, or more ready-made ones in the dialect file.',
    es: 'Necesita cuentas nuevas, o más cuentas preparadas en el archivo de dialecto.',
  },
  benchError: { en: 'The bench failed: {error}', es: 'El banco ha fallado: {error}' },
});

export const hints = defineTexts('ruleta.cause', {
  silence: {
    en: 'This branch sends nothing, the output is not flushed, or the thread is waiting for something else.',
    es: 'Esta rama no envía nada, no se vacía la salida (flush) o el hilo está esperando otra cosa.',
  },
  closed: {
    en: 'An uncaught exception probably ended this client’s thread.',
    es: 'Probablemente una excepción sin capturar terminó el hilo de este cliente.',
  },
  dialect: {
    en: 'If the server has commands of its own, describe them with --dialect.',
    es: 'Si el servidor usa comandos propios, descríbelos con --dialect.',
  },
});

/** What went wrong at each ordinary step. */
export const setbacks = defineTexts('ruleta.setback', {
  connect: { en: 'A new connection was not served.', es: 'No se atendió una conexión nueva.' },
  register: { en: 'A new account could not be registered.', es: 'No se pudo registrar una cuenta nueva.' },
  user: {
    en: 'The name of a registered account was not accepted.',
    es: 'No se aceptó el nombre de una cuenta registrada.',
  },
  password: { en: 'The right password was not accepted.', es: 'No se aceptó la clave correcta.' },
  solo: {
    en: 'No individual game started: no panel came.',
    es: 'No empezó la partida individual: no llegó el panel.',
  },
  letter: { en: 'No letter was revealed.', es: 'No se descubrió ninguna letra.' },
  join: {
    en: 'The request for a group game was not taken.',
    es: 'No se aceptó la petición de partida en grupo.',
  },
  start: {
    en: 'No group game started with a full table.',
    es: 'No empezó la partida en grupo con la mesa completa.',
  },
  turn: { en: 'No player’s move was accepted.', es: 'No se aceptó la jugada de ningún jugador.' },
});
