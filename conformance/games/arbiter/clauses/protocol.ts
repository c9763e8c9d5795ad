import type { ClauseRow } from '../../../kit/index.js';

export const PROTOCOL_CLAUSES = {
  'connection.protocol': {
    weight: 1,
    must: {
      en: 'speak the arbiter protocol, and offer this game',
      es: 'hablar el protocolo del árbitro y ofrecer este juego',
    },
    hint: { en: 'Check the address, the port and --game.', es: 'Revisa la dirección, el puerto y --game.' },
  },
  'connection.port': {
    weight: 1,
    must: { en: 'listen on the port of the protocol', es: 'escuchar en el puerto del protocolo' },
    hint: {
      en: 'The port is 2012, unless the policy names another.',
      es: 'El puerto es el 2012, salvo que la política indique otro.',
    },
  },
  'connection.hello': {
    weight: 1,
    must: {
      en: 'greet each client with * HELLO nejagar 1',
      es: 'saludar a cada cliente con * HELLO nejagar 1',
    },
    hint: {
      en: 'Send the greeting as soon as the connection is accepted, before reading.',
      es: 'Envía el saludo nada más aceptar la conexión, antes de leer.',
    },
  },
  'connection.bye': {
    weight: 1,
    must: {
      en: 'send * BYE before it closes a connection unasked',
      es: 'enviar * BYE antes de cerrar una conexión por su cuenta',
    },
    hint: {
      en: 'Write the line, flush it, and then close.',
      es: 'Escribe la línea, vacía el búfer y cierra después.',
    },
  },
  'line.framing': {
    weight: 3,
    must: {
      en: 'read lines ended by CR, LF or CRLF, however they are split, joined or spaced',
      es: 'leer líneas acabadas en CR, LF o CRLF, lleguen partidas, unidas o con más espacios',
    },
    hint: {
      en: 'One read is not one line. Keep a buffer for each client, and skip lines with no words.',
      es: 'Una lectura no es una línea. Guarda un búfer por cliente y salta las líneas sin palabras.',
    },
  },
  'line.limit': {
    weight: 2,
    must: {
      en: 'take lines of up to 200 characters, refuse longer ones whole, and send none longer',
      es: 'admitir líneas de hasta 200 caracteres, rechazar enteras las más largas y no enviar ninguna mayor',
    },
    hint: {
      en: 'Count characters, not bytes, and discard a long line up to its end.',
      es: 'Cuenta caracteres, no bytes, y descarta una línea larga hasta su final.',
    },
  },
  'reply.form': {
    weight: 2,
    must: {
      en: 'start every line with +Ok., -Err. CODE or an asterisk',
      es: 'empezar cada línea con +Ok., -Err. CÓDIGO o un asterisco',
    },
    hint: {
      en: 'Capitals, the full stop and the space after it all count.',
      es: 'Cuentan las mayúsculas, el punto y el espacio que le sigue.',
    },
  },
  'reply.single': {
    weight: 2,
    must: { en: 'give each command exactly one reply', es: 'dar a cada comando exactamente una respuesta' },
    hint: {
      en: 'Look for a path that returns without replying, or replies and carries on.',
      es: 'Busca un camino que salga sin responder, o que responda y siga adelante.',
    },
  },
  'reply.order': {
    weight: 2,
    must: {
      en: 'send the events of a command before its reply',
      es: 'enviar los eventos de un comando antes que su respuesta',
    },
    hint: {
      en: 'Write the reply last, after the events of every player.',
      es: 'Escribe la respuesta al final, tras los eventos de todos los jugadores.',
    },
  },
  'reply.code': {
    weight: 2,
    must: {
      en: 'refuse with an error code that fits the cause',
      es: 'rechazar con un código de error acorde con la causa',
    },
    hint: {
      en: 'The code is the first word after -Err. See the table of codes in the protocol.',
      es: 'El código es la primera palabra tras -Err. Consulta la tabla de códigos del protocolo.',
    },
  },
  'reply.refusal': {
    weight: 2,
    must: {
      en: 'change nothing, send no event and stay connected when it refuses a command',
      es: 'no cambiar nada, no enviar eventos y seguir conectado cuando rechaza un comando',
    },
    hint: {
      en: 'Make every check before the first change.',
      es: 'Haz todas las comprobaciones antes del primer cambio.',
    },
  },
  'command.unknown': {
    weight: 1,
    must: { en: 'refuse unknown commands', es: 'rechazar los comandos desconocidos' },
    hint: {
      en: 'Compare the whole first word, not its start.',
      es: 'Compara la primera palabra entera, no su comienzo.',
    },
  },
  'command.syntax': {
    weight: 2,
    must: {
      en: 'refuse missing, extra and malformed words',
      es: 'rechazar las palabras que faltan, sobran o están mal formadas',
    },
    hint: { en: 'Count the words before using them.', es: 'Cuenta las palabras antes de usarlas.' },
  },
  'command.state': {
    weight: 2,
    must: {
      en: 'refuse commands that the client’s state does not allow',
      es: 'rechazar los comandos que el estado del cliente no permite',
    },
    hint: {
      en: 'Check each command against the When column of the protocol.',
      es: 'Contrasta cada comando con la columna When del protocolo.',
    },
  },
  'command.ping': {
    weight: 1,
    must: { en: 'answer PING in every state', es: 'responder a PING en cualquier estado' },
    hint: { en: 'PING needs no name and no table.', es: 'PING no necesita nombre ni mesa.' },
  },
  'command.quit': {
    weight: 1,
    must: { en: 'reply to QUIT and close the connection', es: 'responder a QUIT y cerrar la conexión' },
    hint: {
      en: 'Send the reply, flush it, and close the socket.',
      es: 'Envía la respuesta, vacía el búfer y cierra el socket.',
    },
  },
  'server.survives': {
    weight: 4,
    must: {
      en: 'keep serving whatever a client sends or does',
      es: 'seguir atendiendo envíe o haga lo que haga un cliente',
    },
    hint: {
      en: 'Look for an uncaught exception, a write to a closed socket or a lock that is never released.',
      es: 'Busca una excepción sin capturar, una escritura en un socket cerrado o un cerrojo que no se libera.',
    },
  },
} satisfies Record<string, ClauseRow>;
