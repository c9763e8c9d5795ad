import type { Place, Player, Seated } from './player.js';
import { Refusal } from './refusal.js';

/** What a ballot needs of its table. */
interface Electorate {
  voters(): readonly Player[];
  /** Called once. */
  decided(admitted: boolean): void;
}

/** The vote on one newcomer. It must be unanimous, and silence is no. */
export class Ballot implements Place {
  private readonly inFavour = new Set<Player>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    readonly newcomer: Seated,
    seconds: number,
    private readonly table: Electorate,
  ) {
    const { player, mark } = newcomer;
    player.place = this;
    this.timer = setTimeout(() => this.refuse(), 1000 * seconds);
    for (const voter of table.voters()) voter.tell(`BALLOT ${player.name} ${mark}`);
  }

  vote(voter: Player, name: string, isYes: boolean): void {
    if (name !== this.newcomer.player.name) throw new Refusal('state', 'There is no ballot on that name.');
    if (this.inFavour.has(voter)) throw new Refusal('state', 'You have already voted.');
    this.inFavour.add(voter);
    if (isYes) this.count();
    else this.refuse();
  }

  count(): void {
    if (!this.table.voters().every((voter) => this.inFavour.has(voter))) return;
    this.cancel();
    this.table.decided(true);
  }

  leave(): void {
    this.refuse();
  }

  refuse(): void {
    const { player } = this.newcomer;
    this.cancel();
    for (const each of [...this.table.voters(), player]) each.tell(`REFUSED ${player.name}`);
    this.table.decided(false);
  }

  /** Tells nobody. */
  cancel(): void {
    clearTimeout(this.timer);
    this.newcomer.player.place = undefined;
  }
}
