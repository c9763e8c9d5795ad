import type { Line } from '../reply.js';
import type { Answer } from './answer.js';
import type { Client } from './client.js';
import type { Habits, MoveKind } from './profile.js';

const NAMES_THE_HOLDER = /(?:turno|toca|juega|turn)\b[^@.]{0,22}@|@'s turn/;
const NOT_AN_ANNOUNCEMENT = /pierde|perdido|termin|fuera de|no es/;

/** Whose turn it is: from announcements where there are any, and otherwise from whose moves are accepted. */
export class Turns {
  /** The best guess at the player on turn. */
  holder: Client;
  /** The server has shown it: it is not only a guess. */
  sure = false;
  announced = false;
  /** What each kind of move has done to the turn at this table, or else what it usually does. */
  readonly keepsAfter: Record<MoveKind, boolean>;
  /** One kind of move has both kept and passed the turn. */
  erratic = false;
  /** A player who was given the turn was refused, and another's move was taken. */
  misnamed: boolean;
  private refusedHolder: Client | undefined;
  private readonly successors = new Map<Client, Client>();
  private readonly seen = new Map<MoveKind, boolean>();
  private previous: { player: Client; kind: MoveKind } | undefined;

  constructor(
    private seats: readonly Client[],
    first: Client,
    private readonly habits: Habits,
  ) {
    this.holder = first;
    this.keepsAfter = { ...habits.keepsTurnAfter };
    this.misnamed = habits.misnamesTheTurn;
  }

  /** Every player, the likeliest holder first. */
  get candidates(): Client[] {
    const at = Math.max(0, this.seats.indexOf(this.holder));
    return [...this.seats.slice(at), ...this.seats.slice(0, at)];
  }

  /** A player who cannot be on turn, where that is certain. */
  get bystander(): Client | undefined {
    if (this.sure) return this.candidates[1];
    return this.previous && !this.keepsAfter[this.previous.kind] ? this.previous.player : undefined;
  }

  /** Follows an accepted letter, and learns from it what the one before did to the turn. */
  noteMove(player: Client, kind: MoveKind): void {
    const { previous, habits } = this;
    this.misnamed ||= !!this.refusedHolder && this.refusedHolder !== player;
    this.refusedHolder = undefined;
    if (previous && this.seats.length > 1 && (habits.outOfTurn !== 'played' || this.announced)) {
      const kept = previous.player === player;
      this.erratic ||= this.seen.get(previous.kind) === !kept;
      this.seen.set(previous.kind, kept);
      this.keepsAfter[previous.kind] = kept;
      if (previous.player !== player) this.link(previous.player, player);
    }
    this.previous = { player, kind };
    const keeps = this.keepsAfter[kind];
    this.holder = keeps ? player : this.after(player);
    // Where a move out of turn is not refused, trying each player would be slow or would change the game.
    const isPresumed =
      habits.outOfTurn === 'played' || (habits.outOfTurn === 'ignored' && habits.turnOrder === 'arrival');
    this.sure = keeps || this.successors.has(player) || this.seats.length <= 2 || isPresumed;
    this.announced = false;
  }

  /** The player who was given the turn has been refused. */
  noteRefused(player: Client): void {
    this.refusedHolder = player;
  }

  /** Something else happened that may have moved the turn. */
  loseTrack(): void {
    this.previous = undefined;
    this.refusedHolder = undefined;
    this.sure = false;
    this.announced = false;
  }

  settleOn(player: Client): void {
    this.holder = player;
    this.sure = true;
  }

  noteAnnouncements(heard: ReadonlyMap<Client, Answer>): void {
    const named = new Set(
      [...heard].flatMap(([listener, answer]) => this.announcedIn(answer, listener) ?? []),
    );
    const [holder] = named;
    if (!holder || named.size > 1 || this.misnamed) return;
    this.settleOn(holder);
    this.announced = true;
  }

  remove(player: Client): void {
    if (this.holder === player) this.holder = this.after(player);
    this.seats = this.seats.filter((seat) => seat !== player);
    this.successors.clear();
    this.loseTrack();
  }

  private after(player: Client): Client {
    return (
      this.successors.get(player) ??
      this.seats[(this.seats.indexOf(player) + 1) % this.seats.length] ??
      player
    );
  }

  /** Where the turn goes round three players, one step of the order gives the other two. */
  private link(from: Client, to: Client): void {
    this.successors.set(from, to);
    if (this.habits.turnOrder === 'none') return;
    const [third, fourth] = this.seats.filter((seat) => seat !== from && seat !== to);
    if (third && !fourth) this.successors.set(to, third).set(third, from);
  }

  private announcedIn({ reply }: Answer, listener: Client): Client | undefined {
    return reply.lines
      .map((line) => this.holderIn(line, listener))
      .findLast((holder) => holder !== undefined);
  }

  private holderIn(line: Line, listener: Client): Client | undefined {
    if (line.cues.has('yourTurn')) return listener;
    const match = NAMES_THE_HOLDER.exec(line.plain);
    if (
      !match ||
      NOT_AN_ANNOUNCEMENT.test(line.plain.slice(Math.max(0, match.index - 12), match.index + match[0].length))
    ) {
      return undefined;
    }
    const namesBefore = line.plain.slice(0, match.index).split('@').length - 1;
    return this.seats.find((seat) => seat.userName?.toLowerCase() === line.names[namesBefore]);
  }
}
