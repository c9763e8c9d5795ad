import t from 'tap';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { PROVERBS } from '#reference-server/ruleta/proverbs';
import { startThrowawayServer } from '#reference-server/ruleta/server';
import { greeted, HIDDEN, loggedIn, PHRASE, seated, serverFor } from './line-client.js';

const INVALID = '-Err. Mensaje no válido';

t.test('registering and logging in', async (t) => {
  const server = await serverFor(t);
  const ana = await greeted(server);
  const exchange = [
    ['PASSWORD uno', '-Err. Debe enviar antes USUARIO'],
    ['USUARIO ana', '-Err. Usuario incorrecto'],
    ['REGISTRO -u ana', INVALID],
    ['REGISTRO –u ana –p uno', '+Ok. Usuario registrado'],
    ['register -u ana -p dos', '-Err. El usuario ya existe'],
    ['REGISTRO -u a\x1b[2J -p dos', INVALID],
    ['PARTIDA-GRUPO', '-Err. Debe iniciar sesión'],
    ['VOCAL a', '-Err. Debe iniciar sesión'],
    ['USUARIO ana', '+Ok. Usuario correcto'],
    ['USUARIO nadie', '-Err. Usuario incorrecto'],
    ['PASSWORD uno', '-Err. Debe enviar antes USUARIO'],
    ['USUARIO ana', '+Ok. Usuario correcto'],
    ['PASSWORD dos', '-Err. Error en la validación'],
    ['', INVALID],
    ['PASSWORD uno', '+Ok. Usuario validado'],
    ['USUARIO ana', '-Err. Ya ha iniciado sesión'],
    ['RESOLVER algo', '-Err. No está en ninguna partida'],
    ['SALIR ya', INVALID],
  ];
  t.equal(ana.greeting, '+Ok. Usuario conectado');
  for (const [message, answer] of exchange) t.same(await ana.ask(message), [answer], answer);

  const twin = await greeted(server);
  t.match(await twin.ask('USUARIO ana', 'PASSWORD uno'), [/correcto/, /^-Err. .*otra sesión/]);
  t.same(await ana.ask('SALIR', 'PARTIDA-INDIVIDUAL'), ['+Ok. Hasta pronto']);
  t.same(await twin.ask('PASSWORD uno'), ['+Ok. Usuario validado']);
});

t.test('an individual game', async (t) => {
  const server = await serverFor(t);
  const ana = await loggedIn(server, 'ana');
  t.same(await ana.ask('PARTIDA-INDIVIDUAL'), ['+Ok. Empieza la partida', HIDDEN]);
  t.same(await ana.ask('CONSONANTE z'), ['+Ok. No existe la consonante', HIDDEN]);
  t.same(await ana.ask('VOCAL a'), ['+Ok. Existe la vocal', 'A-- -- ------, ¡a-- -- -á- ------!']);
  t.same(await ana.ask('consonante Ñ'), ['+Ok. Existe la consonante', 'Añ- -- ------, ¡añ- -- -á- ------!']);
  t.match(await ana.ask('VOCAL u'), ['+Ok. No existe la vocal']);
  t.same(await ana.ask('VOCAL b', 'CONSONANTE a', 'CONSONANTE 7', 'VOCAL ae'), Array(4).fill(INVALID));
  t.same(await ana.ask('PARTIDA-GRUPO'), ['-Err. Ya ha pedido una partida']);
  t.same(await ana.ask('RESOLVER AÑO  de nieves año de mas bienes'), [
    '+Ok. Enhorabuena',
    '+Ok. Puntos de esta partida: 150',
    '+Ok. Frases acertadas: 1',
    '+Ok. Frases falladas: 0',
    '+Ok. Puntuación total: 150',
  ]);

  await ana.ask('PARTIDA-INDIVIDUAL', 'VOCAL a', 'SALIR');
  const again = await loggedIn(server, 'ana');
  t.same(await again.ask('PARTIDA-INDIVIDUAL', 'RESOLVER ano de nieves ano de mas bienes', 'VOCAL a'), [
    '+Ok. Empieza la partida',
    HIDDEN,
    '+Ok. Le deseamos mejor suerte la próxima vez',
    '+Ok. Puntos de esta partida: 0',
    '+Ok. Frases acertadas: 1',
    '+Ok. Frases falladas: 1',
    '+Ok. Puntuación total: 150',
    '-Err. No está en ninguna partida',
  ]);
});

