import { Avoided, type Journal } from '../../../protocol/journal.js';
import type { Death } from '../../../reports/record.js';
import { defineTexts } from '../../../text/messages.js';
import { SURVIVAL_CASE, SURVIVAL_CLAUSE } from '../case.js';
import type { ServerMonitor } from '../server-monitor.js';
import { type Fault, loseTrack, Stop } from './fault.js';
import type { FuzzedGame, Script, StepOf, Trial } from './game.js';
import type { Step } from './script.js';
import type { Guide, Session } from './session.js';

/** The case that a death under fuzzing is put down to. */

const texts = defineTexts('fuzz.death', {
  died: { en: 'The server died.', es: 'El servidor se cayó.' },
  hung: { en: 'The server stopped serving everyone.', es: 'El servidor dejó de atender a todos.' },
  afterwards: {
    en: '{message} It was after the last step, or as the clients then left.',
    es: '{message} Fue tras el último paso, o cuando después salieron los clientes.',
  },
});

type Health = 'alive' | Death['kind'];

export interface FuzzedServer {
  readonly monitor: ServerMonitor;
  readonly journal: Journal;
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  /** It is looked at after every script, and not only after an alarming one. */
  readonly isCheapToCheck?: boolean;
  /** A look that the monitor is not told of. */
  health(): Promise<Health>;
  /** A quicker look, for each try while shrinking. */
  isServing?(): Promise<boolean>;
  /** Starts a launched server afresh. False for any other. */
  restart(): Promise<boolean>;
}

/** Plays scripts, each on new connections, and looks at the server between them. */
export class ScriptRunner<S extends Session> {
  private readonly open = new Set<S>();
  private previous: { readonly trial: Trial<S>; readonly outlived: boolean } | undefined;

  constructor(
    readonly game: FuzzedGame<S>,
    readonly server: FuzzedServer,
  ) {
    server.signal.addEventListener('abort', () => {
      for (const session of this.open) session.abandon();
    });
  }

  /** The run was interrupted, or the server is lost. */
  get closed(): boolean {
    return this.server.signal.aborted || !!this.server.monitor.fatal;
  }

  following(steps: readonly Step[]): Script<S> {
    return async (session) => {
      for (const { who, text } of steps) await this.game.play(session, { who, text });
    };
  }

  /** Plays a script, and does not look at the server afterwards. */
  async play(script: Script<S>, guide: Guide<StepOf<S>>, careful = false): Promise<Trial<S>> {
    const { journal, signal } = this.server;
    const losses = journal.losses;
    const untilInterrupted: Guide<StepOf<S>> = {
      overlooks: (fault) => guide.overlooks(fault),
      avoids: (step) => (signal.aborted ? loseTrack() : guide.avoids(step)),
    };
    const session = this.game.open(untilInterrupted, careful);
    this.open.add(session);
    const playing = script(session).then(() => this.game.catchUp?.(session));
    const [end] = await Promise.allSettled([playing]);
    const { timedOut } = session;
    const played = [...session.log];
    await session.leave().catch((error: unknown) => this.mustOnlyEndScript(error));
    this.open.delete(session);

    const stop: unknown = end.status === 'rejected' ? end.reason : undefined;
    if (end.status === 'rejected') this.mustOnlyEndScript(stop);
    const silent = played.some(({ direction }) => direction === 'silence');
    return {
      steps: session.steps,
      fault: stop instanceof Stop && !session.adrift && !signal.aborted ? stop.fault : undefined,
      whole: !stop,
      checks: session.checks,
      log: session.log,
      played,
      timedOut,
      alarming: silent || (!!stop && !(stop instanceof Stop)) || journal.losses > losses,
    };
  }

  /** Plays a script. A death goes on record, and becomes the trial's fault. */
  async explore(script: Script<S>, guide: Guide<StepOf<S>>, careful = false): Promise<Trial<S>> {
    const trial = await this.play(script, guide, careful);
    const suspect = this.suspectAfter(trial);
    const looks = this.callsForALook(trial) && !this.closed;
    const health = looks ? await this.checkUp() : 'alive';
    this.previous = { trial, outlived: looks };
    if (health === 'alive') return trial;
    // No one script uses up a server's places: the run as a whole answers for that.
    return health === 'full' ? { ...trial, fault: undefined } : withDeath(suspect, health);
  }

  /** As `explore`, for a script that is being shrunk. A launched server that dies is restarted without a word. */
  async retry(
    script: Script<S>,
    guide: Guide<StepOf<S>>,
    careful: boolean,
    death: Fault | undefined,
  ): Promise<Trial<S>> {
    const { server } = this;
    const trial = await this.play(script, guide, careful);
    if (!(this.callsForALook(trial) || death) || this.closed) return trial;
    if (server.isServing ? await server.isServing() : (await server.health()) === 'alive') return trial;
    if (!(await server.restart())) await server.monitor.check(SURVIVAL_CASE);
    return withDeath(trial, death?.symptom === 'hung' ? 'hung' : 'died');
  }

  private callsForALook({ alarming }: Trial<S>): boolean {
    return alarming || !!this.server.isCheapToCheck;
  }

  /** A server that never answered this script was killed by the one before, unless it was seen alive since. */
  private suspectAfter(trial: Trial<S>): Trial<S> {
    const { previous } = this;
    const sign = previous?.outlived ? 'sent' : 'received';
    return !previous || trial.log.some(({ direction }) => direction === sign) ? trial : previous.trial;
  }

  /**
   * After the first death, a launched server is restarted behind the monitor's back. It would ban an
   * input that kills twice, and shrinking has to send that input again.
   */
  private async checkUp(): Promise<Health> {
    const { server } = this;
    if (server.monitor.incidents.length > 0) {
      const health = await server.health();
      if (health === 'alive' || (health !== 'full' && (await server.restart()))) return health;
    }
    if ((await server.monitor.check(SURVIVAL_CASE)) === 'alive') return 'alive';
    return server.monitor.incidents.at(-1)?.kind ?? 'died';
  }

  private mustOnlyEndScript(error: unknown): void {
    if (!(error instanceof Stop || error instanceof Avoided || this.game.endsScript?.(error))) throw error;
  }
}

function withDeath<S extends Session>(trial: Trial<S>, kind: 'died' | 'hung'): Trial<S> {
  const { played, steps } = trial;
  const seen = played.slice(-1).some(({ direction }) => ['silence', 'closed', 'reset'].includes(direction));
  const what = steps.at(-1)?.odd?.describe(texts[kind]()) ?? texts[kind]();
  const message = seen ? what : texts.afterwards({ message: texts[kind]() });
  const last = played.findLastIndex(({ direction }) => ['sent', 'left', 'aborted'].includes(direction));
  const events = played.slice(Math.max(0, last)).filter(({ client }) => client === played[last]?.client);
  return { ...trial, fault: { clause: SURVIVAL_CLAUSE, symptom: kind, message, evidence: [{ events }] } };
}
