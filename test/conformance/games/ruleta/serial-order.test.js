import fc from 'fast-check';
import t from 'tap';
import { provingRounds } from '#conformance/games/ruleta/load/proof';
import { objectionTo, objectionToRounds } from '#conformance/games/ruleta/load/serial-order';

const RULES = {
  keepsAfterHit: true,
  keepsAfterMiss: false,
  consonantPoints: 50,
  checksPanels: true,
  checksScores: true,
};
const SEEDED = { seed: 6, numRuns: 400 };
const OUTCOMES = {
  hit: { found: 1 },
  miss: {},
  no: { refused: true },
  odd: { refused: true, oddlyRefused: true },
  quit: { letter: undefined },
};

/** "hit no no" is a round in which the first seat hit and the others were refused. */
function round(outcomes, extra = {}) {
  const calls = outcomes
    .split(' ')
    .flatMap((outcome, seat) =>
      outcome === '-' ? [] : { seat, letter: 'bcd'[seat], refused: false, found: 0, ...OUTCOMES[outcome] },
    );
  const present = calls.map(({ seat }) => seat);
  return { present, calls, calm: false, before: '', panels: [], priceable: true, views: [], ...extra };
}
const verdict = (...rounds) =>
  objectionToRounds(
    rounds.map((each) => (each.calls ? each : round(each))),
    RULES,
  );

t.test('a move that is accepted because the turn had just passed is legal', async (t) => {
  t.equal(verdict('miss hit no'), undefined);
  t.equal(verdict('miss miss miss', 'hit no no'), undefined);
  t.equal(verdict('hit no no', 'miss no hit', 'no hit miss'), undefined, 'in any cyclic order');
});

t.test('histories that no order explains', async (t) => {
  t.match(verdict('hit hit no'), { kind: 'turn', round: 0 }, 'two hits');
  t.match(
    verdict('hit no no', 'no miss no'),
    { kind: 'turn', round: 1 },
    'a turn taken from a player who hit',
  );
  t.match(verdict('miss no no', 'hit no no'), { kind: 'turn', round: 1 }, 'a turn kept after a miss');
  t.match(verdict('miss hit no', 'hit miss no'), { kind: 'turn', round: 1 }, 'a seat skipped');
});

t.test('everyone may be refused while the turn is handed over, but not at a calm table', async (t) => {
  t.equal(verdict('miss no no', 'no no no', 'no hit no'), undefined);
  t.match(verdict('miss no no', round('no no no', { calm: true })), { kind: 'turn' });
});

t.test('a letter that is refused for another reason may keep the turn or pass it', async (t) => {
  t.equal(verdict('hit no no', round('odd no no', { calm: true }), 'hit no no'), undefined);
  t.equal(verdict('hit no no', 'odd hit no'), undefined);
  t.match(verdict('hit no no', 'no odd hit'), { kind: 'turn' }, 'but only from the player on turn');
});

t.test('leaving', async (t) => {
  t.equal(verdict('hit no no', 'quit no hit', '- hit miss'), undefined, 'hands the turn on');
  t.match(verdict('hit no no', 'no hit quit'), { kind: 'turn' }, 'takes it from nobody else');
  t.match(verdict('hit no no', 'quit hit hit'), { kind: 'turn' }, 'and not to two');
});

t.test('panels', async (t) => {
  const shown = (before, ...panels) => verdict(round('miss hit no', { before, panels }))?.kind;
  t.equal(shown('nn', 'nn', 'cnn'), undefined);
  t.equal(shown('nn', 'c'), 'panel', 'a lost letter');
  t.equal(shown('nn', 'cnnz'), 'panel', 'a letter from nowhere');
  const refused = round('hit no no');
  refused.calls[1].found = 2;
  t.equal(verdict(refused).kind, 'refused-but-revealed');
});

t.test('scores', async (t) => {
  const rounds = ['hit no no', 'hit no no', 'miss hit no'].map((outcomes) => round(outcomes));
  const ending = (...numbers) => ({ solver: 1, numbers, views: [0, 1, 2].map((seat) => ({ seat })) });
  t.equal(objectionTo({ rounds, ending: ending(100, 0, 0) }, RULES), undefined, 'the solver loses all');
  const lost = { rounds, ending: ending(50, 0, 0) };
  t.strictSame(objectionTo(lost, RULES), { kind: 'score', seat: 0, points: 100 });
  t.strictSame(provingRounds(lost, objectionTo(lost, RULES), RULES), rounds.slice(0, 2));
});

/** A table under a true lock, which takes each round's commands in an order of its own. */
const serialGames = fc
  .integer({ min: 2, max: 5 })
  .chain((size) => {
    const order = fc.shuffledSubarray([...Array(size).keys()], { minLength: size });
    const luck = fc.array(fc.constantFrom(...'hhhhmmmmmq'), { minLength: size, maxLength: size });
    return fc.tuple(order, fc.array(fc.tuple(order, luck), { minLength: 1, maxLength: 12 }));
  })
  .map(([cycle, volleys]) => {
    const turns = [...cycle];
    return volleys.map(([order, luck]) => {
      const present = [...turns].sort();
      const calls = order
        .filter((seat) => present.includes(seat))
        .map((seat) => {
          const call = { seat, letter: 'b', refused: seat !== turns[0], found: 0 };
          if (luck[seat] === 'q' && turns.length > 1) {
            turns.splice(turns.indexOf(seat), 1);
            return { ...call, letter: undefined, refused: false };
          }
          if (!call.refused && luck[seat] === 'm') turns.push(turns.shift());
          else if (!call.refused) call.found = 1;
          return call;
        });
      return { ...round('-'), present, calls: calls.sort((one, other) => one.seat - other.seat), calm: true };
    });
  });

t.test('whatever a true lock does is explained', async (t) => {
  t.doesNotThrow(() =>
    fc.assert(
      fc.property(serialGames, (rounds) => !verdict(...rounds)),
      SEEDED,
    ),
  );
});

t.test('a second hit in a round is found, and its proof needs every round that it has', async (t) => {
  const isHit = ({ found }) => found > 0;
  const holds = (rounds, pick) => {
    const at = pick % rounds.length;
    const { calls } = rounds[at];
    const intruder = calls.find(({ refused }) => refused);
    fc.pre(intruder !== undefined && calls.every(({ letter }) => letter));
    Object.assign(intruder, { refused: false, found: 1 });
    const objection = verdict(...rounds);
    if (!objection) return calls.filter(isHit).length === 1;
    const proof = provingRounds({ rounds }, objection, RULES);
    return (
      objection.round >= at &&
      !!verdict(...proof) &&
      !verdict(...proof.slice(1)) &&
      !verdict(...proof.slice(0, -1))
    );
  };
  t.doesNotThrow(() => fc.assert(fc.property(serialGames, fc.nat(), holds), SEEDED));
});
