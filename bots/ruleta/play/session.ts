import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Avoided } from '../../../protocol/journal.js';
import { healthOf } from '../../../protocol/ruleta/client/health.js';
import type { Remote } from '../../../protocol/ruleta/client/remote.js';
import { orSetback, Setback } from '../../../protocol/ruleta/client/setback.js';
import { type Aftercare, Discovery } from '../../../protocol/ruleta/discovery/discover.js';
import { explainConnectError } from '../../../protocol/target.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { Solver } from '../solver/solver.js';
import { Context, type ContextOptions } from './context.js';
import { GroupBots } from './group-bots.js';
import type { Plan } from './plan.js';
import { QueueWithPeople } from './queue-with-people.js';
import type { Audience, GameRecord, MoveRecord, Stop } from './record.js';
import { SoloBot } from './solo-bot.js';
import { explainSetback, GamesStopped, loginFailureIn } from './stop-reason.js';

/** Once the run has been stopped, the bots have this long to leave in order. */
const GRACE_MS = 2000;

const texts = defineTexts('bots.session', {
  died: { en: 'The server has died.', es: 'El servidor se ha caído.' },
  hung: {
    en: 'The server has stalled: it does not answer a new connection either.',
    es: 'El servidor se ha colgado: tampoco responde a una conexión nueva.',
  },
  full: {
    en: 'The server turns every new client away.',
    es: 'El servidor rechaza a todos los clientes nuevos.',
  },
  crowded: {
    en: 'Bots logged in at that moment: {count}. Try a smaller --bots.',
    es: 'Bots con sesión iniciada en ese momento: {count}. Prueba con menos --bots.',
  },
  avoided: {
    en: 'The bots would have to send “{text}”, which kills this server.',
    es: 'Los bots tendrían que enviar «{text}», que tumba este servidor.',
  },
  invitation: { en: 'The bots are waiting: send {command}.', es: 'Los bots esperan: envía {command}.' },
});

/** Whoever follows the run. */
export interface Spectator {
  game(number: number): Audience;
  end(game: GameRecord): void;
}

interface SessionOptions extends ContextOptions {
  readonly signal?: AbortSignal;
  readonly spectator?: Spectator;
  /** Sees to a server that discovery may have killed. By default it stays down. */
  readonly aftercare?: Aftercare;
  /** Words the call for people to join with this command. */
  readonly invite?: (command: string) => Message;
}

export interface Session {
  /** The finished games, by number. */
  readonly games: readonly GameRecord[];
  readonly stopped: Stop | null;
}

type Lane = SoloBot | GroupBots;

/** Finds the server's dialect and plays the plan. The first failure ends every game. */
export function playGames(
  remote: Remote<Solver>,
  plan: Plan,
  options: SessionOptions = {},
): Promise<Session> {
  return new Run(remote, plan, options).toTheEnd();
}

class Run {
  private readonly halt = new AbortController();
  private readonly context: Context;
  private readonly games: GameRecord[] = [];
  private handedOut = 0;
  private failure: { readonly error: unknown; readonly loggedIn: number } | undefined;

  constructor(
    private readonly remote: Remote<Solver>,
    private readonly plan: Plan,
    private readonly options: SessionOptions,
  ) {
    this.context = new Context(remote, plan, this.halt.signal, options);
  }

  async toTheEnd(): Promise<Session> {
    const { halt, options, plan } = this;
    const grace = once(halt.signal, 'abort').then(() => sleep(GRACE_MS, undefined, { ref: false }));
    options.signal?.addEventListener('abort', () => halt.abort(), { once: true });
    if (options.signal?.aborted) halt.abort();
    else await Promise.race([this.guarded(() => this.playAll()), grace]);
    this.context.connections.dropAll();

    const games = this.games.toSorted((one, other) => one.number - other.number);
    if (games.length === plan.games && !this.failure) return { games, stopped: null };
    return { games, stopped: await this.whyStopped() };
  }

  private async playAll(): Promise<void> {
    const { context, plan } = this;
    const discovery = await this.discover();
    const failure = loginFailureIn(discovery, this.remote);
    if (failure) throw failure;
    context.signal.throwIfAborted();
    context.warmUp();
    const { invite = (command: string): Message => texts.invitation({ command }) } = this.options;
    const queue = plan.people > 0 ? new QueueWithPeople(context, discovery.contact, invite) : undefined;
    const lanes = Array.from({ length: plan.lanes }, () =>
      plan.mode === 'solo' ? new SoloBot(context) : new GroupBots(context, queue),
    );
    // All are connected before any plays, or the first would be done before the last came.
    for (const lane of lanes) await this.guarded(() => lane.arrive());
    await Promise.all(lanes.map((lane) => this.runLane(lane)));
  }

  /** Discovery forms a table of its own, which would swallow a waiting person. Only bots' own tables need it. */
  private async discover(): Promise<Discovery> {
    const { remote, plan } = this;
    const aftercare: Aftercare = async () => ((await healthOf(remote, false)) === 'alive' ? 'alive' : 'gone');
    const discovery = await orSetback(Discovery.begin(remote, this.options.aftercare ?? aftercare));
    if (discovery instanceof Setback)
      throw new GamesStopped({
        kind: 'unreachable',
        messages: [explainConnectError(discovery.cause, remote.target)],
      });
    await discovery.upTo(plan.mode === 'solo' || plan.people > 0 ? 'solo' : 'table');
    return discovery;
  }

  private async runLane(lane: Lane): Promise<void> {
    await this.guarded(async () => {
      while (this.handedOut < this.plan.games && !this.halt.signal.aborted)
        await this.playOne(lane, ++this.handedOut);
    });
    await lane.leave().catch((error: unknown) => this.fail(error));
  }

  private async playOne(lane: Lane, number: number): Promise<void> {
    const { spectator } = this.options;
    const audience = spectator?.game(number);
    const moves: MoveRecord[] = [];
    const outcome = await lane.play(number, {
      start: (players, panel) => audience?.start(players, panel),
      note: (message) => audience?.note(message),
      move: (move) => {
        moves.push(move);
        audience?.move(move);
      },
    });
    const game = { number, ...outcome, moves };
    this.games.push(game);
    spectator?.end(game);
  }

  private async guarded(work: () => Promise<void>): Promise<void> {
    if (!this.halt.signal.aborted) await work().catch((error: unknown) => this.fail(error));
  }

  /** What goes wrong after the run has been stopped is a consequence. */
  private fail(error: unknown): void {
    if (!this.halt.signal.aborted) this.failure = { error, loggedIn: this.context.connections.loggedIn };
    this.halt.abort();
  }

  private async whyStopped(): Promise<Stop> {
    if (!this.failure) return { kind: 'interrupted', messages: [] };
    const { error, loggedIn } = this.failure;
    if (error instanceof GamesStopped) return error.stop;
    if (error instanceof Avoided)
      return { kind: 'server', messages: [texts.avoided({ text: error.act.text })] };
    if (!(error instanceof Setback)) throw error;

    const messages = explainSetback(error, this.remote.pace.timeoutMs);
    const health = await healthOf(this.remote, false);
    const whileLoggingIn = ['connect', 'register', 'user', 'password'].includes(error.step);
    if (health !== 'alive') messages.push(texts[health]());
    else if (whileLoggingIn && loggedIn >= this.plan.seats) messages.push(texts.crowded({ count: loggedIn }));
    return { kind: 'server', messages };
  }
}
