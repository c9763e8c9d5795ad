import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';

/** How far past the ceiling to look for the one that the server really has. */
const OVERSHOOT = 3;

export interface Rejection {
  readonly how: 'turned-away' | 'refused-login' | 'unanswered';
  readonly answers: readonly Answer[];
}

export type Exit = `${'quit' | 'close' | 'reset'}${'' | '-in-a-game'}`;

export async function leaveBy(exit: Exit, client: Client, playsSolo: boolean): Promise<void> {
  if (exit.endsWith('in-a-game') && playsSolo) await client.startSolo();
  if (exit.startsWith('reset')) client.reset();
  else await (exit.startsWith('quit') ? client.leave() : client.hangUp());
}

/** Clients that are all connected and logged in at the same moment. */
export class Crowd {
  readonly served: Client[] = [];
  /** What happened to the first client that did not fit. */
  rejection: Rejection | undefined;

  constructor(private readonly party: Party) {}

  /**
   * Connects one by one, since a short backlog drops simultaneous connections, until the server is full.
   * Those past `wanted` must also play to count.
   */
  async fill(wanted = this.party.remote.figures.ceiling, overshoot = OVERSHOOT): Promise<void> {
    const guests: Client[] = [];
    while (guests.length < wanted && !this.rejection) {
      const guest = await this.greet();
      if ('how' in guest) this.rejection = guest;
      else guests.push(guest);
    }

    this.rejection = (await this.logInAll(guests, this.party.atOnce)) ?? this.rejection;
    while (!this.rejection && this.served.length < wanted + overshoot) this.rejection = await this.admit();
    for (const guest of guests.filter((each) => !this.served.includes(each))) await this.party.dismiss(guest);
  }

  /** No more are started once one has been refused. */
  async logInAll(guests: readonly Client[], atOnce: number): Promise<Rejection | undefined> {
    let refused: Rejection | undefined;
    await pLimit(atOnce).map(guests, async (guest) => {
      if (!refused) refused = (await this.logIn(guest)) ?? refused;
    });
    return refused;
  }

  /** One more client connects, logs in and starts a game. */
  async admit(): Promise<Rejection | undefined> {
    const guest = await this.greet();
    if ('how' in guest) return guest;
    const rejection = (await this.logIn(guest)) ?? (await this.play(guest));
    if (rejection) await this.drop(guest, () => this.party.dismiss(guest));
    return rejection;
  }

  /** Takes a client out in some way, and sees whether another gets its place. */
  async replace(client: Client, leave: () => Promise<void> | void): Promise<Rejection | undefined> {
    await this.drop(client, leave);
    const { briefMs, timeoutMs } = this.party.remote.pace;
    return this.admitWithin(this.party.careful ? timeoutMs : briefMs);
  }

  /** Takes so many places, counting the clients that the run has parked, or says what stopped it. */
  async refill(places: number): Promise<Rejection | undefined> {
    while (this.served.length + this.party.remote.placesParked < places) {
      const rejection = await this.admitWithin(this.party.remote.pace.timeoutMs);
      if (rejection) return rejection;
    }
    return undefined;
  }

  /** A place is freed a moment after its client has gone. */
  private async admitWithin(patienceMs: number): Promise<Rejection | undefined> {
    const deadline = performance.now() + patienceMs;
    for (let pauseMs = 10; ; pauseMs *= 2) {
      const rejection = await this.admit();
      if (!rejection || performance.now() > deadline) return rejection;
      await sleep(pauseMs);
    }
  }

  async drop(client: Client, leave: () => Promise<void> | void): Promise<void> {
    if (this.served.includes(client)) this.served.splice(this.served.indexOf(client), 1);
    await leave();
  }

  private async greet(): Promise<Client | Rejection> {
    try {
      return await this.party.guest();
    } catch (error) {
      const rejection = rejectionOf(error, 'turned-away');
      const [greeting] = rejection.answers;
      const guest = greeting && this.party.clients.findLast((client) => client.greeting === greeting);
      if (guest) await this.party.dismiss(guest);
      return rejection;
    }
  }

  private async logIn(guest: Client): Promise<Rejection | undefined> {
    try {
      if (!(await this.party.signIn(guest)) && !(await this.party.signIn(guest, 'fresh')))
        return { how: 'refused-login', answers: guest.history };
      this.served.push(guest);
      return undefined;
    } catch (error) {
      const rejection = rejectionOf(error, 'refused-login');
      return guest.greeting?.stance === 'refused'
        ? { how: 'turned-away', answers: [guest.greeting] }
        : rejection;
    }
  }

  private async play(client: Client): Promise<Rejection | undefined> {
    if (!this.party.remote.can('solo')) return undefined;
    try {
      const game = await this.party.soloGame(client);
      if (this.party.remote.can('solo.solve')) await game.giveUp();
      return undefined;
    } catch (error) {
      return rejectionOf(error, 'refused-login');
    }
  }
}

function rejectionOf(error: unknown, how: Rejection['how']): Rejection {
  if (!(error instanceof Setback) || error.step === 'account') throw error;
  const timedOut = (error.cause as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT';
  const silent = timedOut || error.answers.some((answer) => answer.missing === 'silent');
  return { how: silent ? 'unanswered' : how, answers: error.answers };
}
