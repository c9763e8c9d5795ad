import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Client } from '../../../protocol/ruleta/client/client.js';
import { Party } from '../../../protocol/ruleta/client/party.js';
import type { Remote } from '../../../protocol/ruleta/client/remote.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';

/** Lets bots in and out one at a time: many servers lose a burst of connections, or die of a burst of closes. */
export class Connections {
  private readonly parties = new Set<Party>();
  private readonly entering = pLimit(1);
  private readonly leaving = pLimit(1);

  constructor(
    private readonly remote: Remote,
    private readonly signal: AbortSignal,
  ) {}

  /** The bots that are logged in now. */
  get loggedIn(): number {
    return this.clients.filter((client) => client.account && client.open).length;
  }

  newParty(): Party {
    const party = new Party(this.remote);
    this.parties.add(party);
    return party;
  }

  /** Logs so many bots in. */
  logIn(party: Party, count: number): Promise<Client[]> {
    return this.entering(async () => {
      const members: Client[] = [];
      while (members.length < count) members.push(await this.member(party));
      return members;
    });
  }

  async logOut(party: Party): Promise<void> {
    await this.leaving(() => party.leave());
    this.parties.delete(party);
  }

  /** For when there is no more time to leave in order. */
  dropAll(): void {
    for (const client of this.clients) client.flee();
    this.parties.clear();
  }

  private get clients(): Client[] {
    return [...this.parties].flatMap((party) => party.clients);
  }

  /** A place that another bot has just left may take a moment to be freed. */
  private async member(party: Party): Promise<Client> {
    this.signal.throwIfAborted();
    try {
      return await party.member();
    } catch (error) {
      if (!(error instanceof Setback) || error.answers[0]?.missing === 'silent') throw error;
      await party.clients.findLast((client) => !client.account)?.hangUp();
      await this.remote.waits.during(sleep(this.remote.pace.briefMs, undefined, { signal: this.signal }));
      return party.member();
    }
  }
}
