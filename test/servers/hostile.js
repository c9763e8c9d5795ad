import { listen } from './base/listen.js';
import { seededRandom } from './base/random.js';

const hostile = (id, description, behave) => ({
  id,
  description,
  start: ({ port = 0 } = {}) => listen(port, (socket) => behave(socket.resume())),
});

/** Writes `first`, then answers each read, and stops reading while the client does. */
function answerEachRead(socket, first, answer) {
  socket.write(first);
  socket.on('data', (chunk) => socket.write(answer(chunk)) || socket.pause());
  socket.on('drain', () => socket.resume());
}

function noise(socket) {
  const below = seededRandom(7);
  const burst = () => Buffer.from(Array.from({ length: 1 + below(300) }, () => below(256)));
  answerEachRead(socket, burst(), burst);
}

/** One write at a time, each after the last has left, so that it neither piles up nor starves the process. */
const flood = (text) => (socket) => {
  const chunk = Buffer.from(text.repeat(Math.ceil(16384 / text.length)));
  const pour = () => socket.writable && socket.write(chunk, () => setImmediate(pour));
  pour();
};

const always = (text) => (socket) => answerEachRead(socket, text, () => text);

export const HOSTILE = [
  hostile('mute', 'Accepts connections and never writes.', () => {}),
  hostile('echo', 'Sends back what it receives.', (socket) => socket.pipe(socket)),
  hostile('accept-all', 'Greets, then accepts every message.', (socket) =>
    answerEachRead(socket, '+Ok. Usuario conectado\n', () => '+Ok. Correcto\n'),
  ),
  hostile('refuse-all', 'Greets, then refuses every message.', (socket) =>
    answerEachRead(socket, '+Ok. Usuario conectado\n', () => '-Err. Mensaje no válido\n'),
  ),
  hostile('refuse-even-to-greet', 'Says the same refusal on connecting and to all.', always('-Err.\n')),
  hostile('arbiter', 'Speaks the protocol of the other games.', (socket) =>
    answerEachRead(socket, '* HELLO nejagar 1\n', () => '-Err. unknown\n'),
  ),
  hostile('noise', 'Greets and answers with random bytes.', noise),
  hostile('flood-lines', 'Sends the greeting line without end.', flood('+Ok. Usuario conectado\n')),
  hostile('flood-unbroken', 'Sends one line that never ends.', flood('+Ok. --- -- ----- ')),
  hostile('close-at-once', 'Closes each connection without a word.', (socket) => socket.end()),
  hostile('reset-at-once', 'Resets each connection.', (socket) => socket.resetAndDestroy()),
];