t.test('both sides of every score band', async (t) => {
  const ana = await loggedIn(await serverFor(t), 'ana');
  const bands = { 0: 150, 4: 150, 5: 100, 8: 100, 9: 70, 11: 70, 12: 50, 15: 50, 16: 0 };
  for (const [attempts, points] of Object.entries(bands)) {
    const letters = Array(Number(attempts)).fill('VOCAL e');
    const lines = await ana.ask('PARTIDA-INDIVIDUAL', ...letters, `RESOLVER ${PHRASE}`);
    t.equal(lines.at(-4), `+Ok. Puntos de esta partida: ${points}`, `${attempts} attempts`);
  }
});

t.test('a table is seated in order of connection, without those who left the queue', async (t) => {
  const server = await serverFor(t);
  const [ana, bea, eva, gone] = [
    await loggedIn(server, 'ana'),
    await loggedIn(server, 'bea'),
    await loggedIn(server, 'eva'),
    await loggedIn(server, 'gone'),
  ];
  await gone.ask('PARTIDA-GRUPO');
  await gone.drop();
  t.match(await eva.ask('PARTIDA-GRUPO', 'VOCAL a', 'PARTIDA-GRUPO'), [
    /A la espera/,
    /no ha empezado/,
    /Ya ha/,
  ]);
  t.match(await ana.ask('PARTIDA-GRUPO'), [/A la espera/]);
  const start = ['+Ok. Empieza la partida', HIDDEN, '+Ok. Turno de ana'];
  t.same([await bea.ask('PARTIDA-GRUPO'), await ana.ask(), await eva.ask()], [start, start, start]);
});

t.test('turns and points', async (t) => {
  const [ana, bea, eva] = await seated(await serverFor(t));
  const standing = async (player, message) =>
    (await player.ask(message))
      .slice(-2)
      .join(' ')
      .replace(/\+Ok. /g, '');
  t.same(
    await bea.ask('CONSONANTE s', 'VOCAL a', 'RESOLVER no'),
    Array(3).fill('-Err. Debe esperar su turno'),
  );
  t.same(await bea.ask('HOLA'), [INVALID]);
  t.same(await ana.ask('VOCAL a'), ['-Err. No tiene puntos suficientes para una vocal']);

  const hit = [
    '+Ok. Existe la consonante',
    '--- -- -----s, ¡--- -- --s -----s!',
    '+Ok. Puntos de ana: 150',
    '+Ok. Turno de ana',
  ];
  t.same(await ana.ask('CONSONANTE s'), hit);
  t.same(await eva.ask(), ['+Ok. Jugada de ana: CONSONANTE s', ...hit]);
  t.equal(await standing(ana, 'VOCAL e'), 'Puntos de ana: 100 Turno de ana');
  t.equal(await standing(ana, 'VOCAL u'), 'Puntos de ana: 50 Turno de bea');
  t.equal(await standing(bea, 'CONSONANTE s'), 'Puntos de bea: 0 Turno de eva');
  t.equal(await standing(eva, 'CONSONANTE z'), 'Puntos de eva: 0 Turno de ana');
  t.equal(await standing(ana, 'CONSONANTE z'), 'Puntos de ana: 50 Turno de bea');

  const ending = [
    '+Ok. Fin de la partida',
    '+Ok. Puntuación final de ana: 50',
    '+Ok. Puntuación final de bea: 0',
    '+Ok. Puntuación final de eva: 0',
    '+Ok. Ganador: bea',
  ];
  t.same((await bea.ask(`RESOLVER ${PHRASE}`)).slice(-6), ['+Ok. Enhorabuena', ...ending]);
  t.same((await ana.ask()).slice(-6), [`+Ok. Jugada de bea: RESOLVER ${PHRASE}`, ...ending]);
  t.same(await ana.ask('PARTIDA-INDIVIDUAL'), ['+Ok. Empieza la partida', HIDDEN]);
});

