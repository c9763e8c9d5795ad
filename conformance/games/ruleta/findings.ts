import { defineTexts } from '../../kit/engine.js';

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
  needsFeature: {
    en: 'It needs what this server has not got, without which a refusal would prove nothing. {lack}',
    es: 'Necesita algo que este servidor no tiene, y sin ello un rechazo no demostraría nada. {lack}',
  },
  stopped: {
    en: 'The case did not get as far as what it tries. {setback}',
    es: 'El caso no llegó hasta lo que prueba. {setback}',
  },
  killsOnTheWay: {
    en: 'The server does not live to reach what the case tries. {death}',
    es: 'El servidor no aguanta hasta lo que el caso prueba. {death}',
  },
  noOwnAccounts: {
    en: 'It needs clients with accounts of their own, and on this server the login does not give them one.',
    es: 'Necesita clientes con cuenta propia, y en este servidor identificarse no se la da.',
  },
  nothingSeen: {
    en: 'The server gave no occasion to observe it.',
    es: 'El servidor no dio ocasión de observarlo.',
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
  noRoomForAccounts: {
    en: 'It needs a new account, and the server takes no more. Give it room for 1000, and empty its list before a run.',
    es: 'Necesita una cuenta nueva, y el servidor no admite más. Dale sitio para 1000 y vacía su lista antes de cada ejecución.',
  },
  otherScore: {
    en: '{player} should end with {points} points, but the scores shown are {shown}.',
    es: '{player} debería terminar con {points} puntos, pero las puntuaciones mostradas son {shown}.',
  },
  vowelsBought: {
    en: 'A consonant with {occurrences|# occurrence|# occurrences} paid for {vowels|# vowel|# vowels}.',
    es: 'Una consonante con {occurrences|# aparición|# apariciones} dio para {vowels|# vocal|# vocales}.',
  },
  pointsNotShown: {
    en: 'The server never shows the points, and the vowels that it sells do not tell them. Printing them after each move would.',
    es: 'El servidor nunca muestra los puntos, y no se deducen de las vocales que vende. Bastaría con mostrarlos tras cada jugada.',
  },
  noScores: {
    en: 'A player was not sent the scores, which are {scores}.',
    es: 'A un jugador no se le enviaron las puntuaciones, que son {scores}.',
  },
  severalAnswers: {
    en: 'One message of {length} characters got more than one answer.',
    es: 'Un solo mensaje de {length} caracteres recibió más de una respuesta.',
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
  missing: {
    en: 'This part is not written yet, or is never reached. If the server has commands of its own, describe them with --dialect.',
    es: 'Esta parte aún no está escrita, o nunca se llega a ella. Si el servidor usa comandos propios, descríbelos con --dialect.',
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
