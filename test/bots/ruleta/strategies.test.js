import t from 'tap';
import { Solver } from '#bots/ruleta/solver/solver';
import { createStrategy, STRATEGY_NAMES } from '#bots/ruleta/strategies/strategies';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { LANGUAGES, say } from '#text/messages';
import { playGroup, playSolo, Round, SERVERS } from '../../benchmarks/ruleta/rules.js';

const IN_BOOK = 'Más vale pájaro en mano que ciento volando';
const OUTSIDE = 'La vecina guarda las llaves debajo de una piedra';

const create = (name, figures = {}, solver = new Solver()) =>
  createStrategy(name, solver, { ...STATEMENT_FIGURES, ...figures });

function played(phrase, letters) {
  const round = new Round(phrase);
  for (const letter of letters) round.ask(letter);
  return round.puzzle;
}

/** A solver whose beliefs the test dictates. */
function believing(confidence, ...letters) {
  const outlooks = letters.map((letter) => ({
    hitChance: 0.5,
    expectedCount: 0.5,
    information: 1,
    ...letter,
  }));
  return {
    analyse: () => ({ guesses: [{ phrase: 'sale el sol', confidence, source: 'words' }], letters: outlooks }),
  };
}
const HIDDEN = { panel: '__le el _ol', tried: new Set('elo') };

t.test('an unknown strategy is refused with the list of names', async (t) => {
  t.throws(() => create('toString'), { detail: { key: 'strategies.unknown' } });
  t.throws(() => create('clever'), /"clever".*adaptive or frequency/);
});

t.test('frequency asks in a fixed order, and resolves only a complete panel', async (t) => {
  const round = new Round('Querer es poder');
  t.match(playSolo(create('frequency'), round), { solved: true, attempts: 19, score: 0 });
  t.equal([...round.tried].join(''), 'eaosrnidlctumpbgvyq');
  const atTable = (points) => create('frequency').group({ ...played(OUTSIDE, ''), points, rivals: [0, 0] });
  t.match(atTable(49), { move: 'consonant', letter: 's' });
  t.match(atTable(50), { move: 'vowel', letter: 'e' });
});

t.test('adaptive confirms a match in the book with the free letters, however many they are', async (t) => {
  t.match(playSolo(create('adaptive'), new Round(IN_BOOK)), { solved: true, attempts: 4, score: 150 });
  const figures = { ...STATEMENT_FIGURES, scoreBands: [{ upTo: 2, points: 10 }] };
  t.match(playSolo(create('adaptive', figures), new Round(IN_BOOK), figures), { attempts: 2, score: 10 });
});

t.test('adaptive notices a wording that differs from the book', async (t) => {
  t.match(playSolo(create('adaptive'), new Round('Más vale pájaro en casa que ciento volando')), {
    solved: true,
  });
});

t.test('adaptive is quicker on a phrase that it has met', async (t) => {
  const solver = new Solver();
  const first = playSolo(create('adaptive', {}, solver), new Round(OUTSIDE));
  t.ok(first.solved && first.attempts > 4);
  solver.remember(first.guess);
  t.match(playSolo(create('adaptive', {}, solver), new Round(OUTSIDE)), { solved: true, attempts: 0 });
});

t.test('adaptive resolves at the end of a band, and only if that pays', async (t) => {
  const move = (confidence, attempts) =>
    create('adaptive', {}, believing(confidence, { letter: 's' })).solo({ ...HIDDEN, attempts }).move;
  const attempts = [...Array(18).keys()];
  t.same(
    attempts.filter((count) => move(0.95, count) === 'resolve'),
    [4, 8, 11, 15],
  );
  t.same(
    attempts.filter((count) => move(0.3, count) === 'resolve'),
    [],
  );
  t.equal(move(0.995, 16), 'resolve', 'past the last band nothing is left to wait for');
});

t.test('every strategy wins on every kind of server, without asking for ñ', async (t) => {
  for (const [kind, server] of Object.entries(SERVERS)) {
    for (const name of STRATEGY_NAMES) {
      const round = new Round('Más vale maña que fuerza.', server);
      t.ok(playSolo(create(name), round).solved && !round.tried.has('ñ'), `${name}, ${kind}`);
    }
  }
});

t.test('at a table, adaptive', async (t) => {
  const decide = (solver, points, rivals = [0, 0]) =>
    create('adaptive', {}, solver).group({ ...HIDDEN, points, rivals });
  const rich = { letter: 's', hitChance: 0.9, expectedCount: 3 };
  const poor = { letter: 'l', hitChance: 0.9, expectedCount: 1 };
  const risky = { letter: 'z', hitChance: 0.2, expectedCount: 0.2 };
  const vowel = { letter: 'a', hitChance: 0.95, expectedCount: 4 };
  t.match(decide(believing(0.1, poor, rich), 0), { letter: 's' }, 'takes the consonant that earns most');
  t.match(
    decide(believing(0.1, vowel, rich), 500),
    { letter: 's' },
    'buys no vowel while a consonant pays more',
  );
  t.match(decide(believing(0.1, risky, vowel), 50), { move: 'vowel' }, 'buys one rather than lose the turn');
  t.match(decide(believing(0.1, risky, vowel), 49), { letter: 'z' }, 'buys none without the points');
  t.match(decide(believing(0.8, rich), 500), { letter: 's' }, 'does not gamble while a letter is safer');
  t.match(decide(believing(0.8, risky), 0), { move: 'resolve' }, 'gambles rather than hand over the panel');
  t.match(decide(believing(0.8, risky), 0, []), { letter: 'z' }, 'has no hurry when alone');
  const sure = believing(0.999, { ...rich, hitChance: 1 });
  t.match(decide(sure, 100, [200, 0]), { letter: 's' }, 'collects safe points while behind');
  t.match(decide(sure, 250, [200, 0]), { move: 'resolve', phrase: 'sale el sol' }, 'resolves once it leads');
  t.match(decide(believing(0.1, vowel), 0), { move: 'resolve' }, 'resolves when it can ask for nothing');
});

t.test('adaptive beats two frequency bots from any seat', async (t) => {
  for (const seat of [0, 1, 2]) {
    const table = [0, 1, 2].map((other) => create(other === seat ? 'adaptive' : 'frequency'));
    t.same(playGroup(table, new Round(IN_BOOK)).winners, [seat]);
  }
});

t.test('every reason is a whole sentence in each language', async (t) => {
  const reasons = [];
  const noting = (decide) => (view) => {
    const decision = decide(view);
    reasons.push(decision.reason);
    return decision;
  };
  for (const name of STRATEGY_NAMES) {
    const player = { solo: noting(create(name).solo), group: noting(create(name).group) };
    for (const phrase of [IN_BOOK, OUTSIDE]) {
      playSolo(player, new Round(phrase));
      playGroup([player, player, player], new Round(phrase));
    }
  }
  const said = LANGUAGES.flatMap((language) => reasons.map((reason) => say(reason, language)));
  t.ok(new Set(reasons.map(({ key }) => key)).size >= 8);
  t.same(
    said.filter((text) => /[{}]|strategy\.|NaN|undefined/.test(text)),
    [],
  );
});
