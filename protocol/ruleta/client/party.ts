import pLimit from 'p-limit';
import { allEnded } from '../../all-ended.js';
import { ignoreAvoided } from '../../journal.js';
import type { WireEvent } from '../../transcript.js';
import { says } from '../meaning.js';
import type { Panel } from '../panel.js';
import type { AccountNeed } from './accounts.js';
import { connect, type Scope } from './channel.js';
import { Client, RARE_LETTER } from './client.js';
import type { Account } from './dialect.js';
import type { Remote } from './remote.js';
import { Seating } from './seating.js';
import { orSetback, Setback } from './setback.js';
import { SoloGame } from './solo-game.js';

const MOST_PARKED = 14;
/** The wait for a greeting from a server that sometimes sends none. */
const LATE_GREETING_MS = 20;
/** Those that cases ask for by name come last. */
const LETTERS_FOR_A_PANEL = `${RARE_LETTER}mpbgtsr`;

export function sideBySide<Item, Result>(
  atOnce: number,
  items: readonly Item[],
  play: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(atOnce);
  return allEnded(items.map((item) => limit(play, item)));
}

/** Clients that share one transcript, and leave together with nothing left on the server. */
export class Party implements Scope {
  readonly log: WireEvent[] = [];
  readonly clients: Client[] = [];
  readonly seating: Seating = new Seating(this);
  private readonly games: SoloGame[] = [];

  constructor(
    readonly remote: Remote,
    readonly careful = false,
    /** How many clients may log in or leave at once. */
    readonly atOnce = 1,
  ) {}

  /** Connects, and reads nothing. */
  async stranger(): Promise<Client> {
    const [connection, name] = await connect(this).catch((cause: unknown) => {
      throw new Setback('connect', [], { cause });
    });
    const client = new Client(connection, name, this);
    this.clients.push(client);
    return client;
  }

  /** Connected and greeted. */
  async guest(): Promise<Client> {
    const client = await this.stranger();
    if (!this.remote.dialect.greets) return client;
    const { habits, pace } = this.remote;
    client.greeting = await client.hear({
      kind: 'greeting',
      ...(!habits.greetsAlways && { patienceMs: 2 * pace.latencyMs + LATE_GREETING_MS }),
    });
    if (client.greeting.missing === 'silent' && habits.greetsAlways) {
      const probe = await client.probe();
      if (probe.missing) throw new Setback('connect', [client.greeting, probe]);
    }
    if (!client.open) throw new Setback('connect', [client.greeting]);
    return client;
  }

  /** Logged in. */
  async member(need: AccountNeed = 'any'): Promise<Client> {
    const client = await this.guest();
    const signedIn = await orSetback(this.signIn(client, need));
    if (signedIn === true) return client;
    if (signedIn === false) await this.dismiss(client);
    else if (!this.parkIfHaunted(client, signedIn)) throw signedIn;
    const next = await this.member('fresh');
    if (signedIn === false) this.remote.accounts.noteFailedReuse();
    return next;
  }

  /**
   * A server that keeps sessions by socket number may hand a dropped one to a newcomer, who then cannot
   * log in. Holding that connection open gives the next one another number.
   */
  parkIfHaunted(client: Client, { answers: [answer] }: Setback): boolean {
    const { journal, parked } = this.remote;
    if (journal.drops === 0 || parked.size >= MOST_PARKED) return false;
    if (answer?.stance !== 'refused' || answer.soundsFull) return false;
    journal.drops--;
    parked.add(client);
    return true;
  }

  /** Logged in, and in the order in which they connected. */
  async members(count: number, need: AccountNeed = 'any'): Promise<Client[]> {
    const members = await sideBySide(this.atOnce, Array.from({ length: count }), () => this.member(need));
    return this.clients.filter((client) => members.includes(client));
  }

