import {
  blocked,
  type Case,
  Concluded,
  type Conclusion,
  defineTexts,
  type Evidence,
  inconclusive,
  type Message,
  type PlainBench,
  type Run,
  type Scene,
  type Scenes,
  type Stage,
  type Text,
} from '../../kit/engine.js';
import { check } from '../../kit/index.js';
import type { WireEvent } from '../../kit/wire.js';
import { isWon } from './court.js';
import type { GuestSlot } from './guest-slot.js';
import type { Recording } from './recording.js';
import { StatesStopped } from './recording-client.js';

const MOST_GAMES = 3;
const UNREADABLE = ['settings.frame', 'state.frame'];

const texts = defineTexts('pong.bench', {
  unreadable: {
    en: 'What the host sends cannot be read as a game.',
    es: 'Lo que envía el anfitrión no se puede leer como una partida.',
  },
  flooded: {
    en: 'The states come too fast to play. Send 60 a second, and this can be judged.',
    es: 'Los estados llegan demasiado deprisa para jugar. Envía 60 por segundo y se podrá evaluar.',
  },
});

type Shown = readonly (WireEvent | undefined)[];

/** What all the cases of a run work on. */
export interface Stand {
  readonly run: Run;
  readonly slot: GuestSlot;
  readonly scenes: Scenes<PongBench>;
  /** Milliseconds already spent on each kind of open-ended play. */
  readonly spentMs: Map<string, number>;
  /** Its states stop while the guest is silent, so no silent drill can be played. */
  waitsForInput: boolean;
}

export class PongBench implements PlainBench {
  readonly log: WireEvent[] = [];
  outcome: Conclusion | undefined;
  readonly run: Run;
  readonly slot: GuestSlot;

  constructor(
    readonly stand: Stand,
    readonly careful: boolean,
  ) {
    this.run = stand.run;
    this.slot = stand.slot;
  }

  /** Only what is shown goes into the transcript: a game has thousands of states. */
  show(...events: Shown): Evidence {
    const shown = events.flatMap((event) => event ?? []);
    this.log.push(...shown);
    return { events: shown };
  }

  /** Notes what a death would be put down to. It throws if the same has killed the host before. */
  noteAct(recording: Recording, kind: 'sent' | 'left' | 'aborted', text = ''): void {
    const { log } = this;
    this.run.journal.noteAct({
      kind,
      text,
      shape: text,
      situation: `${kind} ${text}`,
      client: recording.client.name,
      log,
      position: log.length,
    });
  }

  scene<T>(scene: Scene<PongBench, T>): Promise<T> {
    return this.stand.scenes.result(scene, this.careful ? 'careful' : 'any');
  }

  unreadable(): never {
    blocked(UNREADABLE, texts.unreadable());
  }

  mustBeReadable(): void {
    if (this.slot.recordings.length === 0 || this.hasFailed(UNREADABLE)) this.unreadable();
    if (this.slot.recordings.some(({ client }) => client.fate === 'flooded')) inconclusive(texts.flooded());
  }

  /** Plays on the present game, and starts again on the next if that one ends first. */
  async inGame<T>(play: (recording: Recording) => Promise<T>): Promise<T> {
    this.mustBeReadable();
    for (let games = 1; ; games++) {
      const recording = await this.slot.take();
      try {
        if (!recording.client.newest) await recording.client.hold(0, 1);
        return await play(recording);
      } catch (error) {
        if (!(error instanceof StatesStopped) || games === MOST_GAMES) throw error;
        if (recording.client.stalled && !isWon(recording.client.newest)) throw error;
      }
    }
  }

  hasFailed(causes: readonly string[]): boolean {
    return causes.some((cause) => this.run.failed.has(cause));
  }

  /** A failure of one of `causes` would explain it, and then it costs no other clause. */
  fail(message: Message, events: Shown, causes: readonly string[] = []): never {
    throw new Concluded({ verdict: 'fail', message, evidence: [this.show(...events)], causes });
  }

  /** The states prove it, whatever the timing. */
  failByStates(message: Message, events: Shown, causes: readonly string[] = []): never {
    const evidence = [this.show(...events)];
    throw new Concluded({ verdict: 'fail', message, evidence, causes, conclusive: true });
  }

  conclude(verdict: 'pass' | 'warn', message: Message, ...events: Shown): void {
    this.outcome = { verdict, message, evidence: [this.show(...events)] };
  }

  /** The seat is kept for the next case. */
  async leave(): Promise<void> {}
}

export type PongCase = Case<PongBench>;

export function checkAt(stage: Stage, id: string, expected: Text, run: PongCase['run']): PongCase {
  return check(id, expected, { stage }, run);
}

export function tenths(value: number): number {
  return Math.round(10 * value) / 10;
}
