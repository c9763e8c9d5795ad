const SHAPES = ['rock', 'paper', 'scissors'];

/** `choose` gets the round's number, and the bot's moves so far. */
function rival(choose) {
  return () => {
    const seen = [];
    return {
      hear(line, { seat }) {
        if (line.kind === 'MOVED' && line.seat !== seat) seen.push(SHAPES.indexOf(line.move));
      },
      move: () => SHAPES[choose(seen.length, seen) % 3],
    };
  };
}

const repeating = (...shapes) => rival((round) => shapes[round % shapes.length]);

export const RPS_RIVALS = {
  constant: [repeating(0), repeating(1), repeating(2)],
  cyclic: [repeating(0, 1, 2), repeating(2, 1, 0), repeating(0, 1), repeating(0, 0, 1, 2, 2, 1, 0)],
  copying: [
    rival((_, seen) => seen.at(-1) ?? 0),
    rival((_, seen) => seen.at(-2) ?? 0),
    rival((_, seen) => (seen.at(-1) ?? 0) + 1),
  ],
};
