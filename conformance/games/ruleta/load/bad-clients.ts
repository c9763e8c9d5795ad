// Clients that would hold up a server that waits on any one of them.

import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { frame } from '../../../kit/wire.js';

/** Enough to fill the socket buffers of a loopback connection, which hold a few megabytes. */
const UNREAD_BYTES = 6_000_000;
const MOST_UNREAD_COMMANDS = 250_000;
/** Shares of the flood. */
const SMALLEST_DOSE = 1 / 256;
const LARGEST_DOSE = 1 / 8;
/** A server that takes longer than this over a dose gets smaller ones. */
const DOSE_MS = 100;
const MOST_TIMEOUTS_A_FLOOD = 5;

/** Sends all but the end of a message, and returns what sends the rest. */
export function stopInMidMessage(client: Client, text: string): () => Promise<void> {
  const { framing } = client.remote.dialect;

  const whole = frame(client.encode(text), framing);
  // All but one byte, since a server that takes each read as a message would die of a command cut shorter.
  const cut = framing.send === 'none' ? whole.length : whole.length - 1;
  client.write(text, 'half', whole.subarray(0, cut));
  return async () => {
    if (cut < whole.length && client.catchUp().missing)
      await client.askRaw(text, { kind: 'half', optional: true }, whole.subarray(cut));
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
export class NonReadingClient {
  private readonly bytes: Buffer;

  constructor(
    private readonly client: Client,
    private readonly chatter: Chatter,
  ) {
    this.bytes = frame(client.encode(chatter.text), client.remote.dialect.framing);
    client.connection.stopReading();
  }

  /** Each dose waits for an answer to `watcher`, so a server that is only busy with the flood is never far behind. */
  async flood(watcher: Client): Promise<void> {
    const { timeoutMs, latencyMs, briefMs } = watcher.remote.pace;
    // A server that seems stuck in a write may only await an acknowledgement, which the system sends late.
    const late = (): Promise<Answer> =>
      watcher.remote.waits.during(watcher.hear({ kind: 'late', patienceMs: briefMs }));
    const { joined, answerBytes } = this.chatter;
    const commands = Math.min(MOST_UNREAD_COMMANDS, UNREAD_BYTES / Math.max(this.bytes.length, answerBytes));
    const deadline = performance.now() + MOST_TIMEOUTS_A_FLOOD * timeoutMs;
    for (let sent = 0, dose = SMALLEST_DOSE; joined && sent < 1 && performance.now() < deadline; ) {
      const start = performance.now();
      this.client.connection.flood(this.bytes, Math.ceil(dose * commands));
      sent += dose;
      const { missing, events } = await watcher.probe({ patienceMs: timeoutMs });
      if (missing === 'silent' && (await late()).missing) return;
      const quick = (events.at(-1)?.at ?? start) - start < DOSE_MS + 2 * latencyMs;
      dose = quick ? Math.min(2 * dose, LARGEST_DOSE) : Math.max(dose / 2, SMALLEST_DOSE);
    }
  }

  nag(): void {
    if (!this.chatter.joined) this.client.write(this.chatter.text, 'unknown', this.bytes);
  }

  stop(): void {
    if (this.chatter.joined) this.client.reset();
  }
}
