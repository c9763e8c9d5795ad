import { courtOf, isFlying, isWon, sameScore } from '../../../load/pong/court.js';
import { Link, LinkLost } from '../../../load/pong/link.js';
import { LOSS_NOTICED_MS } from '../../../protocol/pong/figures.js';
import { isPlayable } from '../../../protocol/pong/frames.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import type { Run } from '../../engine/plain-suite.js';
import { type Answer, knock, type Patience } from './knock.js';
import { Tape } from './tape.js';

/** How long a finished game is watched beyond the host's usual pause, in states. */
const AFTERMATH = { extra: 30, most: 210 };

/** `ended` is the host's own close with good reason, and `broke` a close or a stall with none. */
export type Farewell = 'closed' | 'reset' | 'ended' | 'broke';

/** The end of one guest, and what met the next. */
export interface Parting {
  readonly how: Farewell;
  readonly outcome: 'served' | 'refused' | 'unserved';
  /** Counted in short waits, so that the bench's stalls add little. */
  readonly waitedMs: number;
  readonly events: readonly WireEvent[];
}

/** Why there is no game to play. `retired` is a host that took its one guest, and `stuck` one that never let go. */
export class NoSeat extends Error {
  constructor(
    readonly why: 'unplayable' | 'retired' | 'stuck' | 'died' | 'hung',
    readonly events: readonly WireEvent[] = [],
  ) {
    super(why);
  }
}

/** The host's one place for a guest. It is held from case to case, since a host need not offer it twice. */
export class Seat {
  readonly tapes: Tape[] = [];
  readonly partings: Parting[] = [];
  /** The games that the host closed, or stalled in, before they were over. */
  readonly breaks: { readonly tape: Tape; readonly ending: WireEvent }[] = [];
  /** The first connection that was kept, whatever came on it. */
  first: Link | undefined;
  /** Strangers left in the host's backlog. It may take each for a guest, and need time to see that it is gone. */
  ghosts = 0;
  private tape: Tape | undefined;
  private trouble: NoSeat | undefined;
  private readonly shutting = new AbortController();
  private readonly watched = new Set<Tape>();

  constructor(private readonly run: Run) {}

  /** It has been seen to serve a second guest. */
  get takesMore(): boolean {
    return this.partings.some(({ outcome }) => outcome === 'served');
  }

  /** Rejects if nothing listens. */
  async open(): Promise<void> {
    const { timeoutMs } = this.run.setup;
    const link = await Link.open(this.run.target, timeoutMs);
    this.first = (await this.knock({ ms: timeoutMs }, link)).link ?? link;
    if (!this.sit(this.first)) this.trouble = new NoSeat('unplayable');
  }

  /** A game that is going on: the present one, or else the next that the host offers. */
  async take(): Promise<Tape> {
    const tape = await this.present();
    if (tape) return tape;
    await this.change('closed');
    return this.tape ?? this.reopen();
  }

  /** The present game, if it can go on. One that is won is first watched to its end. */
  async present(): Promise<Tape | undefined> {
    const { tape } = this;
    if (!tape) return undefined;
    const { link, court } = tape;
    if (isWon(link.newest) && !this.watched.has(tape)) await this.watchTheEnd(tape);
    const isOver = isWon(link.newest) && !isFlying(link.frames, link.frames.length - 1, court);
    if (!isWon(link.newest)) this.watched.delete(tape);
    return link.fate === 'open' && !link.stalled && !isOver && !tape.spoilt ? tape : undefined;
  }

  /** Leaves the present game, and sees what the next guest gets. */
  async change(asked: 'closed' | 'reset'): Promise<Parting | undefined> {
    const { tape } = this;
    if (!tape || this.shutting.signal.aborted) return undefined;
    const { link } = tape;
    const hadReason = tape.provoked || link.fate === 'flooded';
    const isLive = link.fate === 'open' && !link.stalled;
    const how: Farewell = isLive
      ? asked
      : isWon(link.newest) || (hadReason && !link.stalled)
        ? 'ended'
        : 'broke';
    const silence = link.stalled ? link.ending : undefined;
    if (how === 'broke' && link.ending) this.breaks.push({ tape, ending: link.ending });
    if (how === 'reset') link.reset();
    await this.vacate();

    const retires = this.partings.some(({ outcome }) => outcome === 'refused') && !this.takesMore;
    const patienceMs = LOSS_NOTICED_MS * (1 + this.ghosts) + this.run.setup.timeoutMs;
    const { link: next, waitedMs } = await this.knock({ ms: patienceMs, takesNo: retires });
    const outcome = next && this.sit(next) ? 'served' : next ? 'unserved' : 'refused';
    const heard = outcome === 'served' ? next?.opening : next && heardOn(next);
    const events = [link.newest, silence, link.ending, ...(heard ?? [])].flatMap((event) => event ?? []);
    const parting = { how, outcome, waitedMs, events } as const;
    if (outcome === 'unserved') await next?.leave();
    if (outcome !== 'served') this.trouble = new NoSeat(this.whyNot(parting, tape), events);
    if (this.trouble?.why === 'died' || this.trouble?.why === 'hung') throw this.trouble;
    this.partings.push(parting);
    return parting;
  }

