// Sees to it that a user's case ends, and that it does nothing afterwards.
import { AsyncLocalStorage } from 'node:async_hooks';
import { afterWaiting } from '../../protocol/deadlines.js';
import type { WireEvent } from '../../protocol/transcript.js';
import { reasonOf } from '../../settings/own-code.js';
import { decimal, defineTexts, type Message, UserError } from '../../text/messages.js';

/** A case may last so many time-outs. */
export const TIMEOUTS_A_CASE = 15;
const MOST_STEPS = 20_000;
const MOST_MEGABYTES = 32;

const texts = defineTexts('kit.supervisor', {
  tooLong: {
    en: 'It had not ended after {seconds} s, which is {times} times --timeout.',
    es: 'No había terminado tras {seconds} s, que son {times} veces --timeout.',
  },
  tooMuch: {
    en: 'It had not ended after {steps} sends and waits, or {megabytes} MB of traffic.',
    es: 'No había terminado tras {steps} envíos y esperas, o {megabytes} MB de tráfico.',
  },
  noAwait: {
    en: 'It ended while a client was still waiting: an "await" is missing.',
    es: 'Terminó mientras un cliente seguía esperando: falta un "await".',
  },
  maybeNoAwait: { en: '{reason}. Is an "await" missing?', es: '{reason}. ¿Falta un "await"?' },
});

const running = new AsyncLocalStorage<Supervisor>();

/** Ends the case whose timer or loose promise has thrown this. False if it came from no case. */
export function endsItsCase(error: unknown): boolean {
  const supervisor = running.getStore();
  supervisor?.end(error);
  return supervisor !== undefined;
}

/** The mistake, with the stack of the call that it is about. */
function mistakeAt(call: Error | undefined, mistake: Message): UserError {
  return Object.assign(new UserError(mistake), { stack: call?.stack });
}

export class Supervisor {
  /** It was ended for going on too long. */
  hasOverrun = false;
  private isOver = false;
  private steps = 0;
  private bytes = 0;
  private eventsCounted = 0;
  /** Where each open wait was started. */
  private readonly waits = new Set<Error>();
  private readonly started: Promise<void>[] = [];
  private lastWait: Error | undefined;
  private failure: { readonly error: unknown } | undefined;
  private reject: ((error: unknown) => void) | undefined;

  constructor(
    private readonly log: readonly WireEvent[],
    private readonly timeoutMs: number,
  ) {}

  /** Runs the case. It cannot pass by not awaiting a wait, or by catching its failure. */
  async run(conversation: () => Promise<void>): Promise<void> {
    const limitMs = TIMEOUTS_A_CASE * this.timeoutMs;
    const stopWaiting = afterWaiting(limitMs, () =>
      this.overrun(
        this.lastWait,
        texts.tooLong({ seconds: decimal(limitMs / 1000), times: TIMEOUTS_A_CASE }),
      ),
    );
    try {
      await new Promise<void>((resolve, reject) => {
        this.reject = reject;
        running.run(this, conversation).then(resolve, reject);
      });
    } catch (error) {
      // As in `ana.ask(line).mustBe(reply)`.
      if (!(error instanceof TypeError) || this.waits.size === 0) throw error;
      throw mistakeAt(error, texts.maybeNoAwait({ reason: reasonOf(error) }));
    } finally {
      this.isOver = true;
      stopWaiting();
    }
    if (this.failure) throw this.failure.error;
    const [open] = this.waits;
    if (open) throw mistakeAt(open, texts.noAwait());
  }

  /** Every wait that the case started has come to its end. */
  async idle(): Promise<void> {
    await Promise.all(this.started);
  }

  end(error: unknown): void {
    this.isOver = true;
    this.reject?.(error);
  }

  /** Takes a step, unless the case is over. The step past the bound throws, to break a loop that never waits. */
  step(act: () => void): void {
    if (this.isOver) return;
    for (const { bytes } of this.log.slice(this.eventsCounted)) this.bytes += bytes.length;
    this.eventsCounted = this.log.length;
    if (++this.steps > MOST_STEPS || this.bytes > MOST_MEGABYTES * 2 ** 20)
      throw this.overrun(new Error(), texts.tooMuch({ steps: MOST_STEPS, megabytes: MOST_MEGABYTES }));
    act();
  }

  /** Once the case is over a wait never ends, which stops even a loop that catches every error. */
  wait<T>(start: () => Promise<T>): Promise<T> {
    const call = new Error();
    const waiting = new Promise<T>((resolve, reject) =>
      this.step(() => {
        this.lastWait = call;
        this.waits.add(call);
        const ended = start().then(
          (result) => {
            if (this.isOver) return;
            this.waits.delete(call);
            resolve(result);
          },
          (error: unknown) => {
            if (this.isOver) return;
            this.failure ??= { error };
            reject(error);
          },
        );
        this.started.push(ended);
      }),
    );
    // One that fails unawaited is in `failure`.
    waiting.catch(() => {});
    return waiting;
  }

  private overrun(call: Error | undefined, mistake: Message): UserError {
    const error = mistakeAt(call, mistake);
    this.hasOverrun = true;
    this.end(error);
    return error;
  }
}
