import type { Client } from '../../bots/ruleta/client.js';
import type { Account } from '../../bots/ruleta/dialect.js';
import { frame } from '../../protocol/framing.js';

/** Enough to fill the socket buffers of a loopback connection, which hold a few megabytes. */
const UNREAD_BYTES = 6_000_000;
const MOST_UNREAD_COMMANDS = 250_000;
const DOSES = 100;

/** Sends all but the end of a message, and returns what sends the rest. */
export function stopInMidMessage(client: Client, account: Account): () => Promise<void> {
  const { framing } = client.remote.dialect;
  const text = client.spell('user', account);
  const whole = frame(client.encode(text), framing);
  const cut = framing.send === 'none' ? whole.length : text.length - 2;
  client.write(text, 'half', whole.subarray(0, cut));
  return async () => {
    if (cut < whole.length) await client.askRaw(text, { kind: 'half', optional: true }, whole.subarray(cut));
  };
}

/** A harmless command that the server answers. */
export interface Chatter {
  readonly text: string;
  /** Several in one write get an answer each. */
  readonly joined: boolean;
  readonly answerBytes: number;
}

/** A client that sends and reads nothing. It floods only a server that takes joined commands. */
export class DeafClient {
  private readonly bytes: Buffer;

  constructor(
    private readonly client: Client,
    private readonly chatter: Chatter,
  ) {
    this.bytes = frame(client.encode(chatter.text), client.remote.dialect.framing);
    client.connection.stopReading();
  }

  flood(share = 1): void {
    const bytesEach = Math.max(this.bytes.length, this.chatter.answerBytes);
    const commands = share * Math.min(MOST_UNREAD_COMMANDS, UNREAD_BYTES / bytesEach);
    if (this.chatter.joined) this.client.connection.flood(this.bytes, Math.ceil(commands));
  }

  /** Each dose waits for an answer to `watcher`, so a server that is only busy with the flood is never far behind. */
  async floodInDoses(watcher: Client): Promise<void> {
    const patienceMs = watcher.remote.pace.timeoutMs;
    const deadline = performance.now() + 2 * patienceMs;
    for (let dose = 0; this.chatter.joined && dose < DOSES && performance.now() < deadline; dose++) {
      this.flood(1 / DOSES);
      if ((await watcher.probe({ patienceMs })).missing === 'silent') return;
    }
  }

  nag(): void {
    if (!this.chatter.joined) this.client.write(this.chatter.text, 'unknown', this.bytes);
  }

  stop(): void {
    if (this.chatter.joined) this.client.reset();
  }
}
