import type { Seat } from '../../protocol/arbiter/rules.js';
import type { Player, Seated } from './player.js';
import { Refusal } from './refusal.js';

const USUAL_MARKS = [...'XOABCDEFGHIJKLMNPQRSTUVWYZabcdef'];
export const MOST_SEATS = USUAL_MARKS.length;

/** Who sits where at one table, and with which mark. */
export class Seats {
  private readonly taken = new Map<Seat, Seated>();

  get count(): number {
    return this.taken.size;
  }

  /** In order of seat. */
  get all(): [Seat, Seated][] {
    return [...this.taken].sort(([a], [b]) => a - b);
  }

  get numbers(): Seat[] {
    return this.all.map(([seat]) => seat);
  }

  get players(): Player[] {
    return this.all.map(([, { player }]) => player);
  }

  get lowestFree(): Seat {
    let seat = 0;
    while (this.taken.has(seat)) seat++;
    return seat;
  }

  of(player: Player): Seat {
    for (const [seat, seated] of this.taken) if (seated.player === player) return seat;
    throw new Error(`${player.name} is not at this table`);
  }

  hasMark(wanted: string | undefined): boolean {
    return [...this.taken.values()].some(({ mark }) => mark === wanted);
  }

  markFor(wanted: string | undefined): string {
    const mark = wanted ?? USUAL_MARKS.find((usual) => !this.hasMark(usual));
    if (mark === undefined || this.hasMark(mark)) throw new Refusal('taken', 'Another player has that mark.');
    return mark;
  }

  take(seat: Seat, seated: Seated): void {
    this.tell(`PLAYER ${seat} ${seated.player.name} ${seated.mark}`);
    this.taken.set(seat, seated);
  }

  free(seat: Seat): void {
    const seated = this.taken.get(seat);
    if (seated) seated.player.place = undefined;
    this.taken.delete(seat);
  }

  introduceTo(player: Player): void {
    for (const [seat, { player: other, mark }] of this.all)
      player.tell(`PLAYER ${seat} ${other.name} ${mark}`);
  }

  tell(...events: readonly string[]): void {
    for (const { player } of this.taken.values()) for (const event of events) player.tell(event);
  }
}
