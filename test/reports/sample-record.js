// Made-up runs with one of everything that a report shows. Their sentences exist only in `texts`.
import { gradeOf } from '#conformance/engine/scoring';
import { RESTART_MARK } from '#reports/server-output';

const texts = {};

function line(en, es) {
  const key = `sample.${Object.keys(texts).length}`;
  texts[key] = { en, es };
  return { key };
}

const criteria = [
  { id: 'protocol', title: line('Protocol and messages', 'Protocolo y mensajes'), weight: 35 },
  { id: 'group', title: line('Group game', 'Juego colectivo'), weight: 45 },
];

// biome-ignore format: one clause a row
const clauses = [
  ['reply.wording', 'protocol', 2, line('use the fixed texts of the statement', 'usar los textos fijos del enunciado')],
  ['login.user', 'protocol', 9, line('accept a known name', 'aceptar un nombre conocido')],
  ['server.survives', 'protocol', 1, line('stay up through any input', 'seguir en pie ante cualquier entrada')],
  ['group.turn', 'group', 1, line('refuse each kind of move out of turn, with no effect on the panel or the points', 'rechazar cada tipo de jugada fuera de turno, sin efecto en el panel ni en los puntos')],
  ['group.points', 'group', 3, line('give points for each occurrence', 'dar puntos por cada aparición')],
].map(([id, criterion, weight, title]) => ({ id, criterion, weight, title, applies: true }));

const asExpected = line('As expected.', 'Como se esperaba.');
const outOfTurn = {
  expected: line('A move out of turn is refused.', 'Una jugada fuera de turno se rechaza.'),
  message: line(
    'The move was carried out, though it was not that player’s turn.',
    'La jugada se atendió, aunque no era el turno de ese jugador.',
  ),
  hint: line(
    'The turn is not checked before this kind of move is carried out.',
    'No se comprueba el turno antes de atender este tipo de jugada.',
  ),
};
const oddPrefix = { message: line('The prefix is written +OK.', 'El prefijo se escribe +OK.') };
const blocked = {
  message: line('Turns are not kept.', 'No se respetan los turnos.'),
  blockedBy: 'group.turn/vowel',
};

/** Each event is `[client, direction, bytes]`, with one character for each byte. */
export function sampleCase(id, verdict, details = {}, events = []) {
  const transcript = events.map(([client, direction, bytes = ''], at) => {
    return { at, client, direction, bytes: Buffer.from(bytes, 'latin1').toString('base64') };
  });
  const finding = { message: asExpected, hint: null, evidence: [...transcript.keys()] };
  const rest = { expected: asExpected, blockedBy: null, unrepeated: false, readings: [], durationMs: 5 };
  return {
    id,
    clause: id.split('/')[0],
    verdict,
    ...finding,
    ...rest,
    observed: { verdict, ...finding },
    transcript,
    ...details,
  };
}

// biome-ignore format: one event a row
const cases = [
  sampleCase('login.user/known', 'pass'),
  sampleCase('login.user/unknown', 'warn', oddPrefix),
  sampleCase('login.user/twice', 'warn', oddPrefix),
  sampleCase('login.user/slow', 'warn', { unrepeated: true, message: line('No answer came.', 'No llegó respuesta.') }),
  sampleCase('login.user/long', 'skipped', { message: line('Left out by --only.', 'Excluido por --only.') }),
  sampleCase('login.user/odd', 'error', { message: line('TypeError: x is undefined', 'TypeError: x is undefined') }),
  sampleCase('reply.wording/user', 'pass'),
  sampleCase('reply.wording/password', 'fail', {
    expected: line('“-Err. Error en la validación”', '«-Err. Error en la validación»'),
    message: line('The answer has other words.', 'La respuesta usa otras palabras.'),
    evidence: [1, 2, 3],
  }, [
    ['ana', 'received', '+Ok. Usuario conectado\n'],
    ['ana', 'sent', 'PASSWORD mala\n'],
    ['ana', 'received', '\x1b[31m-Err. Contrase\xc3'],
    ['ana', 'received', `\xb1a inv\xe1lida\r\n${'\0'.repeat(216)}`],
  ]),
  sampleCase('group.turn/vowel', 'fail', outOfTurn, [
    ['luis', 'sent', 'VOCAL a\n'],
    ['luis', 'received', '+Ok. Existe la vocal\n-a- -a-- -a-a-- -- -a-- --- ------ ---a---, - a ----- -a- -a--- -- -- ----a -- ------\n'],
    ['ana', 'received', 'Turno de: '],
    ['eva', 'silence'],
  ]),
  sampleCase('group.turn/consonant', 'fail', outOfTurn),
  sampleCase('group.turn/solve', 'pass'),
  sampleCase('group.points/once', 'blocked', blocked),
  sampleCase('group.points/twice', 'blocked', blocked),
  sampleCase('group.points/miss', 'pass'),
  sampleCase('group.points/total', 'inconclusive', {
    message: line('No score was shown.', 'No se mostró ninguna puntuación.'),
    hint: line('Print each player’s points after a move.', 'Muestra los puntos de cada jugador tras cada jugada.'),
  }),
  sampleCase('server.survives/any-input', 'fail', {
    expected: line('The server stays up.', 'El servidor sigue en pie.'),
    message: line('The server died.', 'El servidor murió.'),
  }, [
    ...Array.from({ length: 20 }, (_, n) => ['ana', 'sent', `JUNK ${n}\n`]),
    ['ana', 'received', 'menu\n'.repeat(30)],
    ['ana', 'reset'],
  ]),
];

const death = {
  kind: 'died',
  during: 'server.survives/any-input',
  message: line('The last thing sent was JUNK 19.', 'Lo último que se envió fue JUNK 19.'),
  restarted: true,
  output: 'Listening\r\n\x1b[31mjava.lang.NullPointerException\n\tat Main.main(Main.java:12)',
};
const byHand = [line('The server uses threads', 'El servidor usa hilos')];

export function sampleRecord(changes = {}) {
  const record = {
    format: 1,
    version: '1.0.0',
    game: 'sample',
    subject: 'launched',
    target: '127.0.0.1:2050',
    seed: 7,
    startedAt: '2026-01-05T10:00:00.000Z',
    durationMs: 8240,
    stopped: null,
    invocation: ['ruleta-bench', 'conformance', '--launch', 'java Main', '--seed', '7'],
    policy: {},
    dialect: {},
    discovered: [],
    criteria,
    clauses,
    byHand,
    cases,
    deaths: [death],
    launch: {
      command: 'java Main',
      starts: 2,
      output: `Listening\r\n\x1b[31mjava.lang.NullPointerException\n\tat Main.main(Main.java:12)\n${RESTART_MARK}Listening again\n`,
    },
    texts,
    ...changes,
  };
  return { ...record, grade: gradeOf({ ...record, provisional: record.stopped !== null }) };
}