t.test('a wrong guess zeroes its player, and the leaders among the others win', async (t) => {
  const server = await serverFor(t);
  const [ana] = await seated(server);
  t.same((await ana.ask('CONSONANTE s', 'RESOLVER otra cosa')).slice(4), [
    '+Ok. Le deseamos mejor suerte la próxima vez',
    '+Ok. Fin de la partida',
    '+Ok. Puntuación final de ana: 0',
    '+Ok. Puntuación final de bea: 0',
    '+Ok. Puntuación final de eva: 0',
    '+Ok. Ganador: bea',
    '+Ok. Ganador: eva',
  ]);
  const [uno, dos] = await seated(server, ['uno', 'dos', 'tres']);
  await uno.ask('CONSONANTE m', 'CONSONANTE z');
  t.same((await dos.ask('CONSONANTE s', 'RESOLVER no')).slice(-2), [
    '+Ok. Puntuación final de tres: 0',
    '+Ok. Ganador: uno',
  ]);
});

t.test('the game goes on as players leave', async (t) => {
  const [ana, bea, eva] = await seated(await serverFor(t));
  await ana.ask('CONSONANTE z', 'SALIR');
  t.same((await eva.ask()).slice(-2), ['+Ok. ana ha salido de la partida', '+Ok. Turno de bea']);
  await bea.drop();
  t.same(await eva.ask(), ['+Ok. bea ha salido de la partida', '+Ok. Turno de eva']);
  t.equal((await eva.ask('CONSONANTE x')).at(-1), '+Ok. Turno de eva');
  t.equal((await eva.ask('RESOLVER no')).at(-1), '+Ok. Partida sin ganador');
});

t.test('no line passes the limit, with the longest names, proverb and guess', async (t) => {
  const server = await serverFor(t, { proverbs: ['ñ'.repeat(191)] });
  const names = ['1', '2', '3'].map((end) => '😀'.repeat(182) + end);
  const [first, second, third] = await seated(server, names);
  const lines = await first.ask('CONSONANTE ñ', 'SALIR');
  lines.push(...(await second.ask(`RESOLVER ${'é'.repeat(191)}`)), ...(await third.ask()));
  t.equal(Math.max(...lines.map((line) => [...line].length)), 200);
  t.match(lines.at(-1), /^\+Ok. Ganador: 😀+…😀+3$/u);
});

t.test("another edition's figures", async (t) => {
  const figures = { tableSize: 2, consonantPoints: 10, vowelCost: 25, scoreBands: [{ upTo: 1, points: 7 }] };
  const [ana] = await seated(await serverFor(t, { figures }), ['ana', 'bea']);
  t.equal((await ana.ask('CONSONANTE s', 'VOCAL a')).at(-2), '+Ok. Puntos de ana: 5');
  t.match(await ana.ask('RESOLVER no', 'PARTIDA-INDIVIDUAL', `RESOLVER ${PHRASE}`).then(String), /total: 7$/);
  await t.rejects(serverFor(t, { figures: { messageLimit: 20 } }), /No proverb fits/);
});

t.test('the built-in proverbs come in an order that the seed fixes', async (t) => {
  const panels = async (seed) => {
    const server = await startThrowawayServer({ figures: STATEMENT_FIGURES, seed });
    const ana = await loggedIn(server, 'ana');
    const lines = await ana.ask(...Array(5).fill('PARTIDA-INDIVIDUAL\nRESOLVER no'));
    await server.close();
    return lines.filter((line) => !line.startsWith('+Ok.'));
  };
  t.same(await panels(1), await panels(1));
  t.notSame(await panels(1), await panels(2));
  t.ok(new Set(PROVERBS).size >= 100);
  for (const character of 'áéíóúüñ,¿¡') t.match(PROVERBS.join(), character);
});
