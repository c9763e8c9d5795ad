// Hosts with one fault each. A fault's id starts with the clause that it breaks.
const swap = (bytes, one, other, length) => {
  const copy = Buffer.from(bytes);
  copy.copy(bytes, one, other, other + length);
  copy.copy(bytes, other, one, one + length);
  return bytes;
};
const littleEndian = (from, to) => (bytes) => {
  bytes.subarray(from, to).reverse();
  return bytes;
};
const never = () => {};

export const FAULTY = {
  'settings.frame/silent': ['Accepts, and says nothing', { talk: never }],
  'settings.frame/text': [
    'Speaks a text protocol',
    { talk: (socket) => socket.write('+Ok. Usuario conectado\n') },
  ],
  'settings.frame/little-endian': [
    'Sends its settings little-endian',
    { settingsOf: (bytes) => bytes.swap16() },
  ],
  'settings.frame/none': ['Sends states with no settings', { settingsOf: (bytes) => bytes.subarray(0, 0) }],
  'state.frame/short': [
    'Leaves out the spare byte',
    { stateOf: (b) => Buffer.concat([b.subarray(0, 11), b.subarray(12)]) },
  ],
  'state.frame/little-endian': ['Sends its states little-endian', { stateOf: (bytes) => bytes.swap16() }],
  'state.frame/none': ['Sends settings and no state', { isMute: () => true }],
  'state.rate/thirty': ['Ticks 30 times a second', { rate: 30 }],
  'state.rate/ninety': ['Ticks 90 times a second', { rate: 90 }],
  'state.rate/unlimited': ['Has no frame limiter', { rate: 5000 }],
  'state.rate/sleeps': [
    'Sends nothing between a point and the serve',
    { pause: 35, isMute: ({ game }) => game.serves > 0 && game.wait > 0 && game.flags === 0 },
  ],
  'state.clock/zero': ['Leaves its clock at 0', { clock: () => 0 }],
  'state.clock/little-endian': ['Sends its clock little-endian', { stateOf: littleEndian(12, 16) }],
  'connection.kept/time-out': ['Drops a guest that is silent for 2 s', { patienceMs: 2000, pause: 40 }],
  'connection.kept/lock-step': [
    'Waits for an input before each tick',
    { isBlocked: ({ queue }) => queue.length === 0 },
  ],
  'connection.kept/hangs-up': [
    'Closes the connection at its fourth serve',
    { onTick: ({ game, socket }) => game.serves === 4 && socket.end() },
  ],
  'input.direction/ignored': ['Ignores the guest', { wayOf: () => 0 }],
  'input.direction/inverted': ['Takes 1 as down', { wayOf: (input) => input.readInt8(0) }],
  'input.direction/unsigned': [
    'Reads −1 as 255, and ignores it',
    { wayOf: (input) => (input[0] === 1 ? -1 : 0) },
  ],
  'input.direction/paddles-swapped': [
    'Sends the guest’s paddle first',
    { stateOf: (b) => swap(b, 4, 6, 2), hostMoves: () => 0 },
  ],
  'input.newest/queue': ['Reads one input a tick', { pick: (queue) => queue.shift() }],
  'input.newest/oldest': ['Obeys the first input of each tick', { pick: (queue) => queue.splice(0)[0] }],
  'input.newest/delayed': [
    'Obeys each input 20 ticks late',
    {
      pick: (queue, session) => {
        session.line ??= Array(20).fill(undefined);
        session.line.push(queue.splice(0).at(-1));
        return session.line.shift();
      },
    },
  ],
  'input.stop/sticky': ['Keeps a direction until the next input', { hold: Infinity }],
  'input.stop/no-zero': [
    'Skips inputs with direction 0',
    { hold: 6, pick: (queue) => queue.splice(0).findLast((input) => input[0]) },
  ],
  'input.speed/uneven': [
    'Moves up twice as fast as down',
    { stepFor: (way, speed) => Math.sign(way) * speed * (way < 0 ? 2 : 1) },
  ],
  'input.speed/multiplies': [
    'Multiplies the step by the direction',
    { stepFor: (way, speed) => way * speed },
  ],
  'input.speed/each-input': [
    'Moves further when many inputs come',
    {
      pick: (queue, { game, traits }) => {
        const inputs = queue.splice(0);
        if (inputs.length > 4 && inputs[0][0] === inputs.at(-1)[0])
          game.movePaddle(1, traits.wayOf(inputs[0]) * 3 * traits.paddleSpeed);
        return inputs.at(-1);
      },
    },
  ],
  'input.framing/no-buffer': ['Takes each packet to start with an input', { noBuffer: true }],
  'input.framing/first-only': ['Reads only the first input of a packet', { firstOnly: true }],
  'input.framing/blocks': [
    'Stops ticking until an input is whole',
    { isBlocked: ({ pending, queue }) => pending.length > 0 && queue.length === 0 },
  ],
  'input.framing/checks-spare': [
    'Ignores an input whose spare byte is set',
    { wayOf: (input) => (input[1] ? 0 : -input.readInt8(0)) },
  ],
  'paddle.bounds/no-ceiling': [
    'Lets the paddle out at the top',
    { keepPaddle: (y, _top, lowest) => Math.min(y, lowest) },
  ],
  'paddle.bounds/no-height': [
    'Forgets the paddle’s height at the bottom',
    { keepPaddle: (y, top, lowest) => Math.max(top, Math.min(y, lowest + 70)) },
  ],
  'paddle.bounds/short': [
    'Stops the paddle 30 px from the walls',
    { keepPaddle: (y, top, lowest) => Math.max(top + 30, Math.min(y, lowest - 30)) },
  ],
  'paddle.bounds/own': [
    'Lets its own paddle out',
    { hostMoves: () => -1, keepHostPaddle: (y) => Math.max(y, -20) },
  ],
  'ball.serve/never': ['Never serves', { mostServes: 0 }],
  'ball.serve/late': ['Waits 5 s before each serve', { pause: 300 }],
  'ball.serve/once': ['Does not serve after a point', { mostServes: 1 }],
  'ball.flight/gravity': [
    'Pulls the ball downwards',
    { inFlight: (ball) => ({ ...ball, vy: ball.vy + 0.03 }) },
  ],
  'ball.flight/speeds-up': [
    'Speeds the ball up by 8% at each hit',
    {
      afterHit: (ball, before) => {
        const gain = (1.08 * Math.hypot(before.vx, before.vy)) / Math.hypot(ball.vx, ball.vy);
        return { ...ball, vx: ball.vx * gain, vy: ball.vy * gain };
      },
    },
  ],
  'ball.flight/adds-vertical': [
    'Keeps the horizontal speed, and adds a vertical one',
    { afterHit: (ball, before) => ({ ...ball, vx: -before.vx }) },
  ],
  'ball.flight/low-ceiling': ['Has the ball’s walls 45 px in', { ballWall: 45 }],
  'ball.walls/none': ['Has no walls', { ballWall: -5000 }],
  'ball.walls/at-the-edge': ['Bounces the ball at the court’s edge', { ballWall: 0 }],
  'ball.walls/damped': [
    'Halves the vertical speed at a wall',
    { atWall: (ball) => ({ ...ball, vy: -ball.vy / 2 }) },
  ],
  'ball.paddles/tunnels': [
    'Tests only for overlap, with a fast ball and a thin paddle',
    { overlapsOnly: true, ballSpeed: 13.3, paddleWidth: 2, ball: 4, width: 700 },
  ],
  'ball.paddles/narrow': ['Hits only with the middle of the paddle', { meets: (overlap) => overlap > 22 }],
  'ball.paddles/top-corner': [
    'Forgets the ball’s height at the top of the guest’s paddle',
    { ball: 16, meets: (overlap, side, end) => overlap > (side === 1 && end < 0 ? 16 : 0) },
  ],
  'ball.paddles/bottom-corner': [
    'Wants the whole ball above the bottom of the guest’s paddle',
    { meets: (overlap, side, end) => overlap > (side === 1 && end > 0 ? 10 : 0) },
  ],
  'ball.paddles/whole-height': [
    'Returns every ball on the guest’s side',
    { meets: (overlap, side) => overlap > 0 || side === 1, hostMoves: () => 0 },
  ],
  'ball.angle/mirror': [
    'Bounces off a paddle as off a wall',
    { turn: (_offset, motion, into) => into + 12 * motion },
  ],
  'ball.angle/inverted': [
    'Turns the ball towards the centre',
    { turn: (offset, motion) => -30 * offset + 12 * motion },
  ],
  'ball.angle/own-inverted': [
    'Turns the ball towards the centre, on its own paddle only',
    {
      turn: (offset, motion, _into, side) => (side ? 30 : -30) * offset + 6 * motion,
      hostMoves: (ball, paddle) => (Math.abs(ball - paddle) > 22 ? Math.sign(ball - paddle) : 0),
    },
  ],
  'ball.angle/fixed': [
    'Turns the ball 25°, wherever it hits',
    { turn: (offset, motion) => 25 * Math.sign(offset) + 12 * motion },
  ],
  'ball.spin/none': ['Has no spin', { turn: (offset) => 30 * offset }],
  'ball.spin/backwards': [
    'Spins against the paddle’s motion',
    { turn: (offset, motion) => 30 * offset - 12 * motion },
  ],
  'ball.cap/none': [
    'Has no cap on the angle',
    { cap: 86, turn: (offset, motion) => 45 * offset + 55 * motion, hostMoves: () => 0 },
  ],
  'score.points/none': ['Never scores', { award: (scores) => scores }],
  'score.points/wrong-player': [
    'Gives the point to whoever missed',
    { award: (s, winner) => s.with(1 - winner, s[1 - winner] + 1) },
  ],
  'score.points/double': [
    'Gives two points at a time',
    { award: (s, winner) => s.with(winner, s[winner] + 2) },
  ],
  'score.end/never': ['Plays on past 5', { wins: 9 }],
  'score.end/closes-at-three': ['Closes at 3 points', { wins: 3 }],
  'score.end/restarts-at-four': ['Starts a new game at 4 points', { wins: 4, atEnd: 'restart' }],
  'state.flags/no-bounce': ['Never sets flag 1', { flagsOf: (flags) => flags & 2 }],
  'state.flags/no-point': ['Never sets flag 2', { flagsOf: (flags) => flags & 1 }],
  'state.flags/sticky': ['Never clears a flag', { stickyFlags: true }],
  'stranger.refused/own-game': [
    'Gives a stranger a game of its own',
    { onStranger: (socket, host) => host.seat(socket) },
  ],
  'stranger.refused/ousts': [
    'Drops the guest for a stranger',
    {
      onStranger: (socket, host) => {
        host.guest.socket.destroy();
        host.seat(socket);
      },
    },
  ],
  'stranger.refused/steers': [
    'Obeys a stranger’s input',
    { onStranger: (socket, host) => socket.on('data', (chunk) => host.guest?.hear(chunk)) },
  ],
  'guest.lost/never': ['Never notices that the guest has gone', { onLoss: never }],
  'guest.lost/late': [
    'Notices a lost guest after 4 s',
    { atEnd: 'restart', onLoss: (host) => setTimeout(() => host.free(), 4000).unref() },
  ],
  'guest.lost/reset': [
    'Does not notice a reset',
    {
      onLoss: (host, { heardAt }, wasReset) => (wasReset && performance.now() - heardAt > 400) || host.free(),
    },
  ],
  'guest.lost/mid-input': [
    'Waits for ever for the rest of an input',
    { onLoss: (host, { pending }) => pending.length > 0 || host.free() },
  ],
  'guest.lost/old-score': ['Keeps the score for the next guest', { keepsScore: true }],
  'server.survives/bad-direction': [
    'Crashes on a direction other than −1, 0 and 1',
    { onInput: (input, { host }) => Math.abs(input.readInt8(0)) > 1 && host.crash() },
  ],
  'server.survives/backlog': [
    'Hangs on 1,000 inputs at once',
    { onInput: (_input, { host, queue }) => queue.length > 1000 && host.hang() },
  ],
  'server.survives/stranger-reset': [
    'Crashes when a stranger is reset',
    { onStranger: (socket, host) => socket.on('error', () => host.crash()).resume() },
  ],
  'server.survives/mid-game': [
    'Crashes at the third point',
    { onTick: ({ game, host }) => Math.max(...game.scores) === 3 && game.flags === 0 && host.crash() },
  ],
};
