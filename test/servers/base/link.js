import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { seededRandom } from './random.js';
import { nextTurn, noteInput } from './timers.js';

const FLOOD_BYTES = 1500;

/** One socket, seen as whole messages of text in the server's wire format. */
export class Link {
  #sent = Promise.resolve();
  /** A flood draws one answer over and over. */
  #last = {};
  isHalfRead = false;

  constructor(socket, options) {
    this.socket = socket;
    this.options = options;
    this.below = seededRandom(options.seed);
    socket.setNoDelay(!options.nagle);
  }

  read(onMessage) {
    const take = this.options.reader((bytes) => onMessage(this.decode(bytes)));
    this.socket.on('data', (chunk) => {
      if (chunk.length > FLOOD_BYTES) this.answerInOneWrite();
      this.isHalfRead = take(chunk);
      if (this.socket.writableNeedDrain) this.socket.pause();
    });
    this.socket.on('drain', () => this.socket.resume());
  }

  /** A system call for each answer to a flood would take most of the tests' time. */
  answerInOneWrite() {
    this.socket.cork();
    void nextTurn().then(() => {
      this.socket.uncork();
      noteInput();
    });
  }

  decode(bytes) {
    const readsAsUtf8 = this.options.encoding === 'utf8' && isUtf8(bytes);
    return readsAsUtf8 ? bytes.toString() : iconv.decode(bytes, 'windows-1252');
  }

  send(text) {
    const { frame, deliver, encoding, newline } = this.options;
    if (text !== this.#last.text)
      this.#last = { text, encoded: iconv.encode(text.replaceAll('\n', newline), encoding) };
    const bytes = frame(this.#last.encoded);
    this.#sent = this.#sent.then(() => this.socket.writable && deliver(this.socket, bytes, this.below));
  }

  /** Closes once all that was sent has gone out. */
  end() {
    this.#sent = this.#sent.then(() => this.socket.end());
  }
}
