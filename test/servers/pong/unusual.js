// Correct hosts, which use the freedom that the protocol leaves.
const tossed = (random) => ({ way: random() < 0.5 ? 1 : -1, degrees: 0, share: 0.5, height: random() });

export const CORRECT = {
  plain: ['The test host as it is', {}],
  'default-court': [
    'The default court and speeds',
    {
      width: 800,
      height: 660,
      paddleHeight: 80,
      paddleWidth: 20,
      ball: 20,
      ballSpeed: 3.5,
      paddleSpeed: 2.5,
      pause: 60,
    },
  ],
  'whole-numbers': [
    'Keeps every position as an integer',
    { exact: Math.trunc, ballSpeed: 5, paddleSpeed: 3.5, round: Math.trunc },
  ],
  additive: [
    'Adds its turn to the mirror’s angle, and bounces a step early',
    {
      turn: (offset, motion, into) => into + 20 * offset + 8 * motion,
      bouncesEarly: true,
      clamps: true,
      round: Math.floor,
    },
  ],
  'faint-spin': [
    'Has a steep paddle, and the least spin allowed',
    { turn: (offset, motion) => 45 * offset + 5 * motion },
  ],
  zones: [
    'Has a paddle of five zones, and tests only for overlap',
    { turn: (offset, motion) => 20 * Math.round(1.6 * offset) + 10 * motion, overlapsOnly: true },
  ],
  slices: [
    'Swings its own paddle to and fro, with spin that outweighs the angle',
    {
      turn: (offset, motion) => 15 * offset + 25 * motion,
      hostMoves: (ball, paddle) => Math.sign(ball - paddle + 25 * Math.sin(ball / 9)),
    },
  ],
  'still-host': [
    'Never moves its paddle, and serves slowly, either way, from any height',
    { hostMoves: () => 0, serve: tossed, restsOutside: true, hold: 1 },
  ],
  'perfect-host': [
    'Never misses, and starts a new game by itself',
    { hostMoves: (ball, paddle) => (ball - paddle) / 4.5, atEnd: 'restart', hold: 12 },
  ],
  fast: [
    'Has a wide court and a very fast ball',
    { width: 1200, height: 400, ballSpeed: 19.7, paddleSpeed: 9, paddleHeight: 110, clamps: true },
  ],
  'holds-paddles': [
    'Centres and holds the paddles between points, and idles at the end',
    { holdsPaddles: true, atEnd: 'idle', pause: 40 },
  ],
  nagle: [
    'Has no TCP_NODELAY, writes each frame in two, and has a clock that wraps',
    { noDelay: false, writesTwice: true, clock: (ms) => ms + 2 ** 32 - 1500 },
  ],
  'coarse-timer': ['Wakes every 31 ms, and ticks at 55 Hz', { wakeMs: 31, rate: 55 }],
  strict: [
    'Hangs up on a bad direction, leaves strangers waiting, and knows no heartbeat',
    {
      onInput: (input, { socket }) => Math.abs(input.readInt8(0)) > 1 && socket.destroy(),
      onStranger: (socket) => socket.resume(),
      noHeartbeats: true,
    },
  ],
  'slow-to-notice': [
    'Takes 1.5 s to notice a lost guest',
    { onLoss: (host) => setTimeout(() => host.free(), 1500).unref() },
  ],
  'one-guest': ['Stops listening once it has a guest, and ends with that game', { oneGuest: true }],
};
