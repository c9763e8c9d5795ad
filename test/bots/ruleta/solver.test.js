import { createRequire } from 'node:module';
import fc from 'fast-check';
import t from 'tap';
import { proverbs } from '#bots/ruleta/solver/book';
import { Solver } from '#bots/ruleta/solver/solver';
import { Round, SERVERS, wordsOf } from '../../benchmarks/ruleta/rules.js';

const CONSONANTS = 'bcdfghjklmnpqrstvwxyz';
const ALL = `aeiou${CONSONANTS}`;
const puzzle = (panel, tried = '') => ({ panel, tried: new Set(tried) });
const best = (panel, tried, solver = new Solver()) => solver.guesses(puzzle(panel, tried))[0];

function played(phrase, letters, server) {
  const round = new Round(phrase, server);
  for (const letter of letters) round.ask(letter);
  return round.puzzle;
}

// This test must stay the first: the others load the word lists.
t.test('the word lists load for guesses, and not for recall', async (t) => {
  const isLoaded = () =>
    Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes('zxcvbn'));
  const solver = new Solver(['Luna llena, noche serena']);
  solver.remember('Más vale tarde que nunca');
  solver.recall(puzzle('___ ____ _____ ___ _____'));
  t.notOk(isLoaded());
  solver.guesses(puzzle('___ ____'));
  t.ok(isLoaded());
});

t.test('the book has over 800 well-formed proverbs, none of them twice', async (t) => {
  const book = proverbs();
  t.ok(book.length >= 800);
  t.equal(new Set(book.map(wordsOf)).size, book.length);
  t.same(
    book.filter((proverb) => !/^\p{Lu}[\p{L},;:¿? ]{8,150}[\p{L}?]$/u.test(proverb)),
    [],
  );
});

t.test(
  'recall ignores the punctuation, case and accents of the book, and keeps those of the panel',
  async (t) => {
    const recalled = (panel, tried) => new Solver().recall(puzzle(panel, tried));
    t.match(recalled('_ ___e_ _______, ____ _e _____', 'e'), {
      phrase: 'A quien madruga, Dios le ayuda',
      source: 'book',
    });
    t.equal(recalled('¡A ___E_ _A____A ____ _E A___A!', 'ae').phrase, '¡A QUIEN MADRUGA DIOS LE AYUDA!');
    t.equal(
      recalled('_as _a_e _a_a__ e_ _a__ __e __e___ ___a___.', 'aes').phrase,
      'Mas vale pajaro en mano que ciento volando.',
    );
    t.equal(recalled('_l _at_ ______ __ la ______', 'alt'), undefined);
  },
);

t.test('letters that confirm a match raise its confidence', async (t) => {
  const confidence = (letters) => new Solver().recall(played('Querer es poder', letters)).confidence;
  t.ok(confidence('') < 0.95);
  t.ok(confidence('erdo') > 0.99);
});

t.test('remembered and added phrases are recalled by their shape', async (t) => {
  const phrase = 'zumba el zángano, y la Reina calla.';
  const solver = new Solver([phrase]);
  t.match(solver.recall(played(phrase, '')), { source: 'book' });
  solver.remember(phrase);
  t.match(solver.recall(played(phrase, '')), { phrase, source: 'remembered' });
  t.equal(new Solver().recall(played(phrase, 'zal')), undefined, 'solvers share no memory');
});

t.test('a refused guess gives way to another spelling, and never comes back', async (t) => {
  const solver = new Solver();
  const shown = played('Mas vale tarde que nunca', 'elrn');
  t.equal(solver.recall(shown).phrase, 'Más vale tarde que nunca');
  solver.reject('Más vale tarde que nunca');
  t.equal(solver.recall(shown).phrase, 'Mas vale tarde que nunca');
  solver.reject('Mas vale tarde que nunca');
  t.same(
    solver.guesses(shown, 50).filter(({ phrase }) => /^M.s vale tarde que nunca$/.test(phrase)),
    [],
  );
});

t.test("a confirmed phrase teaches the server's spelling", async (t) => {
  const solver = new Solver();
  solver.remember('barriga llena, corazon contento');
  t.equal(solver.recall(played('mas vale tarde que nunca', 'elrn')).phrase, 'mas vale tarde que nunca');
});

