import pLimit from 'p-limit';
import { isSlowAtTable } from '../../../../protocol/ruleta/client/profile.js';
import {
  Coverage,
  type Guide,
  isDeath,
  KnownFaults,
  ScriptRunner,
  SURVIVAL_CASE,
  type Trial,
} from '../../../kit/fuzz.js';
import type { WireEvent } from '../../../kit/wire.js';
import type { Bench, Run } from '../bench.js';
import { CLAUSES, type ClauseId } from '../clauses.js';
import { Baseline } from './baseline.js';
import { fuzzedGame, fuzzedServer } from './game.js';
import { type Area, messageScripts, sequenceScripts } from './graded-scripts.js';
import type { RuletaScript, RuletaSession, RuletaStep } from './session.js';

const SHRINKING_MS = 10_000;

/** Where one of these has failed, the area's scripts would only meet that fault again, under any name. */
const ACCOUNTS = /^(?:register\.|login\.|quit\.|command\.unknown|concurrency\.(?:isolation|independent))/;
const PANELS = /^solo\.(?:start|punctuation|hit|miss|invalid-letter|no-game)/;
const RESTS_ON: Readonly<Record<Area | 'messages', readonly RegExp[]>> = {
  accounts: [ACCOUNTS],
  solo: [ACCOUNTS, /^solo\./],
  table: [ACCOUNTS, PANELS, /^(?:group\.|concurrency\.(?:turn-lock|matchmaking))/],
  messages: [ACCOUNTS, /^(?:message\.|command\.malformed)/],
};

export function groundsOf(area: Area | 'messages'): ClauseId[] {
  const ids = CLAUSES.map(({ id }) => id as ClauseId);
  return ids.filter((id) => RESTS_ON[area].some((pattern) => pattern.test(id)));
}

export function isSound({ failed, remote }: Run, area: Area | 'messages'): boolean {
  const needed = [
    'password',
    'company',
    ...(area === 'solo' || area === 'table' ? ([`${area}.vowel`, `${area}.solve`] as const) : []),
  ] as const;
  if (area === 'table' && isSlowAtTable(remote.habits)) return false;
  return needed.every((ability) => remote.can(ability)) && !groundsOf(area).some((id) => failed.has(id));
}

interface Batch {
  readonly scripts: Iterable<RuletaScript>;
  readonly survivalOnly: boolean;
  readonly area: Area | 'messages';
}

function asPartOf({ survivalOnly }: Batch, script: RuletaScript): RuletaScript {
  return (session) => {
    session.survivalOnly = survivalOnly;
    return script(session);
  };
}

/** The short, seeded fuzzing of a graded run. */
export class GradedFuzzing {
  readonly known: KnownFaults<RuletaSession>;
  readonly coverage = new Coverage();
  /** One script of each area that was played, as evidence of what held. */
  readonly samples = new Map<Area | 'messages', readonly WireEvent[]>();
  private readonly runner: ScriptRunner<RuletaSession>;
  /** Readings of open points, and mere warnings, have their ordinary cases. */
  private readonly guide: Guide<RuletaStep> = {
    overlooks: (fault) => !!(fault.reading ?? fault.verdict) || this.known.overlooks(fault),
    avoids: (step) => step.odd?.isOneMessage === false || this.known.avoids(step),
  };

  constructor(
    private readonly run: Run,
    baseline: Baseline,
  ) {
    const server = fuzzedServer(run, () => run.monitor.refresh());
    this.runner = new ScriptRunner(fuzzedGame(run, baseline), server);
    this.known = new KnownFaults(this.runner);
  }

  async play(): Promise<void> {
    const { run, runner, known, guide } = this;
    const batches = run.lanes() > 1 ? await this.overlap(this.batches()) : this.batches();
    for (const batch of batches) {
      for (const script of batch.scripts) {
        // A second death would cost nothing more.
        if (runner.closed || known.findings.some(({ fault }) => isDeath(fault))) return;
        const trial = await runner.explore(asPartOf(batch, script), guide);
        this.count(trial, batch);
        if (trial.fault && (isDeath(trial.fault) || !batch.survivalOnly))
          await known.pursue(trial, performance.now() + SHRINKING_MS, guide);
      }
    }
  }

  private batches(): Batch[] {
    const { run, runner } = this;
    const areas = (['table', 'solo', 'accounts'] as const).filter(
      (area) => area === 'accounts' || runner.game.states.includes(area === 'solo' ? 'solo' : 'on-turn'),
    );
    return areas.flatMap((area) => {
      const sound = isSound(run, area);
      // Whatever else is wrong with a server, it must outlive long messages, if it can be got to them.
      const survivalOnly = !sound || !isSound(run, 'messages');
      const plain = sound
        ? sequenceScripts(area).map((script) => ({ scripts: [script], survivalOnly: false, area }))
        : [];
      const odd = sound || area !== 'table' ? messageScripts(area, run.policy.figures.messageLimit) : [];
      return [...plain, ...odd.map((scripts) => ({ scripts, survivalOnly, area: 'messages' as const }))];
    });
  }

  private count(trial: Trial<RuletaSession>, { area }: Batch): void {
    this.coverage.add(trial);
    if (!this.samples.has(area) && trial.log.length > 0) this.samples.set(area, trial.log);
  }

  /** Returns what went wrong in company, to be played again alone. */
  private async overlap(batches: readonly Batch[]): Promise<Batch[]> {
    const { run, runner } = this;
    const played: { trial: Trial<RuletaSession>; batch: Batch }[] = [];
    await pLimit(run.lanes()).map(batches, async (batch) => {
      for (const script of batch.scripts) {
        const trial = await runner.play(asPartOf(batch, script), this.guide);
        this.count(trial, batch);
        played.push({ trial, batch });
      }
    });
    const died = !runner.closed && (await run.monitor.check(SURVIVAL_CASE)) !== 'alive';
    return played
      .filter(({ trial }) => trial.fault || (died && trial.alarming))
      .map(({ trial, batch }) => ({ ...batch, scripts: [runner.following(trial.steps)] }));
  }
}

const played = new WeakMap<Run, Promise<GradedFuzzing>>();

export function wasPlayed(run: Run): boolean {
  return played.has(run);
}

/** Fuzzes once in a run. It confirms its own findings, and sees to the server's deaths. */
export async function fuzzingOf(bench: Bench, area: Area | 'messages'): Promise<GradedFuzzing> {
  const { run } = bench;
  const play = async (): Promise<GradedFuzzing> => {
    const fuzzing = new GradedFuzzing(run, await Baseline.gather(bench));
    await fuzzing.play();
    return fuzzing;
  };
  const playing = played.get(run) ?? play();
  played.set(run, playing);
  const fuzzing = await playing;
  bench.borrowedLogs.push(fuzzing.samples.get(area) ?? []);
  return fuzzing;
}
