import type { Socket } from 'node:net';
import { Inbox, type Incoming, type LineEnds } from './inbox.js';
import { hangUp, type Service } from './listener.js';
import { counted } from './unfinished-work.js';

/** After this many messages from one client, the others get the event loop. */
const MESSAGES_PER_TURN = 64;
/** A client this far behind in its reading is dropped. */
const MAX_UNSENT_BYTES = 256 * 1024;

/** A promise, where the answer has to wait for something. The client's next message waits with it. */
export type Work = Promise<void> | undefined;

/** What a game does with one client. */
export interface Conversation {
  receive(message: Incoming): Work;
  /** `receive` failed, through no fault of the client's. */
  fail(error: unknown): void;
  /** Nothing has been said for the whole idle time. */
  idle(): void;
  /** The client is gone, in whatever way. Called once. */
  end(): void;
}

/** What a game may do to one client. */
export interface Peer {
  /** Grows with each connection. */
  readonly arrival: number;
  readonly address: string;
  readonly isOpen: boolean;
  send(text: string): void;
  close(lastWords: string): void;
}

/** A game that is played in lines of text. */
interface LineGame extends Pick<Service, 'ceiling' | 'onFault'> {
  readonly messageLimit: number;
  readonly lineEnds?: LineEnds;
  readonly idleMs: number;
  readonly whenFull: string;
  readonly whenClosing: string;
  converse(peer: Peer): Conversation;
}

export function lineService(game: LineGame): Service {
  let arrivals = 0;
  return {
    ceiling: game.ceiling,
    onFault: game.onFault,
    accept(socket, onLeave) {
      const connection = new Connection(socket, ++arrivals, game, onLeave);
      return () => connection.close(game.whenClosing);
    },
    turnAway: (socket, why) => hangUp(socket, why === 'full' ? game.whenFull : game.whenClosing),
  };
}

/** One socket: hands its messages to a conversation one at a time, in order, in bounded memory. */
export class Connection implements Peer {
  /** Those with something in their outbox. */
  private static readonly owed: Connection[] = [];

  readonly address: string;
  isOpen = true;

  private readonly inbox: Inbox;
  private readonly idleTimer: NodeJS.Timeout;
  private readonly conversation: Conversation;
  private outbox = '';
  private isHeld = false;
  private inputEnded = false;

  constructor(
    private readonly socket: Socket,
    readonly arrival: number,
    game: LineGame,
    private readonly onLeave: () => void,
  ) {
    this.address = socket.remoteAddress ?? '';
    this.inbox = new Inbox(game.messageLimit, game.lineEnds);
    this.idleTimer = setTimeout(() => this.conversation.idle(), game.idleMs);
    socket.on('data', (chunk: Buffer) => this.read(chunk));
    socket.on('end', () => this.endInput());
    socket.on('error', () => this.leave());
    socket.on('close', () => this.leave());
    this.conversation = game.converse(this);
  }

  /** Writing costs more than playing, so it waits until all the input at hand is answered: one write a client. */
  send(text: string): void {
    if (!this.isOpen) return;
    if (this.outbox === '' && Connection.owed.push(this) === 1) setImmediate(Connection.flushAll);
    this.outbox += text;
  }

  close(lastWords: string): void {
    if (!this.isOpen) return;
    hangUp(this.socket, this.outbox + lastWords);
    this.outbox = '';
    this.leave();
  }

  private read(chunk: Buffer): void {
    if (!this.isOpen) return;
    this.inbox.add(chunk);
    if (this.isHeld) this.socket.pause();
    else this.serve();
  }

  /** A client may close its sending side and still wait for the answers to what it sent. */
  private endInput(): void {
    this.inputEnded = true;
    if (!this.isHeld) this.close('');
  }

  private serve(): void {
    const work = this.answerInbox();
    if (!this.isOpen) return;
    if (work) this.holdUntil(work);
    else if (this.socket.writableNeedDrain) this.holdUntil(this.drained());
    else if (this.inputEnded) this.close('');
  }

  private answerInbox(): Work {
    for (let count = 0; count < MESSAGES_PER_TURN; count++) {
      const message = this.isOpen ? this.inbox.next() : undefined;
      if (message === undefined) return undefined;
      const work = this.answer(message);
      if (work) return counted(work).then(() => this.nextTurn());
    }
    return this.nextTurn();
  }

  private answer(message: Incoming): Work {
    try {
      return this.conversation.receive(message)?.catch((error) => this.conversation.fail(error));
    } catch (error) {
      this.conversation.fail(error);
      return undefined;
    }
  }

  private nextTurn(): Promise<void> {
    return this.socket.writableNeedDrain
      ? this.drained()
      : counted(new Promise((resolve) => setImmediate(resolve)));
  }

  private drained(): Promise<void> {
    return new Promise((resolve) => this.socket.once('drain', resolve));
  }

  /** While held, further input stays in the kernel, and TCP slows the sender down. */
  private holdUntil(work: Promise<void>): void {
    this.isHeld = true;
    void work.then(() => {
      this.isHeld = false;
      this.serve();
      if (!this.isHeld) this.socket.resume();
    });
  }

  private static flushAll(): void {
    for (const connection of Connection.owed.splice(0)) connection.flush();
  }

  private flush(): void {
    if (!this.isOpen) return;
    this.socket.write(this.outbox);
    this.outbox = '';
    this.idleTimer.refresh();
    if (this.socket.writableLength > MAX_UNSENT_BYTES) this.socket.destroy();
  }

  private leave(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    clearTimeout(this.idleTimer);
    this.onLeave();
    this.conversation.end();
  }
}
