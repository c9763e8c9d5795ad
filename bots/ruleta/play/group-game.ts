import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import { isVowel } from '../../../protocol/ruleta/letters.js';
import { endsTheGame } from '../../../protocol/ruleta/meaning.js';
import type { Panel } from '../../../protocol/ruleta/panel.js';
import type { Message } from '../../../text/messages.js';
import type { Context } from './context.js';
import { endsTheTable, type Objection, objectionIn, refusesTheTurn } from './group-replies.js';
import { People } from './people.js';
import type { OriginFinder } from './phrase-origin.js';
import type { Audience, Outcome } from './record.js';
import { lettersOf, type Seat } from './seat.js';
import { quote } from './stop-reason.js';
import { TurnFinder } from './turn-finder.js';

const STRIKES_TO_STOP = 3;

/** The try that ended a game. It is empty where that was a person's. */
interface Finish {
  readonly seat?: Seat;
  readonly right?: boolean;
  readonly phrase?: string;
}

interface FinishedTable {
  readonly seats: readonly Seat[];
  readonly people: People | undefined;
  readonly finish: Finish;
  readonly panel: Panel;
  readonly recollection: string | undefined;
}

/** Whom the server names; where it names no bot, the solver, or after a wrong try the leaders among the rest. */
function winnersOf({ seats, people, finish }: FinishedTable): readonly Seat[] {
  const namedWinner = seats.filter((seat) => seat.namedWinner);
  if (namedWinner.length > 0 || !finish.seat) return namedWinner;
  if (finish.right) return [finish.seat];
  const others = seats.filter((seat) => seat !== finish.seat);
  const best = Math.max(...others.map(({ points }) => points), people?.present ? people.points : 0);
  return others.filter(({ points }) => points === best);
}

function outcomeOf(table: FinishedTable, origins: OriginFinder): Outcome {
  const { seats, people, finish, panel, recollection } = table;
  const winners = winnersOf(table);
  const phrase = (finish.right ? finish.phrase : undefined) ?? (panel.holes === 0 ? panel.text : null);
  const puzzle = { panel: panel.text, tried: new Set(seats.flatMap((seat) => [...seat.tried])) };
  return {
    panel: panel.text,
    phrase,
    origin: origins.originOf({
      puzzle,
      phrase,
      wrong: finish.right ? undefined : finish.phrase,
      recollection,
    }),
    players: seats.map((seat) => ({
      name: seat.name,
      strategy: seat.strategy,
      score: seat === finish.seat && !finish.right ? 0 : seat.points,
      attempts: seat.attempts,
      solved: seat === finish.seat && finish.right === true,
      won: winners.includes(seat),
    })),
    personWon:
      !!people?.present &&
      winners.length === 0 &&
      (!!finish.seat || seats.some((seat) => seat.heardOfWinner)),
  };
}

/** One table. Each bot decides from its own seat; they move one at a time, so that no two answers cross. */
export class GroupGame {
  private readonly turnFinder: TurnFinder;
  private readonly people: People | undefined;
  /** The letters whose moves the audience has been shown. */
  private readonly asked = new Set<string>();
  private finish: Finish | undefined;
  private recollection: string | undefined;
  /** This server's refusals say when it is the turn that is wrong, so any other refusal is about something else. */
  private namesTheTurn = false;

  constructor(
    private readonly context: Context,
    private readonly seats: readonly Seat[],
    private panel: Panel,
    private readonly audience: Audience,
  ) {
    const { people } = context.plan;
    this.people = people > 0 ? new People(people, context, audience) : undefined;
    this.turnFinder = new TurnFinder(context, seats, this.people);
  }

  async toTheEnd(): Promise<Outcome> {
    const { context, seats, turnFinder, people } = this;
    this.audience.start(
      seats.map(({ name, strategy }) => ({ name, strategy })),
      this.panel.text,
    );
    while (!this.finish) {
      if (turnFinder.next?.turnBelief === 'mine' || turnFinder.isFresh) await context.beforeMove();
      context.signal.throwIfAborted();
      for (const { client } of seats) client.catchUp();
      this.readAll();
      if (this.finish) break;
      const seat = turnFinder.next;
      if (seat) await this.move(seat);
      else await turnFinder.wait();
    }
    const { finish, panel, recollection } = this;
    return outcomeOf({ seats, people, finish, panel, recollection }, context.origins);
  }