t.test("a confirmed phrase with its panel teaches the server's quirks", async (t) => {
  const server = SERVERS['hidden-punctuation'];
  const shown = played('El gato come pan.', 'eaoclg', server);
  const solver = new Solver();
  t.notMatch(solver.guesses(shown)[0].phrase, /\.$/);
  solver.remember('De tal palo, tal astilla.', played('De tal palo, tal astilla.', 'al', server));
  t.match(solver.guesses(shown)[0].phrase, /\.$/);
});

t.test('each kind of server gets its own text back, in the book and outside it', async (t) => {
  const phrases = [
    'Más vale maña que fuerza.',
    'El niño compró jamón, y la cigüeña también.',
    '¿Quién tiene la llave del jardín?',
  ];
  for (const [name, server] of Object.entries(SERVERS).filter(([, { refused }]) => !refused)) {
    for (const phrase of phrases) {
      const guess = new Solver().guesses(played(phrase, ALL, server))[0];
      t.equal(guess.phrase, new Round(phrase, server).phrase, name);
    }
  }
});

t.test('holes that outlive every letter', async (t) => {
  t.equal(best('el _guila y el murci_lago', ALL).phrase, 'el águila y el murciélago');
  t.equal(best('lo dijo _edro', ALL).phrase, 'lo dijo Pedro');
  t.equal(
    best('no lo acuchill_bamos', ALL).phrase,
    'no lo acuchillábamos',
    'a word that only the dictionary has',
  );
  t.equal(best('el libro del pe_ueno', 'elibrodpun').phrase, 'el libro del pequeno', 'n for ñ');
  const skipsLastCell = best('el tiempo pasa voland_', ALL);
  t.equal(skipsLastCell.phrase, 'el tiempo pasa volando');
  const showsFirstOnly = best('per_o lad_____ __c_ m_______', ALL);
  t.equal(showsFirstOnly.phrase, 'perro ladrador poco mordedor');
  t.ok(Math.max(skipsLastCell.confidence, showsFirstOnly.confidence) <= 0.3);
});

t.test('with no vowels for sale, the consonants are enough', async (t) => {
  const phrase = 'el hombre siempre quiere tiempo';
  t.match(new Solver().guesses(played(phrase, CONSONANTS))[0], {
    phrase: /^el hombre siempre quiere tiempo$/i,
    source: 'words',
  });
});

t.test('the first letter is one that tells the likely phrases apart, and ñ is the last', async (t) => {
  const solver = new Solver(['zumba la mosca parda', 'zumba la mosca sorda']);
  const letters = solver.rankLetters(played('zumba la mosca parda', 'zumblc'));
  t.match(letters[0], /^[apso]$/);
  t.equal(letters.at(-1), 'ñ');
  t.equal(letters.toSorted().join(''), 'adefghijknopqrstvwxyñ');
});

t.test('a panel with no words, or far too long, has no guesses', async (t) => {
  for (const panel of ['', ' , ', '___ '.repeat(5000)]) t.same(new Solver().guesses(puzzle(panel)), []);
});

t.test('whatever the panel, guesses fill every hole and keep what is shown', async (t) => {
  const panel = fc.string({ unit: fc.constantFrom(...'______   aeosnAÉñü,.¿?1-€😀'), maxLength: 30 });
  const keepsShown = (text, letters) => {
    const guesses = new Solver().guesses(puzzle(text, letters));
    const pattern = new RegExp(`^${text.replace(/[.?]/g, '\\$&').replaceAll('_', '[^_ ]?')}$`, 'u');
    const isSound = ({ phrase, confidence }, at) =>
      pattern.test(phrase) && confidence >= 0 && confidence <= (guesses[at - 1]?.confidence ?? 1);
    return guesses.every(isSound) && (guesses.length > 0 || !text.includes('_'));
  };
  const tried = fc.oneof(fc.subarray([...ALL, 'ñ', 'á']), fc.constant([...ALL]));
  t.doesNotThrow(() => fc.assert(fc.property(panel, tried, keepsShown), { seed: 4, numRuns: 150 }));
});
