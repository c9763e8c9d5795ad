import type { Client } from '../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../protocol/ruleta/client/party.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import { strategyAt } from '../../rotation.js';
import type { Context } from './context.js';
import { GroupGame } from './group-game.js';
import type { QueueWithPeople, StartedTable } from './queue-with-people.js';
import type { Audience, Outcome } from './record.js';
import { Seat } from './seat.js';

/** The bots of one table. They connect anew for each game: many servers carry points, or a finished game, over. */
export class GroupBots {
  private visit: { readonly party: Party; members: readonly Client[]; used: boolean } | undefined;

  constructor(
    private readonly context: Context,
    /** Only where people take the other seats. */
    private readonly queue: QueueWithPeople | undefined,
  ) {}

  async arrive(): Promise<void> {
    const { connections, plan, remote } = this.context;
    if (remote.dialect.commands.group === null) throw new Setback('join');
    const party = connections.newParty();
    this.visit = { party, members: [], used: false };
    this.visit.members = await connections.logIn(party, plan.seats);
  }

  async leave(): Promise<void> {
    const party = this.visit?.party;
    this.visit = undefined;
    if (party) await this.context.connections.logOut(party);
  }

  async play(number: number, audience: Audience): Promise<Outcome> {
    const { visit, queue } = this;
    if (!visit || visit.used) {
      await this.leave();
      await this.arrive();
      return this.play(number, audience);
    }
    visit.used = true;
    const { party, members } = visit;
    if (queue) return this.playAt(await queue.takeSeats(party, members, audience.note), number, audience);

    const table = await party.seating.seat(members);
    const outcome = await this.playAt({ bots: table.seats, opening: table.opening }, number, audience);
    table.over = true;
    return outcome;
  }

  private async playAt(
    { bots, opening }: StartedTable,
    number: number,
    audience: Audience,
  ): Promise<Outcome> {
    const { context } = this;
    const seats = bots.map((bot, at) => new Seat(bot, strategyAt(context.plan, number, at), opening));
    const outcome = await new GroupGame(context, seats, opening, audience).toTheEnd();
    for (const bot of bots) bot.endGame();
    return outcome;
  }
}
