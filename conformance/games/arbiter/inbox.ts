import type { Client, Heard } from '../../../protocol/arbiter/client.js';
import { isReply, type Line, type Reply, readLine } from '../../../protocol/arbiter/lines.js';
import type { WireEvent } from '../../kit/wire.js';
import { BARRIERS, type Quirks } from './quirks.js';

/** A server that sends more in one exchange is babbling. */
const MOST_LINES = 20_000;

/** All that one client got in one exchange. */
export class Inbox {
  /** Without the replies. */
  readonly lines: Line[] = [];
  readonly replies: (Line & Reply)[] = [];
  /** Replies to no command. */
  readonly strays: Line[] = [];
  /** As they came, where `lines` has them mended. */
  readonly misspelt: Line[] = [];
  readonly events: WireEvent[] = [];
  /** How many of `lines` came in time. */
  punctual = Number.POSITIVE_INFINITY;
}

/** One client's connection, read an exchange at a time. */
export class InboxReader {
  inbox = new Inbox();

  constructor(
    readonly client: Client,
    private readonly quirks: Quirks,
    private readonly log: WireEvent[],
  ) {}

  async reply(patienceMs: number): Promise<(Line & Reply) | undefined> {
    const { reply } = await this.upToReply(patienceMs);
    if (reply) this.inbox.replies.push(reply);
    return reply;
  }

  /** What comes from now on is late. */
  closeTime(): void {
    this.inbox.punctual = Math.min(this.inbox.punctual, this.inbox.lines.length);
  }

  drain(): void {
    this.keep(this.client.drain());
  }

  async listen(patienceMs: number, until: () => boolean = () => false): Promise<void> {
    const deadline = performance.now() + patienceMs;
    this.drain();
    while (!until() && this.client.isOpen && (await this.client.connection.changed(deadline))) {
      this.drain();
      if (performance.now() > deadline) return;
    }
  }

  /**
   * The reply to a harmless command follows all that the server has sent so far, so nothing need be
   * waited for. False if none comes.
   */
  async barrier(): Promise<boolean> {
    const { quirks, client } = this;
    this.drain();
    const usual = quirks.barrier;
    for (const line of BARRIERS.slice(BARRIERS.indexOf(usual)).slice(0, 2)) {
      if (!client.isOpen) break;
      // Past the journal, which would put a death down to it.
      client.connection.write(Buffer.from(line + quirks.lineEnd));
      const { reply, heard } = await this.upToReply(quirks.timeoutMs);
      if (!reply) continue;
      const isAccepted = reply.kind === 'ok';
      if (line !== usual) {
        // A second reply means that the first was only slow.
        const isSlow = (await this.upToReply(quirks.timeoutMs)).reply !== undefined;
        if (!isSlow) Object.assign(quirks, { barrier: line, barrierIsAccepted: isAccepted });
      } else if (isAccepted !== quirks.barrierIsAccepted) await this.lookPast(reply);
      else this.forget(heard, reply);
      return true;
    }
    return false;
  }

  /** The reply was not the barrier's usual one. If that one follows, it was a stray. */
  private async lookPast(odd: Line): Promise<void> {
    const awaited = 'barrier';
    const { reply } = await this.upToReply(this.quirks.graceFor(awaited));
    if (reply) this.inbox.strays.push(odd);
    else this.quirks.noteAbsence(awaited);
  }

  /** A barrier that brought nothing but its reply is left out of the transcript. */
  private forget({ events }: Heard, { raw }: Line): void {
    const last = events.at(-1);
    if (last?.bytes.toString().trimEnd() !== raw.trimEnd()) return;
    for (const event of events.filter((each) => each === last || each.direction === 'sent')) {
      for (const list of [this.log, this.inbox.events]) {
        const at = list.lastIndexOf(event);
        if (at >= 0) list.splice(at, 1);
      }
    }
  }

  private async upToReply(patienceMs: number): Promise<{ reply: (Line & Reply) | undefined; heard: Heard }> {
    let count = 0;
    const heard = await this.client.hear((line) => isReply(line) || ++count > MOST_LINES, patienceMs);
    const reply = heard.found && isReply(heard.found) ? heard.found : undefined;
    this.keep({ ...heard, lines: reply ? heard.lines.slice(0, -1) : heard.lines });
    return { reply, heard };
  }

  private keep({ lines, events }: Heard): void {
    const { inbox } = this;
    inbox.events.push(...events);
    for (const line of lines) {
      if (inbox.lines.length + inbox.strays.length > MOST_LINES) {
        this.client.reset();
        return;
      }
      if (isReply(line)) inbox.strays.push(line);
      else if (line.kind === 'noise' || !line.raw.startsWith('* ')) {
        inbox.misspelt.push(line);
        inbox.lines.push(readLine(`* ${line.raw.replace(/^\W+/, '')}`));
      } else inbox.lines.push(line);
    }
  }
}
