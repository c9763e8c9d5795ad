import { afterWaiting } from '../../protocol/deadlines.js';
import { Client } from '../../protocol/pong/client.js';
import { HEARTBEAT_MS, LOSS_NOTICED_MS, POINTS_TO_WIN, type Settings } from '../../protocol/pong/figures.js';
import { encodeHeartbeat, encodeInput, isPlayable, type State } from '../../protocol/pong/frames.js';
import { explainConnectError, formatTarget, type Target } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../text/messages.js';
import type { Direction, Pair, Snapshot } from './page/messages.js';

const USUAL_TIMEOUT_MS = 5000;
/** Just within the time in which the protocol has a loss noticed. */
const SILENCE_MS = LOSS_NOTICED_MS - 100;
const MOST_STATES_AT_ONCE = 2000;

const texts = defineTexts('pong.guest', {
  busy: {
    en: '{target} closed the connection without starting a game. It may be playing with someone else.',
    es: '{target} ha cerrado la conexión sin empezar la partida. Puede que esté jugando con otra persona.',
  },
  mute: {
    en: '{target} took the connection but sent no settings. It may be in a game, or not be a Pong host.',
    es: '{target} ha aceptado la conexión pero no envía las opciones. Puede que esté en una partida, o que no sea un anfitrión de Pong.',
  },
  unplayable: {
    en: '{target} sent settings that make no court ({width} by {height}, paddle {paddleHeight} by {paddleWidth}, ball {ballSize}). Is it a Pong host?',
    es: '{target} ha enviado unas opciones con las que no hay campo ({width} por {height}, pad de {paddleHeight} por {paddleWidth}, pelota de {ballSize}). ¿Es un anfitrión de Pong?',
  },
  // Neither names a culprit: a host also hangs up on a guest that it has stopped hearing.
  closed: {
    en: 'The connection closed before the game ended.',
    es: 'La conexión se ha cerrado antes de acabar la partida.',
  },
  silent: {
    en: 'Nothing arrives any more. The fault may be at either end, or in the network.',
    es: 'Ya no llega nada. El fallo puede estar en cualquiera de los dos lados, o en la red.',
  },
  nonsense: {
    en: 'The host sent positions or scores that no game can have.',
    es: 'El anfitrión ha enviado posiciones o puntuaciones imposibles.',
  },
  flood: {
    en: 'The host sends far more states than a game has.',
    es: 'El anfitrión envía muchos más estados de los que tiene una partida.',
  },
});

export type Ending = { readonly score: Pair<number> } & (
  | { readonly how: 'finished' | 'left' }
  /** `unreachable` and `refused` come before any game, and `broken` during one. */
  | { readonly how: Trouble; readonly cause: Message }
);
export type Trouble = 'unreachable' | 'refused' | 'broken';

export interface GuestPlayer {
  begin(settings: Settings): void;
  /** Is shown every state, and answers with its direction. */
  see(snapshot: Snapshot): Direction;
}

function snapshotOf(state: State): Snapshot {
  return {
    ballX: state.ballX,
    ballY: state.ballY,
    paddleY: [state.hostY, state.guestY],
    score: [state.hostScore, state.guestScore],
    bounce: state.bounced,
    point: state.scored,
  };
}

/** Generous, since this is no judge: a sloppy host can still be played. */
function isPossible({ ballX, ballY, paddleY, score }: Snapshot, { width, height }: Settings): boolean {
  const isNear = (at: number, size: number): boolean => at >= -size && at <= 2 * size;
  return (
    isNear(ballX, width) &&
    [ballY, ...paddleY].every((y) => isNear(y, height)) &&
    Math.max(...score) <= POINTS_TO_WIN &&
    Math.min(...score) < POINTS_TO_WIN
  );
}

/** One game on someone's host, from connecting to its end. */
export class Guest {
  readonly ending: Promise<Ending>;
  private readonly client = new Client(MOST_STATES_AT_ONCE);
  private readonly over = new AbortController();
  private resolve: (ending: Ending) => void = () => {};
  private stopWaiting = (): void => {};
  private settings: Settings | undefined;
  private score: Pair<number> = [0, 0];
  private direction: Direction = 0;
  private sent = { direction: 0, at: Number.NEGATIVE_INFINITY };
  /** Echoed, because the original host stops sending to a guest whose clock is ahead of its own. */
  private hostClockMs = 0;

  constructor(
    private readonly target: Target,
    private readonly player: GuestPlayer,
    timeoutMs = USUAL_TIMEOUT_MS,
  ) {
    this.ending = new Promise((resolve) => {
      this.resolve = resolve;
    });
    this.client
      .on('settings', (settings) => this.begin(settings))
      .on('state', (state) => this.see(state))
      .on('read', () => this.send())
      .on('end', () => this.lose('closed'))
      .connect(target, timeoutMs, this.over.signal)
      .then(
        () => this.expectWithin(timeoutMs - this.client.connectMs),
        (error) => this.fail('unreachable', explainConnectError(error, target)),
      );
  }

  /** Changes direction now, without waiting for the next state. */
  steer(direction: Direction): void {
    if (direction === this.direction) return;
    this.direction = direction;
    this.send();
  }

  leave(): void {
    this.end({ how: 'left', score: this.score });
  }

  private begin(settings: Settings): void {
    if (!isPlayable(settings)) {
      this.fail('refused', texts.unplayable({ ...settings, target: formatTarget(this.target) }));
      return;
    }
    this.settings = settings;
    this.expectWithin(SILENCE_MS);
    this.player.begin(settings);
  }

  private see(state: State): void {
    if (this.over.signal.aborted || !this.settings) return;
    const snapshot = snapshotOf(state);
    if (!isPossible(snapshot, this.settings)) {
      this.fail('broken', texts.nonsense());
      return;
    }
    this.expectWithin(SILENCE_MS);
    this.score = snapshot.score;
    this.hostClockMs = state.clockMs;
    this.direction = this.player.see(snapshot);
    if (this.score.includes(POINTS_TO_WIN)) this.end({ how: 'finished', score: this.score });
  }

  /** About once a state, and seldom while still: the original host reads only one input a tick. */
  private send(): void {
    const { direction, sent, client } = this;
    if (this.over.signal.aborted || !this.settings || client.isBackedUp) return;
    const at = performance.now();
    if (direction === 0 && sent.direction === 0 && at - sent.at < HEARTBEAT_MS / 4) return;
    this.sent = { direction, at };
    client.write(
      direction === 0 ? encodeHeartbeat(this.hostClockMs) : encodeInput(direction, this.hostClockMs),
    );
  }

  private expectWithin(ms: number): void {
    this.stopWaiting();
    if (!this.over.signal.aborted) this.stopWaiting = afterWaiting(ms, () => this.lose('silent'));
  }

  private lose(how: 'closed' | 'silent'): void {
    const target = formatTarget(this.target);
    if (this.client.fate === 'flooded') this.fail('broken', texts.flood());
    else if (this.settings) this.fail('broken', texts[how]());
    else this.fail('refused', (how === 'silent' ? texts.mute : texts.busy)({ target }));
  }

  private fail(how: Trouble, cause: Message): void {
    this.end({ how, cause, score: this.score });
  }

  private end(ending: Ending): void {
    this.stopWaiting();
    this.over.abort();
    this.resolve(ending);
  }
}
