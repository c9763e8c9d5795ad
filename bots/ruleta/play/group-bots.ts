import type { Client } from '../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../protocol/ruleta/client/party.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import type { Gathered, Gathering } from './gathering.js';
import { GroupGame } from './group-game.js';
import { strategyAt } from './plan.js';
import type { Audience, Outcome } from './record.js';
import { Seat } from './seat.js';
import type { Stage } from './stage.js';

/** The bots of one table. They connect anew for each game: many servers carry points, or a finished game, over. */
export class GroupBots {
  private visit: { readonly party: Party; members: readonly Client[]; used: boolean } | undefined;

  constructor(
    private readonly stage: Stage,
    /** Only where people take the other seats. */
    private readonly gathering: Gathering | undefined,
  ) {}

  async arrive(): Promise<void> {
    const { door, plan, remote } = this.stage;
    if (remote.dialect.commands.group === null) throw new Setback('join');
    const party = door.newParty();
    this.visit = { party, members: [], used: false };
    this.visit.members = await door.admit(party, plan.seats);
  }

  async leave(): Promise<void> {
    const party = this.visit?.party;
    this.visit = undefined;
    if (party) await this.stage.door.release(party);
  }

  async play(number: number, audience: Audience): Promise<Outcome> {
    const { visit, gathering } = this;
    if (!visit || visit.used) {
      await this.leave();
      await this.arrive();
      return this.play(number, audience);
    }
    visit.used = true;
    const { party, members } = visit;
    if (gathering)
      return this.playAt(await gathering.gather(party, members, audience.note), number, audience);

    const table = await party.seating.seat(members);
    const outcome = await this.playAt({ bots: table.seats, opening: table.opening }, number, audience);
    table.over = true;
    return outcome;
  }

  private async playAt({ bots, opening }: Gathered, number: number, audience: Audience): Promise<Outcome> {
    const { stage } = this;
    const seats = bots.map((bot, at) => new Seat(bot, strategyAt(stage.plan, number, at), opening));
    const outcome = await new GroupGame(stage, seats, opening, audience).toTheEnd();
    for (const bot of bots) bot.endGame();
    return outcome;
  }
}
