import { DEFAULT_CHAT_PORT } from '../../../../protocol/arbiter/figures.js';
import type { Line, Options } from '../../../../protocol/arbiter/lines.js';
import type { ClauseId } from '../rubric.js';
import { optionWords } from './games.js';
import type { Blames, Game, Match, Positions } from './match.js';
import { ANY, type Blame, type Due, due, type Post, type Told } from './post.js';

export const STATES = ['guest', 'lobby', 'waiting', 'playing', 'asking'] as const;
export type State = (typeof STATES)[number];

/** One client, as the server should see it. */
export class Person {
  name: string | undefined;
  /** The one that it sits at, or asks to enter. */
  table: Table | undefined;
  seat = -1;
  mark = ANY;
  chatPort = DEFAULT_CHAT_PORT;
  isGone = false;

  get state(): State {
    if (!this.table) return this.name === undefined ? 'guest' : 'lobby';
    if (this.table.ballot?.asker === this) return 'asking';
    return this.table.match ? 'playing' : 'waiting';
  }
}

interface Ballot {
  readonly asker: Person;
  readonly inFavour: Set<Person>;
  readonly since: number;
}

export function blamed(blame: Blame, got: readonly string[] | undefined): ClauseId {
  return typeof blame === 'string' ? blame : blame(got);
}

/** Each method makes a change, and posts the events that the protocol gives it. */
export class Table {
  /** In order of seat. */
  players: Person[] = [];
  match: Match | undefined;
  ballot: Ballot | undefined;
  readonly held = new Map<Person, string>();
  /** The clock cannot have started before this. */
  turnSince = 0;
  group: string | undefined;
  /** `fading`: its last client has hung up, and nothing shows when the server notices. */
  life: 'open' | 'fading' | 'gone' = 'open';

  /** `listed` are the options as the server listed them, which should be all. */
  constructor(
    readonly id: number,
    readonly game: Game,
    readonly options: Options,
    readonly listed: Options,
    readonly openedByPlay: boolean,
  ) {}

  /** Those whose move is still awaited. */
  get invited(): Person[] {
    return this.players.filter((each) => this.match?.turn.includes(each.seat) && !this.held.has(each));
  }

  get takesLatePlayers(): boolean {
    return this.game.isOpen && (this.match?.scores.length ?? 0) < this.game.ranges.players.most;
  }

  /** When its clock or its ballot may first run out. */
  get deadlines(): { clock: number; vote: number } {
    const { clock = 0, vote = 0 } = this.options;
    return {
      clock: this.match && clock > 0 ? this.turnSince + 1000 * clock : Number.POSITIVE_INFINITY,
      vote: this.ballot ? this.ballot.since + 1000 * vote : Number.POSITIVE_INFINITY,
    };
  }

  get listing(): string {
    const phase = this.match ? 'playing' : 'waiting';
    const words = [this.id, this.game.name, phase, this.players.length, this.players[0]?.name];
    return ['TABLE', ...words, ...optionWords(this.listed)].join(' ');
  }

  hasMark(mark: string | undefined): boolean {
    return this.players.some((each) => each.mark === mark);
  }

  sit(person: Person, told: Told, post: Post<Person>, clause: ClauseId): void {
    let seat = 0;
    while (this.players.some((each) => each.seat === seat)) seat++;
    this.introduce(person, seat, post, clause);
    post.surplus.set('START', 'match.start').set('WAITING', 'match.start');
    if (this.missing > 0) {
      post.send(this.players, due(`WAITING ${this.missing}`, 'match.start'));
      return;
    }
    this.match = this.game.start(this.options, this.positionsIn(told, post));
    this.turnSince = post.at;
    post.send(this.players, due('START', 'match.start'));
    this.show(this.players, {}, post);
  }

  sync(person: Person, post: Post<Person>): void {
    const clause = 'table.sync';
    post.send([person], ...this.welcome(person, clause));
    if (!this.match) {
      post.send([person], due(`WAITING ${this.missing}`, clause));
      return;
    }
    post.allow([person], due('START', clause));
    this.show([person], under(clause), post);
    if (this.ballot) post.allow([person], due(`BALLOT ${this.ballot.asker.name} ${ANY}`, clause));
  }

  move(person: Person, move: string, told: Told, post: Post<Person>): void {
    const { match } = this;
    this.held.set(person, move);
    if (!match || this.invited.length > 0) {
      post.surplus.set('MOVED', 'secret.move');
      return;
    }
    const moves = [...this.held].sort(([a], [b]) => a.seat - b.seat);
    this.held.clear();
    this.turnSince = post.at;
    const {
      events = [],
      followsServer,
      ...blames
    } = match.play(
      moves.map(([, each]) => each),
      told,
      post,
      this.positionsIn(told, post),
    );
    const relayed = moves.map(([{ seat }, each]) => due(`MOVED ${seat} ${each}`, 'move.relay'));
    post.send(this.players, ...relayed, ...events);
    this.show(this.players, blames, post);
    // Moves that were sent together have a TURN each.
    const earlier = post.for(person).filter(({ text }) => text.startsWith('TURN ')).length - 1;
    const named = followsServer ? told.own.filter((line) => line.kind === 'TURN')[earlier]?.seats : undefined;
    if (match.isOver) this.close(post);
    else if (named?.length === 1 && named.every((seat) => match.seated.includes(seat)))
      match.turn = [...named];
  }

  ask(asker: Person, post: Post<Person>): void {
    asker.table = this;
    this.ballot = { asker, inFavour: new Set(), since: post.at };
    post.send([asker], due(`ASKING ${this.id}`, 'vote.admit'));
    post.send(this.players, due(`BALLOT ${asker.name} ${asker.mark}`, 'vote.admit'));
  }

