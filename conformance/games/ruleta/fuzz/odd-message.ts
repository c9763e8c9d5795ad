import type { Remote } from '../../../../protocol/ruleta/client/remote.js';
import { OddMessage } from '../../../kit/fuzz.js';
import { bytesOf, carriesStrings, isJavaUtf, LONGEST_MESSAGE, TERMINATORS } from '../../../kit/wire.js';
import type { ClauseId } from '../clauses.js';
import type { Command } from './syntax.js';

/** What one TCP segment surely carries. With no terminator, nothing holds a longer message together. */
const ONE_SEGMENT = 1200;
const NOT_TEXT = /[\p{Cc}\p{Cs}\u{10000}-\u{10ffff}]/u;
/** Bytes that some way of reading lines takes for the end of one. */
const MAY_END_A_LINE = /[\0\n\r]/;

/** A message that is no well-formed command, as the statement's rules see it. */
export class RuletaMessage extends OddMessage {
  constructor(
    text: string,
    bare: string,
    readonly head: Command | undefined,
    private readonly remote: Remote,
  ) {
    super(
      text,
      bytesOf(text, carriesStrings(remote.dialect.framing) ? 'java' : (remote.encoding ?? 'utf-8')),
      bare,
    );
  }

  get canBeFramed(): boolean {
    const { send, blockSize } = this.remote.dialect.framing;
    const { length } = this.bytes;
    if (carriesStrings(this.remote.dialect.framing))
      return length <= LONGEST_MESSAGE && isJavaUtf(this.bytes);
    if (send.endsWith('block') && (length + TERMINATORS[send].length) % blockSize === 0) return false;
    return length > 0 || TERMINATORS[send] !== '';
  }

  /** In this dialect it is one message, whatever way the server has of reading it. */
  get isOneMessage(): boolean {
    const { send, blockSize } = this.remote.dialect.framing;
    const room = send.endsWith('block')
      ? blockSize - 2
      : send === 'none'
        ? ONE_SEGMENT
        : Number.POSITIVE_INFINITY;
    return this.bytes.length <= room && !MAY_END_A_LINE.test(this.text);
  }

  /** Printable, so that no decoder can choke on it. */
  get isText(): boolean {
    return !NOT_TEXT.test(this.text);
  }

  /** No trimming turns it into a command. */
  get isJunk(): boolean {
    return this.head === undefined && /^[!-~ñá]/.test(this.text);
  }

  /** Within the limit by any reading of it. */
  get fits(): boolean {
    return this.bytes.length <= this.remote.figures.messageLimit;
  }

  /** It fits, but its terminator or a C string's NUL does not. */
  get spills(): boolean {
    const end = Math.max(1, TERMINATORS[this.remote.dialect.framing.send].length);
    const { messageLimit } = this.remote.figures;
    return [this.bytes.length, this.characters].some(
      (size) => size <= messageLimit && size + end > messageLimit,
    );
  }

  get isTooLong(): boolean {
    return this.characters > this.remote.figures.messageLimit;
  }

  /** `ifShort` is the clause for a message whose length cannot matter. */
  clause(ifShort: ClauseId = this.head ? 'command.malformed' : 'command.unknown'): ClauseId {
    return this.isShort ? ifShort : this.isTooLong ? 'message.overflow' : 'message.limit';
  }
}
