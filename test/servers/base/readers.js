import { sleep } from './timers.js';

// A reader turns bytes into messages. Given `emit`, it returns a function that takes each chunk
// and tells whether a message is still half read.

const NUL = 0;
const LF = 10;
const LONGEST_KEPT = 128 * 1024;

const bytesOf = (text) => Buffer.from(text, 'latin1');
const beforeNul = (text) => text.split('\0', 1)[0];
const withoutNewline = (text) => text.replace(/\r?\n$/, '');

const endedBy = (terminators) => (emit) => {
  let pending = '';
  return (chunk) => {
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (!terminators.includes(chunk[at])) continue;
      const message = pending + chunk.toString('latin1', from, at);
      const isPadding = message === '' && chunk[at] === NUL;
      if (!isPadding) emit(bytesOf(chunk[at] === LF ? message.replace(/\r$/, '') : message));
      pending = '';
      from = at + 1;
    }
    pending = (pending + chunk.toString('latin1', from)).slice(0, LONGEST_KEPT);
    return pending !== '';
  };
};

export const anyTerminator = endedBy([LF, NUL]);
export const lines = endedBy([LF]);
export const cStrings = endedBy([NUL]);

/** One read is one message, so a newline is part of it. A long one is gathered until it stops. */
export const eachRead = (emit) => {
  let pending = '';
  let reads = 0;
  const flush = () => {
    emit(bytesOf(pending));
    pending = '';
  };
  return (chunk) => {
    const read = ++reads;
    pending = (pending + chunk.toString('latin1')).slice(0, LONGEST_KEPT);
    if (pending.length < 4096) flush();
    else void sleep(25).then(() => read === reads && flush());
    return pending !== '';
  };
};

/** One read is one message, up to its first NUL and less a final newline. */
export const eachReadTrimmed = (emit) =>
  eachRead((message) => emit(bytesOf(withoutNewline(beforeNul(message.toString('latin1'))))));

/** Waits for whole blocks. A block with no NUL goes on in the next one. */
export const wholeBlocks = (size) => (emit) => {
  let pending = '';
  let message = '';
  return (chunk) => {
    pending += chunk.toString('latin1');
    for (; pending.length >= size; pending = pending.slice(size)) {
      const text = beforeNul(pending.slice(0, size));
      message = (message + text).slice(0, LONGEST_KEPT);
      if (text.length === size) continue;
      emit(bytesOf(withoutNewline(message)));
      message = '';
    }
    return pending !== '' || message !== '';
  };
};

/** Java's `readUTF`: two bytes of length, then the text. */
export const readUtf = (emit) => {
  let pending = Buffer.alloc(0);
  return (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 2 && pending.length >= 2 + pending.readUInt16BE()) {
      const end = 2 + pending.readUInt16BE();
      emit(pending.subarray(2, end));
      pending = pending.subarray(end);
    }
    return pending.length > 0;
  };
};

export const crlfLines = (emit) => {
  let pending = '';
  return (chunk) => {
    const messages = (pending + chunk.toString('latin1')).split('\r\n');
    pending = messages.pop().slice(-LONGEST_KEPT);
    for (const message of messages) emit(bytesOf(message));
    return pending !== '';
  };
};