  approve(voter: Person, post: Post<Person>): void {
    this.ballot?.inFavour.add(voter);
    if (this.isUnanimous) this.admit(post);
  }

  turnAway(post: Post<Person>): void {
    if (!this.ballot) return;
    const { asker } = this.ballot;
    post.send([...this.players, asker], due(`REFUSED ${asker.name}`, 'vote.refuse'));
    asker.table = undefined;
    this.ballot = undefined;
  }

  remove(leavers: readonly Person[], why: 'left' | 'clock', post: Post<Person>, clause: ClauseId): void {
    const { match } = this;
    const rest = this.players.filter((each) => !leavers.includes(each));
    const goesOn = this.game.outlivesLeaving && rest.length >= this.game.ranges.players.least;
    const events: Due[] = [];
    for (const leaver of leavers) {
      const left = due(`LEFT ${leaver.seat} ${why}`, clause);
      post.send([leaver, ...rest], left);
      // Of two who are removed at once, one may be gone before the other is announced.
      post.allow(
        leavers.filter((other) => other !== leaver),
        left,
      );
      if (match?.turn.includes(leaver.seat)) this.turnSince = post.at;
      events.push(...(match?.leave(leaver.seat, goesOn) ?? []));
      leaver.table = undefined;
    }
    this.players = rest;
    if (this.held.size > 0) post.surplus.set('MOVED', 'secret.move');
    this.held.clear();
    if (!match) {
      if (rest.length === 0) this.life = 'gone';
      post.send(rest, due(`WAITING ${this.missing}`, 'table.leave'));
      return;
    }
    // What becomes of the match is one rule, however the player left.
    const blames = under('match.leave');
    if (goesOn) {
      const admits = this.isUnanimous && !match.isOver;
      for (const each of rest)
        post[admits ? 'allow' : 'send']([each], ...events, ...this.position(blames, each));
      if (match.isOver) this.close(post);
      else if (admits) this.admit(post);
      return;
    }
    const end = due(['END forfeit', ...match.leaders].join(' '), 'match.leave');
    for (const each of [...leavers, ...rest]) post.allow([each], ...this.position(blames, each).slice(0, -1));
    post.allow(leavers, end);
    post.send(rest, end);
    this.close(post);
  }

  private get missing(): number {
    return (this.options.players ?? 2) - this.players.length;
  }

  private get isUnanimous(): boolean {
    return this.players.every((each) => this.ballot?.inFavour.has(each));
  }

  private admit(post: Post<Person>): void {
    if (!this.ballot || !this.match) return;
    const { asker } = this.ballot;
    this.ballot = undefined;
    this.introduce(asker, this.match.scores.length, post, 'vote.admit');
    const events = this.match.enter();
    this.held.clear();
    post.allow(this.players.slice(0, -1), due('START', 'vote.admit'));
    post.send([asker], due('START', 'vote.admit'));
    post.send(this.players, ...events);
    this.show(this.players, under('vote.admit'), post);
    if (this.match.isOver) this.close(post);
  }

  private introduce(person: Person, seat: number, post: Post<Person>, clause: ClauseId): void {
    Object.assign(person, { table: this, seat });
    post.send(this.players, playerLine(person, clause === 'table.play' ? 'table.join' : clause));
    this.players = [...this.players, person].sort((a, b) => a.seat - b.seat);
    post.send([person], ...this.welcome(person, clause));
  }

  private welcome({ seat }: Person, clause: ClauseId): Due[] {
    const seated = ['SEATED', this.id, this.game.name, seat, ...optionWords(this.listed)].join(' ');
    return [due(seated, clause), ...this.players.map((each) => playerLine(each, clause))];
  }

  /** The next position that each player was told, after those that this exchange has accounted for. */
  private positionsIn(told: Told, post: Post<Person>): Positions {
    const positionOf = (player: Person): Line[] => {
      let ahead = post
        .for(player)
        .filter(({ text, optional }) => !optional && /^(?:TURN|END) /.test(text)).length;
      return told
        .to(player)
        .filter(({ kind }) => (kind === 'TURN' || kind === 'END' ? ahead-- : ahead) === 0);
    };
    return new Map(this.players.map((player) => [player.seat, positionOf(player)]));
  }

  private show(players: readonly Person[], blames: Blames, post: Post<Person>): void {
    for (const each of players) post.send([each], ...this.position(blames, each));
  }

  private position(blames: Blames, { seat }: Person): Due[] {
    const { match } = this;
    if (!match) return [];
    const { scores = 'game.score', view = 'game.board', turn = 'move.turn', ending = 'match.start' } = blames;
    const rows = match.view(seat).map((row) => {
      const text = `VIEW ${row}`.trimEnd();
      return due(text, (got) => (got && match.betrayal(text, got)) ?? blamed(view, got));
    });
    const { leaders } = match;
    const last = match.isOver
      ? due(`END ${leaders.length > 1 ? 'tie' : 'win'} ${leaders.join(' ')}`, (got) =>
          got?.[0] === 'TURN' ? blamed(ending, got) : 'game.result',
        )
      : due(`TURN ${match.turn.join(' ')}`, (got) => (got?.[0] === 'END' ? blamed(ending, got) : turn));
    return [due(`SCORES ${match.scores.join(' ')}`, scores), ...rows, last];
  }

  private close(post: Post<Person>): void {
    this.turnAway(post);
    for (const each of this.players) each.table = undefined;
    this.life = 'gone';
  }
}

function under(clause: ClauseId): Blames {
  return { scores: clause, view: clause, turn: clause, ending: clause };
}

function playerLine({ seat, name, mark }: Person, clause: ClauseId): Due {
  return due(`PLAYER ${seat} ${name} ${mark}`, clause);
}
