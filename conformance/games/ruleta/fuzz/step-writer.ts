import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Blanks } from '../../../../protocol/ruleta/client/dialect.js';
import { CONSONANTS } from '../../../../protocol/ruleta/letters.js';
import { mayBeOnTurn, mustBeOnTurn, possibleHolders } from '../../../../protocol/ruleta/model/table.js';
import { loseTrack } from '../../../kit/fuzz.js';
import { CLIENTS } from '../../../kit/wire.js';
import type { State } from '../states.js';
import { play } from './play.js';
import type { RuletaSession } from './session.js';
import type { Player } from './state.js';
import type { Command } from './syntax.js';

/** The number of an account that is never registered. */
export const NOBODY = 99;
const MOST_STEPS_TO_A_STATE = 60;

/** Turns intentions into steps, by what the model says of each client. */
export class StepWriter {
  accounts = 0;

  constructor(readonly session: RuletaSession) {}

  /** Four clients, or as many more as it takes to leave one out of a table. */
  get letters(): string[] {
    return [...CLIENTS.slice(0, Math.max(4, this.session.bench.remote.habits.tableSize + 1))];
  }

  player(who: string): Player | undefined {
    return this.session.players.get(who);
  }

  stateOf(who: string): State {
    return this.player(who)?.state ?? 'guest';
  }

  say(who: string, text: string): Promise<void> {
    return play(this.session, { who, text });
  }

  /** By default, for the account that the client has logged in with or named. */
  write(who: string, command: Command, blanks: Blanks = {}, account?: number): string {
    const { bench, baseline } = this.session;
    const player = this.player(who);
    const own = (player?.identity ?? player?.named.at(-1))?.number ?? NOBODY;
    const letter = blanks.letter ?? (command === 'vowel' ? 'a' : this.freshConsonant(who));
    const joins =
      command === 'group' && bench.remote.dialect.commands.join !== null && this.waiting.length > 0;
    return baseline.syntax.write(joins ? 'join' : command, account ?? own, {
      phrase: WRONG_PHRASE,
      ...blanks,
      letter: baseline.syntax.cased(letter),
    });
  }

  send(who: string, command: Command, blanks: Blanks = {}, account?: number): Promise<void> {
    return this.say(who, this.write(who, command, blanks, account));
  }

  /** The first of these consonants that the client's game has not had. */
  freshConsonant(who: string, order: readonly string[] = CONSONANTS.toReversed()): string {
    const player = this.player(who);
    return (player?.solo?.game ?? player?.match?.table)?.untried(order)[0] ?? 'n';
  }

  /** The likeliest holder of the turn at this client's table. */
  holderFor(who: string): string {
    const match = this.player(who)?.match;
    const holders = match ? possibleHolders(match.state) : [];
    return (holders.find(({ client }) => client === match?.table.turns.holder) ?? holders[0])?.who ?? who;
  }

  /** One step towards being logged in, with a new account unless `account` is given. */
  async approach(who: string, account?: number): Promise<void> {
    const { syntax } = this.session.baseline;
    const named = this.player(who)?.named.at(-1);
    if (named && this.player(who)?.justNamed) return this.send(who, 'password');
    const number = named?.number ?? account ?? ++this.accounts;
    if (!this.session.identity(number).exists) await this.send(who, 'register', {}, number);
    if (!this.player(who)?.identity)
      await this.send(who, syntax.has('user') ? 'user' : 'password', {}, number);
  }

  /** Brings another client into the queue, if one is free. */
  async recruit(): Promise<void> {
    const idle = (state: State): string | undefined =>
      this.letters.find((who) => this.stateOf(who) === state);
    const who = idle('lobby') ?? idle('named') ?? idle('guest') ?? loseTrack();
    await (this.stateOf(who) === 'lobby' ? this.send(who, 'group') : this.approach(who));
  }

  /** Gets a client into this state, and says which: at a table it may be another. */
  async place(who: string, state: State): Promise<string> {
    for (let steps = 0; steps < MOST_STEPS_TO_A_STATE; steps++) {
      const match = this.player(who)?.match;
      const seat = match?.state.players.find((each) =>
        state === 'on-turn' ? mustBeOnTurn(match.state, each) : !mayBeOnTurn(match.state, each),
      );
      if (seat && state.endsWith('turn')) return seat.who;
      if (!match && this.stateOf(who) === state) return who;
      await this.stepTowards(who, state);
    }
    return loseTrack();
  }

  private get waiting(): Player[] {
    return [...this.session.players.values()].filter(({ state }) => state === 'waiting');
  }

  private async stepTowards(who: string, goal: State): Promise<void> {
    const state = this.stateOf(who);
    const before = this.session.steps.length;
    // A table's players all log in first, since no other script can use the queue while one of them waits in it.
    const companion = this.letters
      .slice(0, this.session.bench.remote.habits.tableSize)
      .find((each) => this.stateOf(each) === 'guest' || this.stateOf(each) === 'named');
    if (state === 'guest' && goal === 'named') {
      // Registering may log in, so someone else does it.
      const [registrar, account] = [this.letters[1] ?? who, ++this.accounts];
      await this.send(registrar, 'register', {}, account);
      await this.send(registrar, 'quit');
      await this.send(who, 'user', {}, account);
      if (this.stateOf(who) !== 'named') loseTrack();
    } else if (goal === 'guest' || goal === 'named') await this.send(who, 'quit');
    else if (state === 'guest' || state === 'named') await this.approach(who);
    else if (state === 'lobby' && goal.endsWith('turn') && companion) await this.approach(companion);
    else if (state === 'lobby') await this.send(who, goal === 'solo' ? 'solo' : 'group');
    else if (state === 'waiting') await this.recruit();
    else if (state === 'solo' || !goal.endsWith('turn')) await this.send(this.holderFor(who), 'solve');
    else await this.send(this.holderFor(who), 'consonant');
    // The step is one that is being avoided.
    if (this.session.steps.length === before) loseTrack();
  }
}
