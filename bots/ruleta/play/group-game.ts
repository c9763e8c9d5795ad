import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import { isVowel } from '../../../protocol/ruleta/letters.js';
import { endsTheGame } from '../../../protocol/ruleta/meaning.js';
import type { Panel } from '../../../protocol/ruleta/panel.js';
import type { Message } from '../../../text/messages.js';
import { Floor } from './floor.js';
import { type Finish, outcomeOf } from './group-outcome.js';
import { People } from './people.js';
import type { Audience, Outcome } from './record.js';
import { lettersOf, type Seat } from './seat.js';
import type { Stage } from './stage.js';
import { endsTheTable, type Objection, objectionIn, refusesTheTurn } from './table-news.js';
import { quote } from './trouble.js';

const STRIKES_TO_STOP = 3;

/** One table. Each bot decides from its own seat; they move one at a time, so that no two answers cross. */
export class GroupGame {
  private readonly floor: Floor;
  private readonly people: People | undefined;
  /** The letters whose moves the audience has been shown. */
  private readonly asked = new Set<string>();
  private finish: Finish | undefined;
  private recollection: string | undefined;
  /** This server's refusals say when it is the turn that is wrong, so any other refusal is about something else. */
  private namesTheTurn = false;

  constructor(
    private readonly stage: Stage,
    private readonly seats: readonly Seat[],
    private panel: Panel,
    private readonly audience: Audience,
  ) {
    const { people } = stage.plan;
    this.people = people > 0 ? new People(people, stage, audience) : undefined;
    this.floor = new Floor(stage, seats, this.people);
  }

  async toTheEnd(): Promise<Outcome> {
    const { stage, seats, floor, people } = this;
    this.audience.start(
      seats.map(({ name, strategy }) => ({ name, strategy })),
      this.panel.text,
    );
    while (!this.finish) {
      if (floor.next?.hunch === 'mine' || floor.isFresh) await stage.beforeMove();
      stage.signal.throwIfAborted();
      for (const { client } of seats) client.catchUp();
      this.readAll();
      if (this.finish) break;
      const seat = floor.next;
      if (seat) await this.move(seat);
      else await floor.wait();
    }
    const { finish, panel, recollection } = this;
    return outcomeOf({ seats, people, finish, panel, recollection }, stage.shelf);
  }

  private move(seat: Seat): Promise<void> {
    const { stage, people } = this;
    const rivals = this.seats.filter((other) => other !== seat).map(({ points }) => points);
    if (people?.present) rivals.push(people.points);
    this.recollection = stage.shelf.recollect(seat.puzzle, this.recollection);
    const view = { ...seat.puzzle, barred: seat.barred.letters, points: seat.points, rivals };
    const chosen = stage.strategy(seat.strategy).group(view);
    const decision = (chosen.move === 'resolve' && people?.giveWay(seat)) || chosen;
    return decision.move === 'resolve'
      ? this.resolve(seat, decision.phrase, decision.reason)
      : this.ask(seat, decision.letter, decision.reason);
  }

  private async ask(seat: Seat, letter: string, reason: Message): Promise<void> {
    const answer = await seat.client.letter(letter);
    const occurrences = lettersOf(answer.gains).filter((gain) => gain === letter).length;
    if (occurrences === 0 && (await this.isOutOfTurn(seat, answer))) return this.turnAway(seat, answer);
    if (!answer.played) return this.refused(seat, answer, letter);

    seat.notePlayed(letter, occurrences);
    this.asked.add(letter);
    const shown = answer.panel ? this.panel.merge(answer.panel) : this.panel;
    const panel = shown.text;
    this.audience.move({
      kind: 'letter',
      player: this.seats.indexOf(seat),
      letter,
      occurrences,
      panel,
      reason,
    });
    this.floor.noteMove(seat);
    await this.floor.letOthersHear(
      seat,
      `${isVowel(letter) ? 'vowel' : 'consonant'}-${answer.letterOutcome}`,
    );
    if (shown.holes === 0 && endsTheGame(answer.reply)) {
      this.finish = { seat, right: true, phrase: panel };
      this.panel = shown;
    }
    this.readAll(seat);
  }

