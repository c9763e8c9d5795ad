import t from 'tap';
import { formatNumber } from '#text/locale';
import { allOf, anyOf, decimal, definedTexts, defineTexts, say } from '#text/messages';

const texts = defineTexts('sample', {
  left: { en: '{count|# point is|# points are} left', es: '{count|Queda # punto|Quedan # puntos}' },
  braces: { en: 'Write {{user}} for {name}', es: 'Escribe {{user}} por {name}' },
});
const both = (message) => [say(message, 'en'), say(message, 'es')];

t.test('a plural follows its number', async (t) => {
  t.same(both(texts.left({ count: 1 })), ['1 point is left', 'Queda 1 punto']);
  t.same(both(texts.left({ count: 0 })), ['0 points are left', 'Quedan 0 puntos']);
  t.same(both(texts.left({ count: 1.5 })), ['1.5 points are left', 'Quedan 1,5 puntos']);
  t.equal(say(texts.left({ count: 0.999 }), 'en'), '1 point is left', 'as it is shown');
  t.equal(say(texts.left({ count: 1e6 }), 'es'), 'Quedan 1000000 puntos');
});

t.test('lists', async (t) => {
  t.same(both(allOf(['Ana', 'Luis', 'Inés'])), ['Ana, Luis and Inés', 'Ana, Luis e Inés']);
  t.same(both(anyOf([7, 'ocho'])), ['7 or ocho', '7 u ocho']);
  t.same(both(allOf('abcde', 2)), ['a, b and 3 more', 'a, b y 3 más']);
  t.same(both(allOf([])), ['', '']);
  t.equal(say(allOf('abcdefghijkl'), 'en'), 'a, b, c, d, e, f, g, h, i, j, k and l');
  const stored = JSON.parse(JSON.stringify(allOf([decimal(0.5), texts.left({ count: 1 })])));
  t.equal(say(stored, 'es'), '0,5 y Queda 1 punto', 'of messages, and through JSON');
});

t.test('numbers', async (t) => {
  t.same(both(decimal(12345.678)), ['12345.68', '12345,68']);
  t.equal(formatNumber(-0.001, 'en'), '0');
  t.equal(formatNumber(3, 'es', 1), '3,0');
  t.equal(say(texts.braces({ name: 0.5 }), 'es'), 'Escribe {user} por 0.5', 'a bare one is as it is typed');
});

t.test('a parameter is never read as a template', async (t) => {
  const name = '{count|#|#} $& {name}';
  t.equal(say(texts.braces({ name, count: 1 }), 'en'), `Write {user} for ${name}`);
  t.equal(say(allOf([name, '{0}']), 'en'), `${name} and {0}`);
});

t.test('in Spanish, punctuation is never the bare word for a score', async (t) => {
  await Promise.all(
    ['index', 'catalogue', 'handout/open-points', 'handout/texts'].map(
      (name) => import(`#conformance/games/ruleta/${name}`),
    ),
  );
  const about = Object.values(definedTexts()).filter(({ en }) => /punctuation/i.test(en));
  t.ok(about.length > 3);
  t.same(
    about.filter(({ es }) => /(?<!signos? de )puntuación/i.test(es)),
    [],
  );
});