  /** By the route that works on this server. False where an account that has been used before no longer does. */
  async signIn(client: Client, need: AccountNeed = 'any'): Promise<boolean> {
    const { accounts, dialect, habits } = this.remote;
    if (habits.entry === 'regardless' || habits.entry === 'none') {
      const account = accounts.invent();
      const steps = habits.entry === 'none' ? [] : (['register', 'user', 'password'] as const);
      for (const kind of steps) await client.ask(client.spell(kind, account), { kind });
      client.enter(account);
      return true;
    }

    const cannotRegister = dialect.commands.register === null || accounts.isFull;
    const reuses = need === 'any' && habits.accountsLast === 'always' && this.remote.can('password');
    const used = dialect.commands.register === null || reuses ? accounts.borrow(this) : undefined;
    if (cannotRegister && !used) throw new Setback('account');

    const account = used ?? (await this.registerFor(client));
    if (!used && habits.entry === 'registration') client.enter(account);
    if (client.account) return true;
    const answer = await client.logIn(account);
    if (answer.taken) return true;
    if (!used || cannotRegister) throw new Setback(client.phase === 'guest' ? 'user' : 'password', [answer]);
    return false;
  }

  private async registerFor(client: Client): Promise<Account> {
    if (this.remote.habits.entry !== 'reconnect') return this.register(client);
    const registrar = await this.guest();
    return this.register(registrar).finally(() => this.dismiss(registrar));
  }

  async register(client: Client, account: Account = this.remote.accounts.invent()): Promise<Account> {
    const answer = await client.register(account);
    const closes = answer.closed && (answer.missing || this.remote.habits.entry !== 'reconnect');
    if (answer.stance === 'refused' || closes) throw new Setback('register', [answer]);
    this.remote.accounts.noteRegistered(account, this);
    return account;
  }

  async soloGame(player?: Client): Promise<SoloGame> {
    const client = player ?? (await this.member());
    const answer = await client.startSolo();
    const mayHaveStarted = !answer.opening && answer.stance === 'accepted' && !says(answer.reply, 'waiting');
    const late = mayHaveStarted ? await playUntilPanel(client) : undefined;
    const opening = answer.opening ?? late?.panel.blanked();
    if (!opening) throw new Setback('solo', [answer]);
    client.begin('solo', late?.panel ?? opening);
    const game = new SoloGame(client, answer, opening);
    if (late) game.notePlayed(late.letters, late.panel);
    this.games.push(game);
    return game;
  }

  async dismiss(client: Client): Promise<void> {
    const game = this.games.findLast((each) => each.client === client);
    const { journal } = this.remote;
    const endsWell =
      this.remote.can('solo.solve') &&
      journal.killers.deathsIn('solve@solo') <= journal.killers.deathsIn('quit@solo');
    if (game && client.phase === 'solo' && client.open && endsWell) await game.giveUp().catch(ignoreAvoided);
    const clean = client.phase === 'lobby' && client.open;
    await client.leave();
    if (client.account) this.remote.accounts.giveBack(client.account, clean);
    client.account = undefined;
  }

  /** Last in, first out, one at a time: the order that servers' arrays survive best. */
  leave(): Promise<void> {
    return this.seating.clear().finally(() => this.dismissAll());
  }

  private async dismissAll(): Promise<void> {
    const { parked, dialect } = this.remote;
    const room = dialect.commands.register === null ? 0 : MOST_PARKED - parked.size;
    for (const client of this.seating.stranded.slice(0, room)) parked.add(client);
    await pLimit(this.atOnce).map(this.clients.toReversed(), async (client) => {
      if (!parked.has(client)) await this.dismiss(client);
    });
    this.remote.accounts.reclaimFrom(this);
  }
}

/** For a game that started with no panel. A miss may come with none either. */
async function playUntilPanel(client: Client): Promise<{ letters: string; panel: Panel } | undefined> {
  let letters = '';
  for (const letter of LETTERS_FOR_A_PANEL) {
    letters += letter;
    const { answer, opening } = await client.askForPanel(letter);
    if (opening && answer.opening) return { letters, panel: answer.opening.inPlay() };
    if (!says(answer.reply, 'miss')) break;
  }
  return undefined;
}