  /** The report of a person's move can overtake the refusal of a bot's, and look like its answer. */
  private async isOutOfTurn({ client, hunch, remote }: Seat, answer: Answer): Promise<boolean> {
    if (refusesTheTurn(answer.reply)) return true;
    if (!this.people || hunch === 'mine' || !answer.played) return false;
    return refusesTheTurn((await client.hear({ kind: 'late', patienceMs: remote.pace.quietMs })).reply);
  }

  private async resolve(seat: Seat, phrase: string, reason: Message): Promise<void> {
    const { solver } = this.stage.remote;
    const { phraseForms } = this.stage.remote.notebook;
    const answer = await seat.client.solve(phraseForms.write(phrase), { linger: true });
    if (refusesTheTurn(answer.reply)) return this.turnAway(seat, answer);
    if (answer.missing || answer.solveOutcome === 'refused') return this.refused(seat, answer);

    const verdict = seat.verdictOn(phrase, answer);
    if (verdict) {
      solver.remember(phrase, seat.puzzle);
      phraseForms.noteWon(phrase);
    } else if (verdict === false && phrase === seat.revealed) phraseForms.noteLost(phrase);
    else if (verdict === false) solver.reject(phrase);
    const right = verdict ?? false;
    this.finish = { seat, right, phrase };
    this.audience.move({ kind: 'resolve', player: this.seats.indexOf(seat), phrase, right, reason });
    await this.floor.letOthersHear(seat, 'solve');
    this.readAll(seat);
  }

  /** With no `letter`, it was a phrase. */
  private refused(seat: Seat, answer: Answer, letter?: string): void {
    if (answer.closed) throw new Setback('letter', [answer]);
    const objection = this.objectionTo(seat, answer, letter !== undefined && isVowel(letter));
    if (objection === 'other') seat.strikes++;
    if (objection === 'turn') this.turnAway(seat, answer);
    else if (objection === 'no-game' || seat.strikes >= STRIKES_TO_STOP) {
      // A person may have ended the game without the bots being told.
      const endedUntold = this.people && (objection === 'no-game' || seat.hunch !== 'mine');
      if (!endedUntold) throw new Setback('letter', [answer]);
      this.finish = {};
    } else if (letter !== undefined) {
      seat.barred.add(letter, objection);
      this.audience.move({
        kind: 'refused',
        player: this.seats.indexOf(seat),
        letter,
        answer: quote(answer),
      });
    }
  }

  /** A refusal that gives no reason is put down to the likeliest one. */
  private objectionTo({ hunch }: Seat, answer: Answer, isForVowel: boolean): Objection {
    if (answer.missing) return isForVowel && hunch === 'mine' ? 'funds' : 'turn';
    const stated = objectionIn(answer.reply);
    if (stated !== 'other' && stated !== 'funds') return stated;
    if (isForVowel) return 'funds';
    return hunch === 'mine' || this.namesTheTurn ? 'other' : 'turn';
  }

  private turnAway(seat: Seat, answer: Answer): void {
    this.namesTheTurn ||= objectionIn(answer.reply) === 'turn';
    this.floor.turnAway(seat, answer);
  }

  /** Every seat reads what it has been sent. `mover` is the bot whose move that should be about. */
  private readAll(mover?: Seat): void {
    for (const seat of this.seats) {
      const before = seat.hunch;
      const answers = seat.read();
      if (seat.hunch !== before && answers.some((answer) => !answer.sent || answer.panel))
        this.floor.reconsider(seat);
      for (const answer of answers) this.take(seat, answer, mover);
    }
    for (const seat of this.seats) if (!this.finish?.seat) this.panel = this.panel.merge(seat.panel);
    const lost = this.seats.find(({ client }) => !client.open);
    if (lost && !this.finish) throw new Setback('letter', [lost.lastHeard ?? lost.client.catchUp()]);
  }

  private take(seat: Seat, answer: Answer, mover: Seat | undefined): void {
    const { people } = this;
    if (people && endsTheTable(answer)) this.finish ??= {};
    if (this.finish) seat.noteEnding(answer);
    else if (people && seat === this.seats[0]) {
      people.follow(answer, this.panel, this.asked, mover === undefined);
      if (answer.panel) this.panel = this.panel.merge(answer.panel);
    }
  }
}