  /** Gives the place up, as before a restart. */
  async vacate(): Promise<void> {
    const link = this.tape?.link ?? this.first;
    this.tape = undefined;
    if (this.trouble?.why !== 'unplayable') this.trouble = undefined;
    await link?.leave();
  }

  async shut(): Promise<void> {
    this.shutting.abort();
    await this.vacate();
  }

  private whyNot({ how, outcome }: Parting, { provoked }: Tape): NoSeat['why'] {
    if (outcome === 'unserved') return how === 'broke' ? 'hung' : 'stuck';
    const wasRough = how === 'reset' || provoked;
    return how === 'broke' || (wasRough && this.takesMore) || this.run.setup.crashed?.() ? 'died' : 'retired';
  }

  /** After a restart, which it asks for itself where the host only had its one guest. */
  private async reopen(): Promise<Tape> {
    const { trouble, run } = this;
    if (this.shutting.signal.aborted) throw new NoSeat('retired');
    if (trouble) {
      const isSpent = trouble.why === 'retired' || trouble.why === 'stuck';
      const target = isSpent ? await run.setup.restart?.() : undefined;
      if (!target) throw trouble;
      run.target = target;
    }
    const { link } = await this.knock({ ms: run.setup.timeoutMs });
    const tape = link && this.sit(link);
    if (tape) return tape;
    await link?.leave();
    this.trouble = new NoSeat(link ? 'hung' : 'died', link && heardOn(link));
    throw this.trouble;
  }

  private sit(link: Link): Tape | undefined {
    if (!link.settings || !isPlayable(link.settings)) return undefined;
    this.tape = new Tape(link, courtOf(link.settings));
    this.tapes.push(this.tape);
    this.trouble = undefined;
    return this.tape;
  }

  private async knock(patience: Patience, begun?: Link): Promise<Answer> {
    const { target, setup } = this.run;
    const { link, waitedMs, abandoned } = await knock(
      target,
      setup.timeoutMs,
      patience,
      this.shutting.signal,
      begun,
    );
    const answer = { link, waitedMs: Math.max(0, waitedMs - LOSS_NOTICED_MS * this.ghosts), abandoned };
    this.ghosts = abandoned;
    return answer;
  }

  private async watchTheEnd(tape: Tape): Promise<void> {
    const { link, frames, court } = tape;
    const won = tape.at(frames.findLastIndex((frame) => !isWon(frame)) + 1);
    const point = frames.findLast(({ n }) => n < won.n && !sameScore(tape.at(n), tape.at(n - 1)))?.n ?? 0;
    const pause = frames.slice(point).findIndex(({ n }) => isFlying(frames, n, court));
    const last = won.n + Math.min(Math.max(pause, 0) + AFTERMATH.extra, AFTERMATH.most);
    this.watched.add(tape);
    await ignoringLoss(
      link.play(
        () => 0,
        (newest) => newest.n >= last || !isWon(newest),
      ),
    );
  }
}

/** All that came on a connection that got no game. */
export function heardOn(link: Link): WireEvent[] {
  const end = link.fate === 'open' ? (link.settings ? [] : [link.event('silence')]) : (link.ending ?? []);
  return [...link.opening, ...link.frames.slice(0, 1), ...(link.settings ? [] : link.unfinished)].concat(end);
}

/** The tape keeps how it ended, and a case of its own judges that. False if the link was lost. */
export async function ignoringLoss(play: Promise<unknown>): Promise<boolean> {
  try {
    await play;
    return true;
  } catch (error) {
    if (error instanceof LinkLost) return false;
    throw error;
  }
}
