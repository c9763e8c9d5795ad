import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Meter } from '../../../../load/meter.js';
import { Client, type ClientSetup } from '../../../../protocol/arbiter/client.js';
import type { WireEvent } from '../../../../protocol/transcript.js';

/** Under the queue of pending connections that servers usually ask for. */
const CONNECTING_AT_ONCE = 4;
const FREEING_MS = 300;
/** With some twenty tables, their answers fill the buffers of a socket that nobody reads. */
const UNREAD_LISTS = { bursts: 25, each: 200, everyMs: 10 };

/** Many named clients of one arbiter, which keep no transcript. */
export class Crowd {
  readonly served: Client[] = [];
  /** The bytes of the first client that was not served. */
  rejection: readonly WireEvent[] | undefined;
  private readonly opened: Client[] = [];
  private pestering: NodeJS.Timeout | undefined;

  constructor(
    private readonly setup: Pick<ClientSetup, 'target' | 'timeoutMs'>,
    private readonly freshName: () => string,
  ) {}

  /** It stops once the server has twice turned a client away: those who have just left may still hold places. */
  async fill(count: number, meter?: Meter): Promise<void> {
    for (let tries = 0; tries < 2 && this.served.length < count; tries++) {
      if (this.rejection) await sleep(FREEING_MS);
      this.rejection = undefined;
      await pLimit(CONNECTING_AT_ONCE).map(Array.from({ length: count - this.served.length }), async () => {
        const client = this.rejection ? undefined : await this.admit(meter);
        if (client) this.served.push(client);
      });
    }
  }

  /** Three more clients: one idle, one that stops in mid-line, and one that asks and never reads. */
  async addNuisances(): Promise<void> {
    const [, stammerer, deaf] = [await this.admit(), await this.admit(), await this.admit()];
    stammerer?.connection.write(Buffer.from('LIS'));
    deaf?.connection.stopReading();
    let bursts = 0;
    this.pestering = setInterval(() => {
      deaf?.connection.flood(Buffer.from('LIST\n'), UNREAD_LISTS.each);
      if (++bursts === UNREAD_LISTS.bursts) clearInterval(this.pestering);
    }, UNREAD_LISTS.everyMs);
  }

  async leave(): Promise<void> {
    clearInterval(this.pestering);
    const opened = this.opened.splice(0);
    for (const client of opened) if (!this.served.includes(client)) client.reset();
    await Promise.all(opened.map((client) => client.close(this.setup.timeoutMs)));
  }

  private async admit(meter?: Meter): Promise<Client | undefined> {
    const label = this.freshName();
    const client = await Client.connect({ ...this.setup, name: label }).catch(() => undefined);
    if (client) this.opened.push(client);
    const start = performance.now();
    const answer = await client?.ask(`NAME ${label}`);
    if (answer?.accepted) {
      meter?.stopwatch('NAME').record(performance.now() - start);
      return client;
    }
    this.rejection ??= answer?.events ?? [];
    client?.reset();
    return undefined;
  }
}
