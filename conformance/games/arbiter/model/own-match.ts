import type { Line } from '../../../../protocol/arbiter/lines.js';
import type { Rules, Step } from '../../../../protocol/arbiter/rules.js';
import type { ClauseId } from '../rubric.js';
import { Undecided } from '../violation.js';
import { Match, type Outcome, type Positions } from './match.js';
import { type Due, due, firstOf, type Post, type Told } from './post.js';
import { type Act, inWords, Replay, type Shown } from './replay.js';

function shownIn(lines: readonly Line[]): Shown {
  const textsOf = (kind: 'EVENT' | 'VIEW'): string[] =>
    lines.flatMap((line) => (line.kind === kind ? [line.text] : []));
  return {
    events: textsOf('EVENT'),
    scores: firstOf(lines, 'SCORES')?.scores.join(' '),
    view: textsOf('VIEW'),
    turn: firstOf(lines, 'END') ? '' : firstOf(lines, 'TURN')?.seats.join(' '),
  };
}

/** A match of a user's own game, which the judge follows by the game's own rules. */
export class OwnMatch extends Match {
  private readonly replay: Replay;
  private readonly opening: readonly string[];

  /** `eventWords` takes the first word of each event. */
  constructor(
    private readonly rules: Rules<unknown>,
    players: number,
    private readonly eventWords: Set<string>,
    positions?: Positions,
  ) {
    super(players);
    this.replay = new Replay(rules);
    const isRight = this.advance({ kind: 'start', players }, positions);
    const choices = ({ state }: Step<unknown>): unknown =>
      rules.toMove(state).map((seat) => rules.legal(state, seat));
    if (positions && isRight && !this.replay.isSettled(choices)) throw new Undecided();
    this.opening = this.legal;
  }

  /** Those that are known: the rules list only the legal ones. */
  get moves(): readonly string[] {
    return [...new Set([...this.legal, ...this.opening])];
  }

  override get legal(): string[] {
    return this.legalFor(this.mover);
  }

  override legalFor(seat: number): string[] {
    return this.turn.includes(seat) ? [...this.rules.legal(this.replay.step.state, seat)] : [];
  }

  isLegal(move: string, seat = this.mover): boolean {
    return this.legalFor(seat).includes(move);
  }

  view(seat = 0): string[] {
    return this.rules.view(this.replay.step.state, seat).map(inWords);
  }

  /** How many moves the next turn would have, or none if this would end the game. The other movers play their first. */
  choicesAfter(move: string, seat: number): number {
    const moves = new Map(
      this.turn.map((each) => [each, each === seat ? move : (this.legalFor(each)[0] ?? '')]),
    );
    const { state } = this.replay.peek({ kind: 'play', moves });
    const [next] = this.rules.toMove(state);
    return next === undefined ? 0 : this.rules.legal(state, next).length;
  }

  play(
    moves: readonly string[],
    _told: Told,
    _post: Pick<Post<unknown>, 'object'>,
    positions?: Positions,
  ): Outcome {
    const movers = this.turn.join();
    this.advance(
      { kind: 'play', moves: new Map(this.turn.map((seat, at) => [seat, moves[at] ?? ''])) },
      positions,
    );
    this.movesAgain = this.turn.length === 1 && this.turn.join() === movers;
    return { events: this.events('game.events'), ending: 'game.end' };
  }

  override enter(): Due[] {
    this.seated.push(this.scores.length);
    return this.reseat({ kind: 'join', seat: this.scores.length }, 'vote.admit');
  }

  override leave(seat: number, goesOn: boolean): Due[] {
    this.seated = this.seated.filter((other) => other !== seat);
    return goesOn ? this.reseat({ kind: 'leave', seat }, 'match.leave') : [];
  }

  private reseat(act: Act, clause: ClauseId): Due[] {
    const { rules } = this;
    this.advance(act);
    const position = ({ state, events }: Step<unknown>): unknown => [
      events,
      rules.toMove(state),
      rules.scores(state),
      this.seated.map((seat) => rules.view(state, seat)),
    ];
    if (!this.replay.isSettled(position)) throw new Undecided();
    return this.events(clause);
  }

  /** False where no chance could have given what the server has shown. */
  private advance(act: Act, positions: Positions = new Map()): boolean {
    const told = [...positions].filter(([, lines]) => lines.length > 0);
    const seen = new Map(told.map(([seat, lines]) => [seat, shownIn(lines)]));
    const fit = this.replay.advance(act, seen);
    if (fit === 'undecided') throw new Undecided();
    const { state } = this.replay.step;
    this.turn = this.rules.toMove(state).toSorted((a, b) => a - b);
    this.scores.splice(0, this.scores.length, ...this.rules.scores(state));
    return fit === 'explained';
  }

  private events(clause: ClauseId): Due[] {
    const events = (this.replay.step.events ?? []).map(inWords);
    for (const event of events) this.eventWords.add(firstWordOf(event));
    return events.map((event) => due(inWords(`EVENT ${event}`), clause));
  }
}

export function firstWordOf(text: string): string {
  return text.split(' ', 1).join();
}
