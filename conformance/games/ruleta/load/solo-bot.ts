// Bots that play individual games, as fast as the generator can go.
import pLimit from 'p-limit';
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Client, hasOpening, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';
import { soundsRefused } from '../../../../protocol/ruleta/meaning.js';
import type { Reply } from '../../../../protocol/ruleta/reply.js';
import { type Bot, type BotRun, drive, latencyIn, Meter, type Pacing } from '../../../kit/load.js';
import type { Claim } from '../../../kit/wire.js';
import { forgetTranscript } from './clients.js';
import { fingerprint, type Outcome, type Script, type SoloCommand, type Step } from './solo-script.js';

/** A bot that is refused so many games in a row stops asking. */
const MOST_REFUSED_STARTS = 3;
const WARM_UP_SLICE_MS = 100;
/** The generator is warm once no more than this share of the answers is new to it. */
const WARM_SHARE = 0.01;

const CONTENT: Readonly<Record<SoloCommand, (reply: Reply) => boolean>> = {
  solo: hasOpening,
  consonant: ({ panels }) => panels.length > 0,
  vowel: ({ panels }) => panels.length > 0,
  solve: ({ lines }) => lines.some((line) => /\d/.test(line.plain)),
};

/** Why a bot stopped. `late` is an answer that came only after the bot had lost track of its game. */
export interface Fault {
  readonly kind: 'unanswered' | 'dropped' | 'foreign' | 'refused' | 'late';
  readonly answer: Answer;
}

function unanswered(answer: Answer): Fault {
  return { kind: answer.closed ? 'dropped' : 'unanswered', answer };
}

/** Plays individual games one after another, with one command in flight. */
class SoloBot implements Bot<Fault> {
  state: 'resting' | 'waiting' | 'reading' | 'out' = 'resting';
  private step: Step;
  private run: BotRun | undefined;
  private sentAt = 0;
  private refusedStarts = 0;
  /** Only a notice came. The answer may still come once the other bots have stopped. */
  private overdue: Fault | undefined;
  private endMove: (outcome: Fault | undefined | Promise<Fault | undefined>) => void = () => {};

  constructor(
    private readonly party: Party,
    private readonly client: Client,
    private readonly script: Script,
  ) {
    this.step = script.start;
  }

  move(run: BotRun): Promise<Fault | undefined> {
    const { client } = this;
    if (run !== this.run || client.connection.inbox.payload.length > 0) client.catchUp();
    this.run = run;
    return this.send(performance.now()) ? new Promise(this.awaitClaim) : this.read(run, false);
  }

  /**
   * A server that is only slow is waited for: a command is unanswered only if its connection has gone, or
   * nobody at all has had an answer for a whole time-out.
   */
  watch({ meter }: BotRun): void {
    const { client, step, overdue } = this;
    forgetTranscript(this.party);
    const quietMs = performance.now() - Math.max(this.sentAt, meter.answeredAt);
    if (this.state !== 'waiting' || (client.open && quietMs <= client.remote.pace.timeoutMs)) return;
    if (overdue) {
      const cameLate = client.connection.inbox.payload.length > 0;
      this.endMove(this.retire(cameLate ? { ...overdue, kind: 'late' } : overdue));
      return;
    }
    if (client.open) client.connection.markSilence();
    meter.counts[client.open ? 'timeouts' : 'resets']++;
    this.endMove(this.retire(unanswered(client.takeAsAnswer(step.text))));
  }

  /** Ends the game in progress, so that the client can leave from the lobby. */
  async finish(): Promise<void> {
    const { client, step } = this;
    if (this.state !== 'resting') return;
    this.step = this.script.start;
    if (step.panel) {
      client.begin('solo', step.panel);
      await client.solve(WRONG_PHRASE, { linger: false });
    }
    client.endGame();
  }

  private send(now: number): boolean {
    this.sentAt = now;
    this.state = 'waiting';
    return this.client.connection.express(this.step.bytes, now, this.claim);
  }

