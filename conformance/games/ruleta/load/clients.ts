import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { keywordOf, type Spelt, stated } from '../../../../protocol/ruleta/client/dialect.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { admitAll, admitMany, admitWithin, CONNECTING_AT_ONCE, type Meter } from '../../../kit/load.js';

/** How far past the ceiling to look for the one that the server really has. */
const OVERSHOOT = 3;
const MOST_EVENTS_KEPT = 4000;
const LOGIN_COMMANDS = ['register', 'user', 'password'] as const;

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
export class ClientPool {
  readonly served: Client[] = [];
  /** What happened to the first client that did not fit. */
  rejection: Rejection | undefined;

  constructor(private readonly party: Party) {}

  /**
   * Connects few at a time, since a short backlog drops simultaneous connections, until the server is full.
   * Those past `wanted` must also play to count.
   */
  async fill(wanted = this.party.remote.figures.ceiling, overshoot = OVERSHOOT): Promise<void> {
    const guests: Client[] = [];
    const connect = async (): Promise<Rejection | undefined> => {
      const guest = await this.greet();
      return 'how' in guest ? guest : void guests.push(guest);
    };
    this.rejection ??= await admitMany(wanted, connect, Math.min(this.party.atOnce, CONNECTING_AT_ONCE));

    this.rejection = (await this.logInAll(guests, this.party.atOnce)) ?? this.rejection;
    while (!this.rejection && this.served.length < wanted + overshoot) this.rejection = await this.admit();
    for (const guest of guests.filter((each) => !this.served.includes(each))) await this.party.dismiss(guest);
  }

  /** No more are started once one has been refused. */
  logInAll(guests: readonly Client[], atOnce: number): Promise<Rejection | undefined> {
    return admitAll(
      guests.map((guest) => () => this.logIn(guest)),
      atOnce,
    );
  }

  /** One more client connects, logs in and starts a game. */
  async admit(): Promise<Rejection | undefined> {
    const guest = await this.greet();
    if ('how' in guest) return guest;
    // A server with no greeting may still say that it is full, which is no answer to the login.
    guest.greeting ??= await guest.hear({ kind: 'greeting', patienceMs: this.party.remote.pace.quietMs });
    const rejection = (await this.logIn(guest)) ?? (await this.play(guest));
    if (rejection) await this.drop(guest, () => this.party.dismiss(guest));
    return rejection;
  }

  /** Takes a client out in some way, and sees whether another gets its place. */
  async replace(client: Client, leave: () => Promise<void> | void): Promise<Rejection | undefined> {
    await this.drop(client, leave);
    const { pace, waits } = this.party.remote;
    return admitWithin(this.party.careful ? pace.timeoutMs : pace.briefMs, () => this.admit(), waits);
  }

  /** Takes so many places, counting the clients that the run has parked, or says what stopped it. */
  async refill(places: number): Promise<Rejection | undefined> {
    const { remote } = this.party;
    while (this.served.length + remote.placesParked < places) {
      const rejection = await admitWithin(remote.pace.timeoutMs, () => this.admit(), remote.waits);
      if (rejection) return rejection;
    }
    return undefined;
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
      if (!(await this.party.signIn(guest))) {
        await this.party.signIn(guest, 'fresh');
        this.party.remote.accounts.noteFailedReuse();
      }
      // Where registering logs in, no step of the login has needed an answer.
      if (guest.history.some(({ sent }) => sent) && guest.history.every(({ missing }) => missing))
        return { how: 'unanswered', answers: guest.history };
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
  const silent = error.timedOut || error.answers.some((answer) => answer.missing === 'silent');
  return { how: silent ? 'unanswered' : how, answers: error.answers };
}

/** Figures name a command as the statement does, whatever this server calls it. */
export function labelOf(figures: Figures, command: Spelt): string {
  return keywordOf(stated(figures, command));
}

/** A long run keeps only the end of its transcript. Whoever needs evidence holds on to its events. */
export function forgetTranscript({ log, clients }: Party): void {
  if (log.length < MOST_EVENTS_KEPT) return;
  log.splice(0, log.length - MOST_EVENTS_KEPT / 4);
  for (const client of clients) client.history.length = 0;
  clients.splice(0, clients.length, ...clients.filter((client) => client.connection.state !== 'left'));
}

/** Times the logins that these clients have just made. */
export function noteLogins(clients: readonly Client[], meter: Meter): void {
  for (const client of clients) {
    for (const { sent, events } of client.history) {
      const command = LOGIN_COMMANDS.find((each) => client.spell(each) === sent);
      if (command) meter.noteExchange(labelOf(client.remote.figures, command), events);
    }
  }
}
