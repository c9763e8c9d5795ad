import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Blanks } from '../../../../protocol/ruleta/client/dialect.js';
import { CONSONANTS } from '../../../../protocol/ruleta/letters.js';
import { CLIENTS } from '../../../engine/fuzz/script.js';
import type { State } from '../states.js';
import { loseTrack } from './breach.js';
import type { Actor } from './model.js';
import type { Command } from './orders.js';
import { play } from './play.js';
import type { Session } from './session.js';

/** The number of an account that is never registered. */
export const NOBODY = 99;
const MOST_STEPS_TO_A_STATE = 60;

/** Turns intentions into steps, by what the model says of each client. */
export class Director {
  accounts = 0;

  constructor(readonly session: Session) {}

  /** Four clients, or as many more as it takes to leave one out of a table. */
  get cast(): string[] {
    return [...CLIENTS.slice(0, Math.max(4, this.session.bench.remote.habits.tableSize + 1))];
  }

  actor(who: string): Actor | undefined {
    return this.session.actors.get(who);
  }

  stateOf(who: string): State {
    return this.actor(who)?.state ?? 'guest';
  }

  say(who: string, text: string): Promise<void> {
    return play(this.session, { who, text });
  }

  /** By default, for the account that the client has logged in with or named. */
  write(who: string, command: Command, blanks: Blanks = {}, account?: number): string {
    const { bench, lore } = this.session;
    const actor = this.actor(who);
    const own = (actor?.identity ?? actor?.named.at(-1))?.number ?? NOBODY;
    const letter = blanks.letter ?? (command === 'vowel' ? 'a' : this.freshConsonant(who));
    const joins =
      command === 'group' && bench.remote.dialect.commands.join !== null && this.waiting.length > 0;
    return lore.phrasebook.write(joins ? 'join' : command, account ?? own, {
      phrase: WRONG_PHRASE,
      ...blanks,
      letter: lore.phrasebook.cased(letter),
    });
  }

  send(who: string, command: Command, blanks: Blanks = {}, account?: number): Promise<void> {
    return this.say(who, this.write(who, command, blanks, account));
  }

  /** The first of these consonants that the client's game has not had. */
  freshConsonant(who: string, order: readonly string[] = CONSONANTS.toReversed()): string {
    const actor = this.actor(who);
    return (actor?.solo?.game ?? actor?.match?.table)?.untried(order)[0] ?? 'n';
  }

  /** The likeliest holder of the turn at this client's table. */
  holderFor(who: string): string {
    const match = this.actor(who)?.match;
    const holders = match?.turns.holders ?? [];
    return (holders.find(({ client }) => client === match?.table.turns.holder) ?? holders[0])?.who ?? who;
  }

  /** One step towards being logged in, with a new account unless `account` is given. */
  async approach(who: string, account?: number): Promise<void> {
    const { phrasebook } = this.session.lore;
    const named = this.actor(who)?.named.at(-1);
    if (named && this.actor(who)?.justNamed) return this.send(who, 'password');
    const number = named?.number ?? account ?? ++this.accounts;
    if (!this.session.identity(number).exists) await this.send(who, 'register', {}, number);
    if (!this.actor(who)?.identity)
      await this.send(who, phrasebook.has('user') ? 'user' : 'password', {}, number);
  }

  /** Brings another client into the queue, if one is free. */
  async recruit(): Promise<void> {
    const idle = (state: State): string | undefined => this.cast.find((who) => this.stateOf(who) === state);
    const who = idle('lobby') ?? idle('named') ?? idle('guest') ?? loseTrack();
    await (this.stateOf(who) === 'lobby' ? this.send(who, 'group') : this.approach(who));
  }

  /** Gets a client into this state, and says which: at a table it may be another. */
  async place(who: string, state: State): Promise<string> {
    for (let steps = 0; steps < MOST_STEPS_TO_A_STATE; steps++) {
      const match = this.actor(who)?.match;
      const seats = [...(match?.purses.keys() ?? [])];
      const seat = seats.find((each) =>
        state === 'on-turn' ? match?.turns.mustHold(each) : !match?.turns.mayHold(each),
      );
      if (seat && state.endsWith('turn')) return seat.who;
      if (!match && this.stateOf(who) === state) return who;
      await this.stepTowards(who, state);
    }
    return loseTrack();
  }

  private get waiting(): Actor[] {
    return [...this.session.actors.values()].filter(({ state }) => state === 'waiting');
  }

  private async stepTowards(who: string, goal: State): Promise<void> {
    const state = this.stateOf(who);
    const before = this.session.moves.length;
    if (state === 'guest' && goal === 'named') {
      // Registering may log in, so someone else does it.
      const [registrar, account] = [this.cast[1] ?? who, ++this.accounts];
      await this.send(registrar, 'register', {}, account);
      await this.send(registrar, 'quit');
      await this.send(who, 'user', {}, account);
      if (this.stateOf(who) !== 'named') loseTrack();
    } else if (goal === 'guest' || goal === 'named') await this.send(who, 'quit');
    else if (state === 'guest' || state === 'named') await this.approach(who);
    else if (state === 'lobby') await this.send(who, goal === 'solo' ? 'solo' : 'group');
    else if (state === 'solo') await this.send(who, 'solve');
    else if (state === 'waiting') await this.recruit();
    else await this.send(this.holderFor(who), 'consonant');
    // The step is one that is being avoided.
    if (this.session.moves.length === before) loseTrack();
  }
}
