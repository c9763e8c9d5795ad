import t from 'tap';
import { Unframer } from '#protocol/framing';
import { claimOf, letterOutcomeOf, solveOutcomeOf, stanceOf } from '#protocol/ruleta/meaning';
import { countsIn, scoresIn } from '#protocol/ruleta/numbers';
import { Panel } from '#protocol/ruleta/panel';
import { spellingOf } from '#protocol/ruleta/prefix';
import { readReply } from '#protocol/ruleta/reply';
import { Vocabulary } from '#protocol/ruleta/vocabulary';
import { winnersIn } from '#protocol/ruleta/winner';

function read(text, context = {}) {
  const vocabulary = new Vocabulary(context.patterns);
  for (const name of ['bcd', 'fgh', 'jlm']) vocabulary.addName(name);
  return readReply(text, { vocabulary, ...context });
}

const opening = (text) => read(text).opening?.panel;
const each = (t, rows, reading) => {
  for (const [text, expected] of rows) t.strictSame(reading(text), expected, JSON.stringify(text));
};

t.test('an opening panel is found wherever it stands', async (t) => {
  const rows = [
    ['----- --------, ---- ---\n', '_____ ________, ____ ___'],
    ['+Ok. Empieza la partida - ----- ---\n', '_ _____ ___'],
    ['+Ok. Empieza la partida-- ----- ----Err. Debe esperar su turno', '__ _____ ___'],
    ['------------\n+Ok. Frase:__ _____ ___\n------------\n', '__ _____ ___'],
    ['+Ok. Adivina «¿----- ---?».\n', '¿_____ ___?'],
    ['\x1b[1m| ** ***ñ* *** |\x1b[0m\n', '__ ___ñ_ ___'],
    ['-- / ----, / ---\n', '__ ____, ___'],
    ['Panel: _ _   _ _ _ _ ,   _ _ _\n', '__ ____, ___'],
    ['+Ok. panel="------ --- -------, -- ---" tries=0\r\n', '______ ___ _______, __ ___'],
    ['{"panel":"- ----- ---","intentos":0}\n', '_ _____ ___'],
    ['║--- ----- ----║\n', '___ _____ ____'],
    ['🧩-- ----- ---.🧩\n', '__ _____ ___.'],
    ['Panel <-- -- ----- --- --> suerte\n', '__ _____ ___'],
    ['Partida 7 -- ------ 13, -- -- ----- 0 intentos\n', '__ ______ 13, __ __ _____'],
    ['Frase: A ----- -------, D--- --\n', 'A _____ _______, D___ __'],
  ];
  each(t, rows, (text) => opening(text)?.text);
});

t.test('rulers and menus are not panels', async (t) => {
  for (const text of [
    '-----------\n',
    '--- MENU ---\n',
    '---- ---- ----\n',
    'REGISTRO -u a -p b - PARTIDA-GRUPO\n',
  ]) {
    t.notOk(read(text).opening?.unmistakable, JSON.stringify(text));
  }
});

t.test('a later panel is found by its layout', async (t) => {
  const panel = opening('----- --------, ---- ---');
  const rows = [
    ['+Ok. Existe la consonante\n-err- ---r---r, ---- ---\n', '_err_ ___r___r, ____ ___'],
    ['+Ok. Existe p---- --------, p--- ---+Ok. Turno de bcd', 'p____ ________, p___ ___'],
    ['Era: Perro ladrador, poco más\n', 'Perro ladrador, poco más'],
    ['+Ok. Existe la consonante\n-err- ---r---r, --', undefined],
  ];
  each(t, rows, (text) => read(text, { panel }).panels.at(-1)?.text);
  t.equal(
    stanceOf(read('+Ok. Existe\n-err- ---r---r, ---- ---\n', { panel })),
    'accepted',
    '"perro" is not -Err',
  );

  const [wide] = read('-ñ- -- ------\n', { panel: opening('---- -- ------') }).panels;
  t.ok(wide.hasHolePerByte);
  t.equal(wide.text, '_ñ_ __ ______');
});

