import { Journal } from '../../../../protocol/journal.js';
import type { Target } from '../../../../protocol/target.js';
import type { WireEvent } from '../../../../protocol/transcript.js';
import { ACTS, type Step } from '../../../engine/fuzz/script.js';
import { ServerMonitor } from '../../../engine/server-monitor.js';
import type { RunSetup } from '../../../engine/suite.js';
import { health } from '../first-contact.js';
import { MURKY } from '../model/commands.js';
import type { Game } from '../model/match.js';
import type { Ruling } from '../model/ruling.js';
import type { State } from '../model/table.js';
import { Quirks } from '../quirks.js';
import { Referee } from '../referee.js';
import { Derailed, isSocketError, Untracked, type Violation } from '../violation.js';
import { Stage } from './stage.js';

export const HANGING_UP = 'disconnect';

/** A step as it was played. */
export interface Played extends Step {
  readonly state: State;
  /** One for each of its lines, and none if it sent none. */
  readonly rulings: readonly Ruling[];
}

export interface Breach extends Violation {
  /** The script up to it. */
  readonly steps: readonly Played[];
  readonly log: readonly WireEvent[];
}

export interface Trial {
  readonly steps: readonly Played[];
  readonly breaches: readonly Breach[];
}

/** Plays scripts, each on new connections, and looks at the server after each. */
export class Lab {
  readonly journal = new Journal();
  readonly quirks: Quirks;
  readonly monitor: ServerMonitor;
  target: Target;

  constructor(
    readonly game: Game,
    readonly setup: RunSetup,
  ) {
    this.target = setup.target;
    this.quirks = new Quirks(setup.timeoutMs);
    this.monitor = new ServerMonitor({
      journal: this.journal,
      health: (_thorough, log) => health(this, this.quirks, log),
      output: setup.output,
      revive: async (cause) => {
        const target = await setup.revive?.(cause);
        this.target = target ?? this.target;
        this.journal.startOver();
        return target !== undefined;
      },
    });
  }

  get isClosed(): boolean {
    return this.monitor.fatal !== undefined || (this.setup.signal?.aborted ?? false);
  }

  async try(script: (stage: Stage) => Iterable<Step>): Promise<Trial> {
    const { game, quirks, journal, target, monitor } = this;
    const log: WireEvent[] = [];
    const steps: Played[] = [];
    const breaches: Breach[] = [];
    let isMurky = false;
    const onViolation = (violation: Violation): void => {
      // An odd byte that comes back in a reply's text may break it in two.
      if (isMurky && violation.clause === 'reply.form') return;
      const isDoubted =
        !violation.fixed &&
        steps.at(-1)?.state === 'playing' &&
        breaches.some(({ harm }) => harm === 'doubt');
      if (!isDoubted && !breaches.some(({ symptom }) => symptom === violation.symptom))
        breaches.push({ ...violation, steps: [...steps], log: [...log] });
    };
    const stage = new Stage(new Referee({ target, journal, game, quirks, log, onViolation }), quirks.lineEnd);
    try {
      for (const step of script(stage)) {
        if (this.isClosed) break;
        const lines = Object.values<string>(ACTS).includes(step.text) ? [] : stage.read(step);
        isMurky = lines.some(({ line }) => MURKY.test(line));
        steps.push({
          ...step,
          state: stage.person(step.who).state,
          rulings: lines.map(({ ruling }) => ruling),
        });
        await stage.play(step);
      }
    } catch (error) {
      if (!(error instanceof Derailed || error instanceof Untracked || isSocketError(error))) throw error;
    } finally {
      await stage.referee.leave();
    }
    // Shrinking a death means sending its input again and again, so none is blamed.
    if (this.isClosed || (await monitor.check(null, true, false)) === 'alive') return { steps, breaches };
    const deaths = monitor.incidents.slice(-1).map(
      ({ kind, message, evidence, log: checkUp }): Breach => ({
        clause: 'server.survives',
        symptom: kind,
        harm: 'fatal',
        message,
        evidence,
        steps,
        log: [...log, ...checkUp],
      }),
    );
    return { steps, breaches: deaths };
  }
}