  private readonly awaitClaim = (endMove: SoloBot['endMove']): void => {
    this.endMove = endMove;
  };

  /** The hot path: an answer that has been read and checked before costs a hash and a look-up. */
  private readonly claim: Claim = (bytes, length) => {
    const { run, step } = this;
    if (!run || this.state !== 'waiting') return false;
    const now = performance.now();
    this.time(run, now - this.sentAt);
    const outcome = step.known.get(fingerprint(bytes, length));
    if (!outcome) {
      this.state = 'reading';
      // The connection records these bytes once the claim has declined them.
      this.endMove(Promise.resolve().then(() => this.read(run, true)));
      return false;
    }
    this.follow(run, outcome);
    if (run.isDue(now)) this.send(now);
    else this.endMove(undefined);
    return true;
  };

  private time(run: BotRun, serviceMs: number): void {
    run.meter.answeredAt = this.sentAt + serviceMs;
    run.timeMove(this.step.label, serviceMs);
    if (serviceMs > this.client.remote.pace.timeoutMs) run.meter.counts.timeouts++;
  }

  private async read(run: BotRun, isTimed: boolean): Promise<Fault | undefined> {
    const { client, step, script } = this;
    const { counts } = run.meter;
    this.state = 'reading';
    if (step.panel) client.begin('solo', step.panel);
    else client.endGame();
    const until = (reply: Reply): boolean => CONTENT[step.command](reply) || soundsRefused(reply);
    const answer = await client.hear({ kind: step.command, until }, step.text);
    client.catchUp();
    if (answer.missing) {
      counts[answer.closed ? 'resets' : 'timeouts']++;
      this.overdue = unanswered(answer);
      this.state = 'waiting';
      return new Promise(this.awaitClaim);
    }

    if (!isTimed) this.time(run, latencyIn(answer.events) ?? performance.now() - this.sentAt);
    const outcome = script.outcomeOf(step, answer);
    script.remember(step, answer, outcome);
    if (outcome.refused) counts.refusals++;
    if (step === script.start) this.refusedStarts = outcome.refused ? this.refusedStarts + 1 : 0;
    if (outcome.foreign) return this.retire({ kind: 'foreign', answer });
    if (this.refusedStarts === MOST_REFUSED_STARTS) return this.retire({ kind: 'refused', answer });
    return this.follow(run, outcome);
  }

  private follow({ meter: { counts } }: BotRun, { next }: Outcome): undefined {
    counts.moves++;
    if (next === this.script.start && this.step.panel) counts.games++;
    this.step = next;
    this.state = 'resting';
  }

  private retire(fault: Fault): Fault {
    this.state = 'out';
    this.client.phase = 'solo';
    return fault;
  }
}

/** Logged-in clients that all play individual games at once. */
export class SoloBots {
  private readonly bots: readonly SoloBot[];

  constructor(
    private readonly party: Party,
    clients: readonly Client[],
    private readonly script: Script,
  ) {
    this.bots = clients.map((client) => new SoloBot(party, client, script));
  }

  get size(): number {
    return this.bots.length;
  }

  get inPlay(): Bot<Fault>[] {
    return this.bots.filter(({ state }) => state !== 'out');
  }

  /** Plays untimed while most answers are new, since reading those is the generator's cost and not the server's. */
  async warmUp({ durationMs, signal }: Pacing): Promise<Fault[]> {
    const endsAt = performance.now() + durationMs;
    const meter = new Meter(this.size);
    for (;;) {
      const before = { moves: meter.counts.moves, slowReads: this.script.slowReads };
      const faults = await drive(this.inPlay, meter, { durationMs: WARM_UP_SLICE_MS, signal });
      const warm =
        this.script.slowReads - before.slowReads <= WARM_SHARE * (meter.counts.moves - before.moves);
      if (warm || faults.length > 0 || performance.now() > endsAt || signal?.aborted) return faults;
    }
  }

  async finish(): Promise<void> {
    await pLimit(this.party.atOnce).map(this.bots, (bot) => bot.finish());
  }
}
