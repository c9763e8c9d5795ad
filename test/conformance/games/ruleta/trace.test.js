import t from 'tap';
import { tracing } from '#conformance/games/ruleta/trace/observer';
import { frame } from '#protocol/framing';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';

const asLine = (text) => Buffer.from(`${text}\n`);

/** Each step is `[client, command, reply, what the others get]`. Gives the clauses that are flagged. */
function flagged(steps, { figures, dialect, gapMs = 1000, write = asLine } = {}) {
  const notices = [];
  const observer = tracing({ ...STATEMENT_FIGURES, ...figures }, dialect)((notice) => notices.push(notice));
  const clients = [...new Set(steps.map(([client]) => client))];
  let at = 0;
  const see = (client, direction, text) =>
    observer.see({ at: ++at, client, direction, bytes: text === undefined ? Buffer.alloc(0) : write(text) });
  for (const client of clients) {
    see(client, 'opened');
    see(client, 'received', '+Ok. Usuario conectado');
  }
  for (const [client, command, reply, pushed] of steps) {
    at += gapMs;
    see(client, 'sent', command);
    if (reply) see(client, 'received', reply);
    if (pushed) for (const other of clients.filter((each) => each !== client)) see(other, 'received', pushed);
  }
  observer.waitUntil(at + 5000);
  return notices.map(({ clauses, message }) => clauses.join('|') || message.key);
}

const named = (who) => [
  [who, `REGISTRO -u user${who} -p clave`, '+Ok. Usuario registrado'],
  [who, `USUARIO user${who}`, '+Ok. Usuario correcto'],
];
const loggedIn = (who) => [...named(who), [who, 'PASSWORD clave', '+Ok. Usuario validado']];
const BLANK = '--- ---- ----- --- -----';
const WITH_N = '--- ---- ----- --- n-n--';
const HIT = `+Ok. Existe la consonante\n${WITH_N}`;
const miss = (panel) => `+Ok. No existe la consonante\n${panel}`;
const START = `+Ok. Empieza la partida\n${BLANK}`;
const SOLO = [...loggedIn('A'), ['A', 'PARTIDA-INDIVIDUAL', START]];
const TABLE = [
  ...['A', 'B', 'C'].flatMap(loggedIn),
  ...['A', 'B'].map((who) => [who, 'PARTIDA-GRUPO', '+Ok. Esperando jugadores']),
  ['C', 'PARTIDA-GRUPO', START, START],
];
const WAIT = '-Err. Debe esperar su turno';
const WRONG_PASSWORD = [...named('A'), ['A', 'PASSWORD otra', '+Ok. Usuario validado']];
const won = (points) => ['A', 'RESOLVER mas vale tarde que nunca', `+Ok. Enhorabuena. Puntos: ${points}`];

// biome-ignore format: one session a row
const BROKEN = [
  ['login.password', WRONG_PASSWORD],
  ['login.order', [['A', 'PASSWORD x', '+Ok. Usuario validado']]],
  ['login.required', [['A', 'PARTIDA-INDIVIDUAL', START]]],
  ['register.duplicate|register.new', [named('A')[0], named('A')[0]]],
  ['reply.prefix', [['A', 'USUARIO ana', 'Usuario incorrecto'], ['A', 'USUARIO eva', 'Usuario incorrecto']]],
  ['reply.wording', [...SOLO, ['A', 'CONSONANTE n', `+Ok. Has acertado\n${WITH_N}`]]],
  ['solo.no-game', [...loggedIn('A'), ['A', 'CONSONANTE n', HIT]]],
  ['solo.hit', [...SOLO, ['A', 'CONSONANTE s', HIT]]],
  ['solo.miss', [...SOLO, ['A', 'CONSONANTE z', `+Ok. Existe la consonante\n${BLANK}`]]],
  ['solo.miss|solo.hit', [...SOLO, ['A', 'CONSONANTE n', HIT], ['A', 'CONSONANTE z', miss(BLANK)]]],
  ['solo.invalid-letter', [...SOLO, ['A', 'VOCAL n', HIT]]],
  ['solo.solve-wrong', [...SOLO, ['A', 'RESOLVER no', '+Ok. Enhorabuena']]],
  ['solo.score', [...SOLO, won(100)]],
  ['group.turn|group.keep-turn', [...TABLE, ['A', 'CONSONANTE n', HIT, WITH_N], ['B', 'CONSONANTE z', miss(WITH_N)]]],
  ['group.keep-turn|group.turn', [...TABLE, ['A', 'CONSONANTE n', HIT, WITH_N], ['A', 'CONSONANTE z', WAIT]]],
  ['group.vowel-funds', [...TABLE, ['A', 'VOCAL i', `+Ok. No existe la vocal\n${BLANK}`]]],
  ['ruleta.trace.silence', [['A', 'USUARIO ana']]],
];

// biome-ignore format: one session a row
const RIGHT = {
  'a game': [...SOLO, ['A', 'CONSONANTE n', HIT], ['A', 'CONSONANTE z', miss(WITH_N)], ['A', 'CONSONANTE n', HIT], won(150)],
  'a table': [...TABLE, ['B', 'CONSONANTE n', WAIT], ['A', 'CONSONANTE z', miss(BLANK), BLANK], ['C', 'CONSONANTE n', HIT, WITH_N]],
  'an account from before the trace': [['A', 'USUARIO ana', '+Ok. Usuario correcto'], ['A', 'PASSWORD x', '+Ok. Usuario validado']],
  'two commands at once': [...named('A'), ['A', 'PASSWORD otra\nPASSWORD clave', '+Ok. Usuario validado']],
  'a game that is not followed': [...loggedIn('A'), ['A', 'PARTIDA-GRUPO', START], ['A', 'CONSONANTE r', '+Ok. Existe la consonante\n-err- --dr-d-r']],
  'a panel that comes late': [...SOLO, ['A', 'CONSONANTE n', '+Ok. Existe la consonante'], ['A', 'CONSONANTE z', miss(WITH_N)]],
};

for (const [clause, steps] of BROKEN) t.strictSame(flagged(steps), [clause], clause);
for (const [name, steps] of Object.entries(RIGHT)) t.strictSame(flagged(steps), [], name);

t.strictSame(flagged(WRONG_PASSWORD, { gapMs: 1 }), ['ruleta.trace.hurried'], 'haste is told, not judged');
t.strictSame(flagged([['A', 'USUARIO ana']], { write: Buffer.from }), ['ruleta.trace.unended']);

for (const send of ['crlf', 'nul', 'none', 'lf-block', 'write-utf']) {
  const write = (text) => frame(Buffer.from(text), { send, blockSize: 250 });
  t.strictSame(flagged(WRONG_PASSWORD, { write }), ['login.password'], `framed as ${send}`);
}

t.test('an edition’s words and a dialect’s are followed', async (t) => {
  const steps = [...named('A'), ['A', 'CLAVE otra', '+Ok. Adelante, pasa']];
  const commands = { password: 'CLAVE {password}' };
  const figures = { commands, texts: { 'right-password': 'Adelante, pasa' } };
  t.strictSame(flagged(steps), []);
  t.strictSame(flagged(steps, { figures }), ['login.password']);
  t.strictSame(flagged([['A', 'CLAVE x', '+Ok. Usuario validado']], { dialect: { commands } }), [
    'login.order',
  ]);
});
