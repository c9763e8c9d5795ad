import { fault, inSession } from './fault.js';

const cutAt = (size) =>
  inSession({
    run(text) {
      return super.run(text.slice(0, size));
    },
  });

/** A buffer of `size` bytes: whatever does not fit is read as the next message. */
const readInPiecesOf = (size) =>
  inSession({
    receive(text) {
      const bytes = Buffer.from(text);
      if (bytes.length <= size) return super.receive(text);
      for (let at = 0; at < bytes.length && !this.isGone; at += size)
        this.run(bytes.toString('utf8', at, at + size));
    },
  });

export const MESSAGE_FAULTS = [
  fault(
    'message.limit/buffer-of-100',
    'Reads 100 bytes at a time, and takes each read as a message.',
    readInPiecesOf(100),
    { alsoBreaks: ['message.overflow'] },
  ),
  fault('message.limit/cut-at-128', 'Drops all but the first 128 characters.', cutAt(128)),
  fault('message.limit/cut-at-199', 'Drops the 200th character to make room for a NUL.', cutAt(199)),
  fault('message.limit/refuses-200', 'Refuses a message of exactly 200 characters.', { limit: 199 }),
  fault('message.limit/refuses-over-150', 'Refuses a message of more than 150 characters.', { limit: 150 }),

  fault(
    'message.overflow/tail-run',
    'Refuses a long message, then runs what follows its 200th character.',
    inSession({
      overflow(text) {
        super.overflow(text);
        return this.receive([...text].slice(200, 1000).join(''));
      },
    }),
  ),
  fault(
    'message.overflow/buffer-of-256',
    'Reads 256 bytes at a time, and takes each read as a message.',
    readInPiecesOf(256),
  ),
  fault(
    'message.overflow/buffer-of-1024',
    'Reads 1024 bytes at a time, and takes each read as a message.',
    readInPiecesOf(1024),
  ),
  fault(
    'message.overflow/swallows-next',
    'Discards the message that follows a long one.',
    inSession({
      overflow(text) {
        this.isDiscarding = true;
        super.overflow(text);
      },
      receive(text) {
        if (!this.isDiscarding) return super.receive(text);
        this.isDiscarding = false;
      },
    }),
  ),
  fault(
    'message.overflow/goes-deaf',
    'Never answers a connection again after a long message.',
    inSession({
      overflow() {
        this.receive = () => {};
      },
    }),
  ),
];