  private move(seat: Seat): Promise<void> {
    const { context, people } = this;
    const rivals = this.seats.filter((other) => other !== seat).map(({ points }) => points);
    if (people?.present) rivals.push(people.points);
    this.recollection = context.origins.recollect(seat.puzzle, this.recollection);
    const view = { ...seat.puzzle, refused: seat.refused.letters, points: seat.points, rivals };
    const chosen = context.strategy(seat.strategy).group(view);
    const decision = (chosen.move === 'resolve' && people?.giveWay(seat)) || chosen;
    return decision.move === 'resolve'
      ? this.resolve(seat, decision.phrase, decision.reason)
      : this.ask(seat, decision.letter, decision.reason);
  }

  private async ask(seat: Seat, letter: string, reason: Message): Promise<void> {
    const answer = await seat.client.letter(letter);
    const occurrences = lettersOf(answer.gains).filter((gain) => gain === letter).length;
    if (occurrences === 0 && (await this.isOutOfTurn(seat, answer))) return this.noteOutOfTurn(seat, answer);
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
    const command = isVowel(letter) ? 'vowel' : 'consonant';
    this.turnFinder.noteMove(seat, `${command}-${occurrences > 0 ? 'hit' : 'miss'}`);
    await this.turnFinder.letOthersHear(seat, `${command}-${answer.letterOutcome}`);

    if (shown.holes === 0 && endsTheGame(answer.reply)) {
      this.finish = { seat, right: true, phrase: panel };
      this.panel = shown;
    }
    this.readAll(seat);
  }

  /** The report of a person's move can overtake the refusal of a bot's, and look like its answer. */
  private async isOutOfTurn({ client, turnBelief, remote }: Seat, answer: Answer): Promise<boolean> {
    if (refusesTheTurn(answer.reply)) return true;
    if (!this.people || turnBelief === 'mine' || !answer.played) return false;
    return refusesTheTurn((await client.hear({ kind: 'late', patienceMs: remote.pace.quietMs })).reply);
  }

  private async resolve(seat: Seat, phrase: string, reason: Message): Promise<void> {
    const { solver } = this.context.remote;
    const { phraseForms } = this.context.remote.notebook;
    const answer = await seat.client.solve(phraseForms.write(phrase), { linger: true });
    if (refusesTheTurn(answer.reply)) return this.noteOutOfTurn(seat, answer);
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
    await this.turnFinder.letOthersHear(seat, 'solve');
    this.readAll(seat);
  }

  /** With no `letter`, it was a phrase. */
  private refused(seat: Seat, answer: Answer, letter?: string): void {
    if (answer.closed) throw new Setback('letter', [answer]);
    const objection = this.objectionTo(seat, answer, letter !== undefined && isVowel(letter));
    if (objection === 'other') seat.strikes++;
    if (objection === 'turn') this.noteOutOfTurn(seat, answer);
    else if (objection === 'no-game' || seat.strikes >= STRIKES_TO_STOP) {
      // A person may have ended the game without the bots being told.
      const endedUntold = this.people && (objection === 'no-game' || seat.turnBelief !== 'mine');
      if (!endedUntold) throw new Setback('letter', [answer]);
      this.finish = {};
    } else if (letter !== undefined) {
      seat.refused.add(letter, objection);
      this.audience.move({
        kind: 'refused',
        player: this.seats.indexOf(seat),
        letter,
        answer: quote(answer),
      });
    }
  }

  /** A refusal that gives no reason is put down to the likeliest one. */
  private objectionTo({ turnBelief }: Seat, answer: Answer, isForVowel: boolean): Objection {
    if (answer.missing) return isForVowel && turnBelief === 'mine' ? 'funds' : 'turn';
    const stated = objectionIn(answer.reply);
    if (stated !== 'other' && stated !== 'funds') return stated;
    if (isForVowel) return 'funds';
    return turnBelief === 'mine' || this.namesTheTurn ? 'other' : 'turn';
  }

  private noteOutOfTurn(seat: Seat, answer: Answer): void {
    this.namesTheTurn ||= objectionIn(answer.reply) === 'turn';
    this.turnFinder.noteOutOfTurn(seat, answer);
  }

  /** Every seat reads what it has been sent. `mover` is the bot whose move that should be about. */
  private readAll(mover?: Seat): void {
    for (const seat of this.seats) {
      const before = seat.turnBelief;
      const answers = seat.read();
      if (seat.turnBelief !== before && answers.some((answer) => !answer.sent || answer.panel))
        this.turnFinder.reconsider(seat);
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
