import type { Tolerance, Tolerances } from '../../settings/policy.js';
import { defineText, type Message } from '../../text/messages.js';

type ReadingRow = readonly [worth: Tolerance, en: string, es: string];

/**
 * Where the statement is silent or at odds with itself. Teachers' policy files name these ids, so
 * they never change. The first reading of each point is the reference server's.
 */
// biome-ignore format: one reading a row
export const OPEN_POINTS = {
  'prefix-spelling': {
    standard: ['pass', 'Answers open with +Ok. and -Err.', 'Las respuestas empiezan por +Ok. y -Err.'],
    zero: ['pass', 'The prefix is written +0k., with a zero.', 'El prefijo se escribe +0k., con un cero.'],
    'en-dash': ['pass', 'The prefix is written –Err., with an en dash.', 'El prefijo se escribe –Err., con raya.'],
    'no-stop': ['pass', 'The prefix lacks its full stop.', 'Al prefijo le falta el punto.'],
    'other-case': ['warn', 'The prefix is in another letter case, such as +OK. or -ERR.', 'El prefijo cambia mayúsculas y minúsculas, como +OK. o -ERR.'],
  },
  'text-spelling': {
    exact: ['pass', 'The fixed text is spelt as in the statement.', 'El texto fijo se escribe como en el enunciado.'],
    'no-accents': ['pass', 'The fixed text lacks an accent.', 'Al texto fijo le falta una tilde.'],
    'other-case': ['warn', 'The fixed text is in another letter case.', 'El texto fijo cambia mayúsculas y minúsculas.'],
  },
  'register-name': {
    both: ['pass', 'Both REGISTRO and REGISTER are accepted.', 'Se aceptan REGISTRO y REGISTER.'],
    registro: ['pass', 'REGISTRO is accepted, but not REGISTER.', 'Se acepta REGISTRO, pero no REGISTER.'],
    register: ['pass', 'REGISTER is accepted, but not REGISTRO.', 'Se acepta REGISTER, pero no REGISTRO.'],
  },
  'register-dash': {
    both: ['pass', 'Both -u and –u are accepted.', 'Se aceptan -u y –u.'],
    hyphen: ['pass', '-u is accepted, but not –u with an en dash.', 'Se acepta -u, pero no –u con raya.'],
    'en-dash': ['pass', '–u with an en dash is accepted, but not -u.', 'Se acepta –u con raya, pero no -u.'],
  },
  terminator: {
    lf: ['pass', 'A command ends with LF.', 'Cada comando termina en LF.'],
    crlf: ['pass', 'A command must end with CRLF.', 'Cada comando debe terminar en CRLF.'],
    nul: ['pass', 'A command must end with NUL.', 'Cada comando debe terminar en NUL.'],
    none: ['pass', 'A command needs no terminator.', 'Los comandos no necesitan terminador.'],
    block: ['pass', 'A command fills a block of fixed size.', 'Cada comando ocupa un bloque de tamaño fijo.'],
    'write-utf': ['pass', 'Messages are framed as by Java’s writeUTF.', 'Los mensajes van como los envía writeUTF de Java.'],
    'object-stream': ['pass', 'Messages are strings in a Java object stream.', 'Los mensajes son cadenas en un flujo de objetos de Java.'],
  },
  encoding: {
    'utf-8': ['pass', 'Text is UTF-8.', 'El texto va en UTF-8.'],
    'windows-1252': ['pass', 'Text is Windows-1252.', 'El texto va en Windows-1252.'],
  },
  'extra-text': {
    none: ['pass', 'Every line opens with a prefix or is a panel.', 'Cada línea empieza por un prefijo o es un panel.'],
    extra: ['pass', 'Menus, notices or labels come around the answer.', 'La respuesta va rodeada de menús, avisos o rótulos.'],
    'bare-panel': ['pass', 'PARTIDA-INDIVIDUAL is answered with the panel and no prefix.', 'PARTIDA-INDIVIDUAL se responde con el panel, sin prefijo.'],
  },
  registering: {
    'stays-out': ['pass', 'Registering does not log in.', 'Registrarse no inicia la sesión.'],
    'logs-in': ['pass', 'Registering also logs in.', 'Registrarse también inicia la sesión.'],
  },
  'after-wrong-password': {
    'password-again': ['pass', 'After a wrong password or junk, another PASSWORD is taken.', 'Tras una clave errónea o un mensaje no válido se admite otro PASSWORD.'],
    'user-again': ['pass', 'After a wrong password or junk, USUARIO must be sent again.', 'Tras una clave errónea o un mensaje no válido hay que repetir USUARIO.'],
    closes: ['pass', 'After a wrong password or junk, the connection is closed.', 'Tras una clave errónea o un mensaje no válido se cierra la conexión.'],
  },
  'second-login': {
    refused: ['pass', 'A user cannot log in on two connections.', 'Un usuario no puede entrar por dos conexiones.'],
    allowed: ['pass', 'A user can log in on two connections.', 'Un usuario puede entrar por dos conexiones.'],
  },
  'resolver-attempt': {
    'not-counted': ['pass', 'RESOLVER is not counted as an attempt.', 'RESOLVER no cuenta como intento.'],
    counted: ['pass', 'RESOLVER is counted as an attempt.', 'RESOLVER cuenta como intento.'],
  },
  'refused-attempt': {
    'not-counted': ['pass', 'A refused letter is not counted as an attempt.', 'Una letra rechazada no cuenta como intento.'],
    counted: ['pass', 'A refused letter is counted as an attempt.', 'Una letra rechazada cuenta como intento.'],
  },
  'repeated-attempt': {
    counted: ['pass', 'A repeated letter is counted as an attempt.', 'Una letra repetida cuenta como intento.'],
    'not-counted': ['pass', 'A repeated letter is not counted as an attempt.', 'Una letra repetida no cuenta como intento.'],
  },
  'solo-vowels': {
    free: ['pass', 'Vowels are free in the individual game.', 'Las vocales son gratis en la partida individual.'],
    'need-points': ['warn', 'Vowels are refused in the individual game for lack of points.', 'En la partida individual se rechazan las vocales por falta de puntos.'],
  },
  'refused-move': {
    'keeps-turn': ['pass', 'A refused move keeps the turn.', 'Una jugada rechazada conserva el turno.'],
    'passes-turn': ['pass', 'A refused move passes the turn.', 'Una jugada rechazada pasa el turno.'],
  },
  'junk-out-of-turn': {
    invalid: ['pass', 'Junk out of turn is refused as invalid.', 'Un mensaje desconocido fuera de turno se rechaza por no válido.'],
    wait: ['pass', 'Junk out of turn is told to wait for the turn.', 'A un mensaje desconocido fuera de turno se le pide esperar el turno.'],
  },
  'repeated-letter': {
    accepted: ['pass', 'A repeated letter is accepted and earns nothing.', 'Una letra repetida se acepta y no da puntos.'],
    refused: ['pass', 'A repeated letter is refused.', 'Una letra repetida se rechaza.'],
    'points-twice': ['warn', 'A repeated consonant earns its points again.', 'Una consonante repetida vuelve a dar puntos.'],
  },
  'vowel-answer': {
    vocal: ['pass', 'A vowel is answered with “Existe la vocal”.', 'A una vocal se responde «Existe la vocal».'],
    consonante: ['pass', 'A vowel is answered with “Existe la consonante”.', 'A una vocal se responde «Existe la consonante».'],
  },
  accents: {
    folded: ['pass', 'A plain vowel reveals its accented form.', 'Una vocal sin tilde descubre también la acentuada.'],
    strict: ['pass', 'A plain vowel does not reveal its accented form.', 'Una vocal sin tilde no descubre la acentuada.'],
    shown: ['warn', 'Accented letters and ñ are visible from the start.', 'Las letras con tilde y la ñ se ven desde el principio.'],
    'hole-per-byte': ['warn', 'An accented letter or ñ takes two holes, one for each byte.', 'Una letra con tilde o la ñ ocupa dos huecos, uno por byte.'],
  },
  'resolver-matching': {
    lenient: ['pass', 'RESOLVER ignores accents, punctuation and extra spaces.', 'RESOLVER ignora tildes, signos de puntuación y espacios de más.'],
    strict: ['pass', 'RESOLVER wants the accents, punctuation or spaces as they are.', 'RESOLVER exige las tildes, los signos de puntuación o los espacios tal cual.'],
  },
  'letter-case': {
    either: ['pass', 'Letters are taken in either case.', 'Las letras valen en mayúscula y en minúscula.'],
    one: ['pass', 'Letters are taken in one case only.', 'Las letras solo valen en mayúscula o solo en minúscula.'],
  },
  'command-case': {
    either: ['pass', 'Command names are taken in either case.', 'Los comandos valen en mayúsculas y en minúsculas.'],
    one: ['pass', 'Command names are taken in one case only.', 'Los comandos solo valen en mayúsculas o solo en minúsculas.'],
  },
  'full-panel': {
    waits: ['pass', 'A panel with no holes left waits for RESOLVER.', 'Con el panel completo se espera a RESOLVER.'],
    wins: ['pass', 'A panel with no holes left ends the game as won.', 'Completar el panel gana la partida.'],
  },
  'turn-order': {
    arrival: ['pass', 'Turns follow the order of connection.', 'Los turnos siguen el orden de conexión.'],
    other: ['pass', 'Turns follow another fixed order, or start elsewhere.', 'Los turnos siguen otro orden fijo, o empieza otro jugador.'],
  },
  'group-winner': {
    solver: ['pass', 'Whoever solves the phrase wins the group game.', 'Gana la partida en grupo quien resuelve la frase.'],
    leader: ['pass', 'The player with most points wins, whoever solves.', 'Gana quien tiene más puntos, resuelva quien resuelva.'],
  },
  'group-statistics': {
    'not-counted': ['pass', 'Group games do not count in the statistics.', 'Las partidas en grupo no cuentan en la estadística.'],
    counted: ['pass', 'Group games count in the statistics.', 'Las partidas en grupo cuentan en la estadística.'],
  },
  'abandoned-game': {
    'not-counted': ['pass', 'Leaving a game does not count as a loss.', 'Abandonar una partida no cuenta como derrota.'],
    loss: ['pass', 'Leaving a game counts as a loss.', 'Abandonar una partida cuenta como derrota.'],
  },
  quit: {
    goodbye: ['pass', 'SALIR is answered and the connection closed.', 'SALIR recibe respuesta y se cierra la conexión.'],
    wordless: ['pass', 'SALIR closes the connection without a word.', 'SALIR cierra la conexión sin responder.'],
    'left-open': ['warn', 'SALIR ends the session but leaves the socket open.', 'SALIR termina la sesión, pero deja el socket abierto.'],
  },
  'quit-account': {
    kept: ['pass', 'The account outlives SALIR.', 'La cuenta se conserva tras SALIR.'],
    deleted: ['warn', 'SALIR deletes the account.', 'SALIR borra la cuenta.'],
  },
  'limit-unit': {
    characters: ['pass', 'The limit counts characters.', 'El límite cuenta caracteres.'],
    bytes: ['pass', 'The limit counts bytes.', 'El límite cuenta bytes.'],
    'with-terminator': ['warn', 'The terminator of a full-length message does not fit in the limit.', 'El terminador de un mensaje de longitud máxima no cabe en el límite.'],
  },
  'server-lines': {
    within: ['pass', 'The server’s own lines stay within the limit.', 'Las líneas del servidor respetan el límite.'],
    longer: ['warn', 'The server sent a line longer than the limit.', 'El servidor envió una línea más larga que el límite.'],
  },
  'long-message': {
    refused: ['pass', 'A message past the limit is refused.', 'Un mensaje que supera el límite se rechaza.'],
    closes: ['pass', 'A message past the limit closes its connection.', 'Un mensaje que supera el límite cierra su conexión.'],
    'carried-out': ['warn', 'A message past the limit is carried out, whole or cut.', 'Un mensaje que supera el límite se ejecuta, entero o recortado.'],
  },
  'name-length': {
    any: ['pass', 'Names and passwords may be as long as fits a message.', 'Nombres y claves pueden ser tan largos como quepa en un mensaje.'],
    limited: ['pass', 'Names or passwords have a limit of their own, of 8 or more.', 'Nombres o claves tienen un límite propio, de 8 o más.'],
  },
  'extra-client': {
    'turned-away': ['pass', 'A client past the ceiling is refused as it connects.', 'El cliente que supera el máximo se rechaza al conectar.'],
    'refused-login': ['pass', 'A client past the ceiling is refused at login.', 'El cliente que supera el máximo se rechaza al identificarse.'],
    unanswered: ['warn', 'A client past the ceiling is left unanswered.', 'El cliente que supera el máximo se queda sin respuesta.'],
  },
} as const satisfies Record<string, Record<string, ReadingRow>>;

export type OpenPoint = keyof typeof OPEN_POINTS;
export type ReadingOf<Point extends OpenPoint> = keyof (typeof OPEN_POINTS)[Point] & string;

export function describeReading(point: string, reading: string): Message {
  return { key: `ruleta.open.${point}.${reading}` };
}

const tolerances: Record<string, Record<string, Tolerance>> = {};
for (const [point, readings] of Object.entries<Record<string, ReadingRow>>(OPEN_POINTS)) {
  const worths: Record<string, Tolerance> = {};
  for (const [reading, [worth, en, es]] of Object.entries(readings)) {
    worths[reading] = worth;
    defineText(describeReading(point, reading).key, { en, es });
  }
  tolerances[point] = worths;
}

export const DEFAULT_TOLERANCES: Tolerances = tolerances;
