import { type Input, Killers } from './killers.js';
import type { WireEvent } from './transcript.js';

/** Servers count their own threads, and probes, among their clients. */
const PLACES_MARGIN = 5;
const TEXTS_KEPT = 32;

/** Something that the bench did to the server. */
export interface Act extends Input {
  readonly kind: 'sent' | 'left' | 'aborted';
  readonly text: string;

  readonly client: string;
  /** The transcript that it is part of, and its place there. */
  readonly log: readonly WireEvent[];
  readonly position: number;
}

/** Thrown in place of an input that has killed this server before. */
export class Avoided extends Error {
  constructor(readonly act: Act) {
    super('This input is known to kill the server');
  }
}

export function ignoreAvoided(error: unknown): undefined {
  if (!(error instanceof Avoided)) throw error;
}

/** Follows what was done and what was answered, so that a death can be put down to an input. */
export class Journal {
  /** Times that the server has closed a connection unasked. */
  losses = 0;
  /** Connections that the server has answered since it started. */
  served = 0;
  /** Connections made since it started. One that never spoke to a server with no greeting holds a place too. */
  opened = 0;
  /** Logged-in clients that have gone without a word since it started. */
  drops = 0;
  /** It has been found hung before, so it is not given so long to show that it was only busy. */
  hasHung = false;
  /** A command's spelling is being searched for. */
  isGuessing = false;
  /** When any client last did something. */
  actedAt = 0;
  /** What its clients have lately sent, which it may pass on to the others. */
  readonly recentTexts: string[] = [];
  /** The first thing that went unanswered was a new connection, not a command on an old one. */
  private newcomerIgnored: boolean | undefined;
  private readonly answered = new Set<string>();
  /** Clients whose command, of a kind that used to be answered, has met silence since the last answer. */
  private readonly ignored = new Set<string>();
  private unanswered: Act[] = [];
  /** Each client's latest act, until the server is seen to outlive it. */
  private readonly pending = new Map<string, { act: Act; over: boolean }>();
  private last: Act | undefined;
  private beforeLoss: Act | undefined;
  /** Over and done with, and survived if anything is answered after them. */
  private outlived: Act[] = [];

  /** The copies of one server share their killers. */
  constructor(readonly killers = new Killers()) {}

  noteAct(act: Act): void {
    if (act.kind === 'sent' && this.killers.isLethal(act, this.isGuessing)) throw new Avoided(act);
    const earlier = this.pending.get(act.client);
    if (earlier) this.outlived.push(earlier.act);
    this.pending.delete(act.client);
    this.pending.set(act.client, { act, over: act.kind !== 'sent' });
    this.unanswered.push(act);
    this.last = act;
    this.actedAt = performance.now();
    if (act.text && this.recentTexts.push(act.text) > TEXTS_KEPT) this.recentTexts.shift();
  }

  /** The server is alive, so it has outlived what it answered before. */
  noteAnswer(client?: string): void {
    if (this.beforeLoss !== this.last) this.beforeLoss = undefined;
    for (const [name, entry] of this.pending) {
      if (name === client) {
        if (!entry.over) this.answered.add(entry.act.situation);
        entry.over = true;
      } else if (entry.over || client === undefined) {
        this.outlived.push(entry.act);
        this.pending.delete(name);
      }
    }
    for (const act of this.outlived.splice(0)) this.killers.noteOutlived(act);
    this.unanswered = [];
    this.ignored.clear();
    this.newcomerIgnored = undefined;
  }

  /** To close after `SALIR` is an answer, but a server that dies of it does the same. */
  noteClosed(client: string): void {
    const entry = this.pending.get(client);
    if (entry) entry.over = true;
  }

  noteSilence(client: string, newcomer: boolean): void {
    const entry = this.pending.get(client);
    if (entry && !entry.over && this.answered.has(entry.act.situation)) this.ignored.add(client);
    if (entry) entry.over = true;
    this.newcomerIgnored ??= newcomer;
  }

  /** A server that is only full goes on answering those who are in. */
  get ignoresItsClients(): boolean {
    return this.ignored.size > 1;
  }

  /** How many clients it had served, if it then took no notice of a new one, after nothing that it had not outlived before. */
  get servedBeforeIgnoring(): number | undefined {
    const act = this.suspect('hung');
    return this.newcomerIgnored && (!act || this.killers.hasOutlived(act)) ? this.served : undefined;
  }

  /** It stopped at its ceiling, counting every client that has ever come: its places are never freed. */
  ranOutOfPlaces(ceiling: number): boolean {
    const atTheCeiling = this.served - PLACES_MARGIN <= ceiling && ceiling <= this.opened + PLACES_MARGIN;
    return this.newcomerIgnored === true && atTheCeiling;
  }

  noteLoss(): void {
    this.losses++;
    this.beforeLoss ??= this.last;
  }

  suspect(fate: 'died' | 'hung'): Act | undefined {
    if (fate === 'hung') return this.unanswered[0] ?? this.last;
    // Among simultaneous commands, the likeliest is one of a kind that the server has never outlived.
    const novel = [...this.pending.values()].filter(({ act }) => !this.killers.hasOutlived(act));
    return (novel.find(({ over }) => !over) ?? novel.at(-1))?.act ?? this.beforeLoss ?? this.last;
  }

  startOver(): void {
    this.served = 0;
    this.opened = 0;
    this.drops = 0;
    this.ignored.clear();
    this.newcomerIgnored = undefined;
    this.unanswered = [];
    this.pending.clear();
    this.outlived = [];
    this.last = undefined;
    this.beforeLoss = undefined;
  }
}