t.test('the prefix is not the verdict', async (t) => {
  const rows = [
    ['+0k. Usuario conectado\n', 'accepted'],
    ['–Err. Usuario incorrecto\n', 'refused'],
    ['+Ok. El usuario ya existe\n', 'refused'],
    ['-Err. Usuario validado\n', 'accepted'],
    ['-Err. Usuario registrado\n', 'refused'],
    ['+Ok. Usuario encontrado, falta la contraseña\n', 'unclear'],
    ['Comando no reconocido.\n', 'refused'],
    ['-err no t toca', 'refused'],
    ['Nuevo cliente conectado: 5\n-Err.\n', 'refused'],
    ['Si hay un error, escribe AYUDA\n+Ok. Usuario validado\n', 'accepted'],
  ];
  each(t, rows, (text) => stanceOf(read(text)));
  t.strictSame(read('HOLA\n', { sent: 'HOLA' }).lines, [], 'an echo says nothing');
  t.equal(stanceOf(read('Nanay\n', { patterns: { refused: ['^nanay'] } })), 'refused', 'a teacher’s pattern');
});

t.test('prefix spellings', async (t) => {
  const rows = [
    ['+Ok. a', 'standard'],
    ['+0k. a', 'zero'],
    ['–Err. a', 'en-dash'],
    ['-Err a', 'no-stop'],
    ['+OK. a', 'other-case'],
    ['- Err. a', undefined],
    ['Error: a', undefined],
    ['-Ok. a', undefined],
  ];
  each(t, rows, (text) => spellingOf(read(text).lines[0].prefix));
});

t.test('a hit is a panel that changed', async (t) => {
  const panel = opening('-- ----- ---');
  const rows = [
    ['+Ok. No existe la consonante -n ----- ---\n', 'hit'],
    ['+Ok. Existe la consonante -- ----- ---\n', 'miss'],
    ['-Err. No existe la consonante\n', 'miss'],
    ['Incorrecto.\nFrase: -- ----- ---\n', 'miss'],
    ['-Err. Debe esperar su turno\n-- ----- ---\n', 'refused'],
    ['+OK. No tienes puntuacion suficiente\n', 'refused'],
  ];
  each(t, rows, (text) => letterOutcomeOf(read(text, { panel }), panel));
  t.equal(claimOf(read('+Ok. Existe la consonante -- ----- ---\n', { panel })), 'hit');
});

t.test('messages that run together are told apart', async (t) => {
  const rows = [
    ['- Err. No es tu turnoTurno de bcd', ['no es tu turno', 'turno de @']],
    ['+Ok. Turno de fgh.¡Te toca!', ['turno de @', 'te toca']],
    ['+Ok. Usuario no vÃ¡lido. Prueba otra vez', ['usuario no va lido prueba otra vez']],
  ];
  each(t, rows, (text) => read(text).lines.map((line) => line.skeleton));
});

t.test('endings', async (t) => {
  const rows = [
    ['+Ok. Enhorabuena. Acertadas: 1. Falladas: 2\n', 'won'],
    ['+Ok. Enhorabuena. Has acertado 1 frases y has fallado 2\n', 'won'],
    ['+Ok. Le deseamos mejor suerte la próxima vez. Has acertado 3\n', 'lost'],
    ['+OK Refrán no resuelto\n', 'lost'],
    ['-Err. Frase incorrecta\n', 'lost'],
    ['-Err. Comando incorrecto\n', 'refused'],
    ['+Ok. Pues eso\n', 'unclear'],
  ];
  each(t, rows, (text) => solveOutcomeOf(read(text)));
});

