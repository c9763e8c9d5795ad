// Games that the bench does not ship, each unlike the others, and servers that get one of their rules wrong.
import nim from '../../../examples/nim.mjs';

const upTo = (count) => [...Array(count).keys()];

/** A die that is thrown all through the match, and a turn that may stay. */
const pig = {
  name: 'pig',
  seats: { min: 2, max: 2 },
  options: { goalPoints: { default: 12, min: 6, max: 18, step: 6 } },
  rules: ({ goalPoints }) => ({
    start: (_players, random) => ({ random, seat: 0, stake: 0, scores: [0, 0] }),
    toMove: ({ seat, scores }) => (Math.max(...scores) >= goalPoints ? [] : [seat]),
    legal: ({ stake }) => (stake > 0 ? ['roll', 'hold'] : ['roll']),
    play(state, moves) {
      const { seat, stake, scores } = state;
      const passed = { ...state, seat: 1 - seat, stake: 0 };
      if (moves.get(seat) === 'hold')
        return { state: { ...passed, scores: scores.with(seat, scores[seat] + stake) } };
      const die = 1 + state.random(6);
      return { state: die === 1 ? passed : { ...state, stake: stake + die }, events: [`die ${die}`] };
    },
    view: ({ stake }) => [`stake   ${stake} `, ''],
    scores: ({ scores }) => scores,
  }),
};

/** Three or more bid at once, each from a hand that only they see, for prizes in a hidden order. */
const auction = {
  name: 'Auction-4',
  seats: { min: 3, max: 4 },
  rules: () => ({
    start(players, random) {
      const left = [1, 2, 3, 4];
      const prizes = upTo(4).map(() => left.splice(random(left.length), 1)[0]);
      return { prizes, hands: upTo(players).map(() => [1, 2, 3, 4]), scores: Array(players).fill(0) };
    },
    toMove: ({ prizes, hands }) => (prizes.length > 0 ? upTo(hands.length) : []),
    legal: ({ hands }, seat) => hands[seat].map((card) => `bid ${card}`),
    play({ prizes: [prize, ...prizes], hands, scores }, moves) {
      const bids = [...moves.values()].map((move) => Number(move.slice(4)));
      return {
        state: {
          prizes,
          hands: hands.map((hand, seat) => hand.filter((card) => card !== bids[seat])),
          scores: scores.map((score, seat) => score + (bids[seat] === Math.max(...bids) ? prize : -0.5)),
        },
      };
    },
    view: ({ prizes, hands }, seat) => [`prize ${prizes[0] ?? '-'}`, `hand ${hands[seat].join(' ')}`],
    scores: ({ scores }) => scores,
  }),
};

/** No chance. It can be played alone, takes late players, and is over in two moves at the least. */
const count = {
  name: 'count',
  seats: { min: 1, max: 5 },
  options: { to: { default: 9, min: 4, max: 12 } },
  rules: ({ to }) => ({
    start: (players) => ({ total: 0, order: upTo(players), scores: Array(players).fill(0) }),
    toMove: ({ total, order }) => (total < to ? [order[0]] : []),
    legal: () => ['1', '2'],
    play({ total, order: [seat, ...others], scores }, moves) {
      const said = Number(moves.get(seat));
      return {
        state: {
          total: total + said,
          order: [...others, seat],
          scores: scores.with(seat, scores[seat] + said),
        },
      };
    },
    view: ({ total }) => [`total ${total}`],
    scores: ({ scores }) => scores,
    join: (state, seat) => ({
      state: { ...state, order: [...state.order, seat], scores: [...state.scores, 0] },
      events: [`welcome ${seat}`],
    }),
    leave: (state, seat) => ({
      state: { ...state, order: state.order.filter((other) => other !== seat) },
      events: [`goodbye ${seat}`],
    }),
  }),
};

/** Far too many deals to try them all, and most of each stays hidden. */
const war = {
  name: 'war',
  seats: { min: 2, max: 2 },
  rules: () => ({
    start(_players, random) {
      const deck = upTo(30);
      for (let at = deck.length - 1; at > 0; at--) {
        const other = random(at + 1);
        [deck[at], deck[other]] = [deck[other], deck[at]];
      }
      return { deck, drawn: 0, scores: [0, 0] };
    },
    toMove: ({ drawn }) => (drawn < 8 ? [drawn % 2] : []),
    legal: () => ['draw'],
    play: ({ deck, drawn, scores }) => ({
      state: { deck, drawn: drawn + 1, scores: scores.with(drawn % 2, scores[drawn % 2] + deck[drawn]) },
      events: [`card ${deck[drawn]}`],
    }),
    view: ({ drawn }) => [`drawn ${drawn}`],
    scores: ({ scores }) => scores,
  }),
};

/** The same, with each card drawn in the order in which it shows. */
const fairWar = {
  ...war,
  name: 'fairwar',
  rules: () => ({
    ...war.rules(),
    start(_players, random) {
      const left = upTo(30);
      return { deck: upTo(30).map(() => left.splice(random(left.length), 1)[0]), drawn: 0, scores: [0, 0] };
    },
  }),
};

export const OWN_GAMES = { nim, pig, auction, count, war, fairWar };

/** `change` gets the right rules, and gives those that the server has in their place. */
const fault = (game, clause, id, change) => ({
  id: `${game.name}/${id}`,
  clause,
  game,
  served: { ...game, rules: (options) => ({ ...game.rules(options), ...change(game.rules(options)) }) },
});

const sticksIn = ({ heaps }) => heaps.reduce((sum, sticks) => sum + sticks, 0);

export const OWN_FAULTS = [
  fault(nim, 'game.board', 'heaps-too-big', ({ start }) => ({
    start: (players, random) => start(players, (bound) => random(bound) + bound),
  })),
  fault(nim, 'game.end', 'ends-with-a-stick-left', ({ toMove }) => ({
    toMove: (state) => (sticksIn(state) > 1 ? toMove(state) : []),
  })),
  fault(nim, 'game.events', 'no-events', ({ play }) => ({
    play: (state, moves) => ({ state: play(state, moves).state }),
  })),
  fault(nim, 'game.score', 'last-stick-loses', ({ scores }) => ({
    scores: (state) => (sticksIn(state) > 0 ? scores(state) : scores(state).map((score) => 1 - score)),
  })),
  fault(nim, 'move.legal', 'a-stick-too-many', ({ legal }) => ({
    legal: (state) => legal({ heaps: state.heaps.map((sticks) => sticks + 1) }),
  })),
  fault(nim, 'move.turn', 'third-player-skipped', ({ play }) => ({
    play(state, moves) {
      const step = play(state, moves);
      const [next, ...others] = step.state.order;
      return next === 2 ? { ...step, state: { ...step.state, order: [...others, next] } } : step;
    },
  })),
  fault(nim, 'match.leave', 'ends-on-leaving', () => ({ leave: undefined })),
  fault(pig, 'game.events', 'die-of-ten-faces', ({ start }) => ({
    start: (players, random) => start(players, () => random(10)),
  })),
  fault(auction, 'game.board', 'shows-the-first-hand', ({ view }) => ({ view: (state) => view(state, 0) })),
];
