/** @type {import('ruleta-bench').Game<{ heaps: number[], order: number[], scores: number[] }, 'heaps'>} */
export default {
  name: 'nim',
  seats: { min: 2, max: 4 },
  options: { heaps: { default: 3, min: 1, max: 9 } },

  rules: (options) => ({
    // `order` holds those still playing, with the one on turn first.
    start: (players, random) => ({
      heaps: Array.from({ length: options.heaps }, () => 3 + random(5)),
      order: [...Array(players).keys()],
      scores: Array(players).fill(0),
    }),

    toMove: ({ heaps, order }) => (heaps.some((sticks) => sticks > 0) ? [order[0]] : []),

    // A move is "heap count".
    legal: ({ heaps }) =>
      heaps.flatMap((sticks, heap) => Array.from({ length: sticks }, (_, less) => `${heap} ${less + 1}`)),

    play({ heaps, order: [seat, ...others], scores }, moves) {
      const [heap, count] = (moves.get(seat) ?? '').split(' ').map(Number);
      const left = heaps.with(heap, heaps[heap] - count);
      const won = left.every((sticks) => sticks === 0);
      return {
        state: { heaps: left, order: [...others, seat], scores: won ? scores.with(seat, 1) : scores },
        events: left[heap] === 0 ? [`heap ${heap} is empty`] : [],
      };
    },

    view: ({ heaps }) => heaps.map((sticks, heap) => `heap ${heap}: ${'|'.repeat(sticks)}`),

    scores: ({ scores }) => scores,

    // Optional. Without it, the match ends when someone leaves.
    leave: (state, seat) => ({ state: { ...state, order: state.order.filter((other) => other !== seat) } }),
  }),
};