t.test('numbers are whole, and labelled before or after', async (t) => {
  const rows = [
    ['Aciertos: 3 Fallos: 2 Puntos: 164\n', 'wins 3, losses 2, score 164'],
    ['3 aciertos, 2 fallos, 150 puntos (60 %)\n', 'wins 3, losses 2, score 150'],
    ['Stats:\n\tTotal score: 70\n\tWins: 1\n\tLoses: 0\n', 'score 70, wins 1, losses 0'],
    ['van 1 acertadas 2 falladas y 150 pntos\n', 'wins 1, losses 2, undefined 150'],
    ['Resueltas: 1. No resueltas: 4\n', 'wins 1, losses 4'],
    ['Ganadas 1 / Perdidas 4 / Acumulado 50 pts\n', 'wins 1, losses 4, score 50'],
    ['Puntos: -50\n1) PARTIDA-GRUPO\n', 'score -50'],
  ];
  each(t, rows, (text) =>
    countsIn(read(text))
      .map(({ label, value }) => `${label} ${value}`)
      .join(', '),
  );
  t.strictSame(scoresIn(read('Jugador 2: 100 en 10 intentos\n')), [100]);
});

t.test('winners', async (t) => {
  const rows = [
    ['bcd ha fallado. Gana fgh con 100\n', [{ user: 'fgh' }]],
    ['bcd: 0, fgh: 50, jlm: 100\njlm ha ganado\n', [{ user: 'jlm' }]],
    ['Ganador:\nfgh\n', [{ user: 'fgh' }]],
    ['*** CAMPEÓN: JUGADOR 3 ***\n', [{ number: 3 }]],
    ['🥇 jlm 100\n🥈 bcd 0\n', [{ user: 'jlm' }]],
    ['+Ok. Has ganado\n', ['listener']],
    ['+Ok. Gana quien más puntos tenga\n', []],
    ['+Ok. Partida acabada. Wins: 0\n', undefined],
  ];
  each(t, rows, (text) => winnersIn(read(text)));
});

t.test('a prefix is found after a tag or a prompt', async (t) => {
  const rows = [
    ['SERVIDOR> Err- quién eres\n', 'refused'],
    ['[Ruleta] 0k. vale\n', 'accepted'],
    ['[GAME] Errar es humano\n', 'unclear'],
  ];
  each(t, rows, (text) => stanceOf(read(text)));
});

t.test('a command that is passed on answers nothing', async (t) => {
  const commands = ['HOLA', 'PASSWORD secreto'];
  const rows = [
    ['<4>: HOLA\n', 0],
    ['bcd: PASSWORD secreto\n', 0],
    ['PASSWORD\n', 0],
    ['PASSWORD incorrecta\n', 1],
    ['Desconocido: HOLA\n', 1],
  ];
  each(t, rows, (text) => read(text, { commands }).lines.length);
});

t.test('a spaced-out panel is also found written as prose', async (t) => {
  const panel = opening('_ _   _ _ _ _ _   _ _ _ _ _   _ _ _\n');
  t.equal(read('Oh, era EN ABRIL AGUAS MIL\n', { panel }).panels[0].text, 'EN ABRIL AGUAS MIL');
  t.strictSame(read('Oh, no era esa la frase\n', { panel }).panels, []);
});

t.test('a message with no padding does not cost the block after it', async (t) => {
  const unframer = new Unframer({ receive: 'block', blockSize: 16 });
  const sent = `turno ${'uno'.padEnd(16, '\0')}${'dos'.padEnd(16, '\0')}`;
  t.equal(unframer.push(Buffer.from(sent)).toString(), 'turno uno\ndos\n');
});

t.test('answers with no sign and no terminator are told apart', async (t) => {
  each(
    t,
    [
      ['ERROR: no valeERROR: no vale', ['err', 'err']],
      ['OK dentroError: no vale', ['ok', 'err']],
      ['OK la frase era UN TERROR MUY GRANDE', ['ok']],
    ],
    (text) => read(text).lines.map(({ prefix }) => prefix.says),
  );
});

t.test('a line with no panel is read in a game whose panel holds slashes', async (t) => {
  const cells = [...'__ / ____ / ___'];
  const panel = new Panel(cells, { hole: '_', spaced: false, blank: cells });
  t.has(read('+Ok. Adivina el refrán\n', { panel }), { panels: { length: 0 }, lines: { length: 1 } });
});

t.test('a semicolon after a panel is no part of its phrase', async (t) => {
  t.equal(opening('--- ----, -- ; +Ok. Empieza\n').style.tail, '');
});
