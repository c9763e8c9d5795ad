import { Client, type ClientSetup } from '../../../../protocol/arbiter/client.js';
import { admitMany, admitWithin, FREEING_MS, type Meter } from '../../../kit/load.js';
import type { WireEvent } from '../../../kit/wire.js';

/** With some twenty tables, their answers fill the buffers of a socket that nobody reads. */
const UNREAD_LISTS = { bursts: 25, each: 200, everyMs: 10 };

/** Many named clients of one arbiter, which keep no transcript. */
export class ClientPool {
  readonly served: Client[] = [];
  /** The bytes of the first client that was not served. */
  rejection: readonly WireEvent[] | undefined;
  private readonly opened: Client[] = [];
  private flooding: NodeJS.Timeout | undefined;

  constructor(
    private readonly setup: Pick<ClientSetup, 'target' | 'timeoutMs'>,
    private readonly freshName: () => string,
  ) {}

  /** It stops once the server turns a client away. */
  async fill(count: number, meter?: Meter): Promise<void> {
    const admit = async (): Promise<readonly WireEvent[] | undefined> => {
      const entry = await this.enter(meter);
      return entry instanceof Client ? void this.served.push(entry) : entry;
    };
    this.rejection = await admitMany(count, () => admitWithin(FREEING_MS, admit));
  }

  /** Three more clients: one idle, one that stops in mid-line, and one that asks and never reads. */
  async addBadClients(): Promise<void> {
    const entries = [await this.enter(), await this.enter(), await this.enter()];
    const [, stalled, deaf] = entries.map((entry) => (entry instanceof Client ? entry : undefined));
    stalled?.connection.write(Buffer.from('LIS'));
    deaf?.connection.stopReading();
    let bursts = 0;
    this.flooding = setInterval(() => {
      deaf?.connection.flood(Buffer.from('LIST\n'), UNREAD_LISTS.each);
      if (++bursts === UNREAD_LISTS.bursts) clearInterval(this.flooding);
    }, UNREAD_LISTS.everyMs);
  }

  async leave(): Promise<void> {
    clearInterval(this.flooding);
    const opened = this.opened.splice(0);
    for (const client of opened) if (!this.served.includes(client)) client.reset();
    await Promise.all(opened.map((client) => client.close(this.setup.timeoutMs)));
  }

  /** A named client, or the bytes of the attempt. */
  private async enter(meter?: Meter): Promise<Client | readonly WireEvent[]> {
    const label = this.freshName();
    const client = await Client.connect({ ...this.setup, name: label, isTimed: true }).catch(() => undefined);
    if (client) this.opened.push(client);
    const start = performance.now();
    const answer = await client?.ask(`NAME ${label}`);
    if (client && answer?.accepted) {
      meter?.record('NAME', performance.now() - start);
      return client;
    }
    client?.reset();
    return answer?.events ?? [];
  }
}
