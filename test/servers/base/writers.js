import { nextTurn } from './timers.js';

// A frame wraps the bytes of one message. A delivery puts a frame on the socket.

export const endWith = (terminator) => (bytes) => Buffer.concat([bytes, Buffer.from(terminator)]);

/** Fixed blocks. What follows the NUL is `filler`, as in a buffer that nobody cleared. */
export const blocks =
  (size, filler = '\0') =>
  (bytes) => {
    const filled = [];
    for (let at = 0; at < bytes.length; at += size - 1) {
      const block = Buffer.alloc(size, filler, 'latin1');
      block[bytes.copy(block, 0, at, at + size - 1)] = 0;
      filled.push(block);
    }
    return Buffer.concat(filled);
  };

export const writeUtf = (bytes) => Buffer.concat([Buffer.of(bytes.length >> 8, bytes.length & 255), bytes]);

export function inOneWrite(socket, frame) {
  socket.write(frame);
}

export function inTwoOrThreeWrites(socket, frame, below) {
  const step = Math.ceil(frame.length / (2 + below(2)));
  for (let at = 0; at < frame.length; at += step) socket.write(frame.subarray(at, at + step));
}

export async function inFragments(socket, frame, below) {
  for (let at = 0; at < frame.length && socket.writable; ) {
    const end = at + 1 + below(6);
    socket.write(frame.subarray(at, end));
    at = end;
    await nextTurn();
  }
}
