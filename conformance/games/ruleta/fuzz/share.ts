import pLimit from 'p-limit';
import { isSlowAtTable } from '../../../../protocol/ruleta/client/profile.js';
import type { Bench, Run } from '../bench.js';
import { CLAUSES, type ClauseId } from '../clauses.js';
import { statesOf } from './campaign.js';
import { Casebook } from './casebook.js';
import { isDeath } from './investigation.js';
import { Lab, SURVIVAL_CASE, type Trial } from './lab.js';
import { Lore } from './lore.js';
import { following, type Plan } from './play.js';
import type { Terms } from './session.js';
import { type Area, messagePlans, sequencePlans } from './share-plans.js';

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

interface Scripts {
  readonly plans: Iterable<Plan>;
  readonly survivalOnly: boolean;
  readonly area: Area | 'messages';
}

/** The short share of fuzzing in a graded run. */
class Share {
  readonly casebook: Casebook;
  /** One script of each area that was played, as evidence of what held. */
  readonly samples = new Map<Area | 'messages', Trial['log']>();

  constructor(private readonly lab: Lab) {
    this.casebook = new Casebook(lab);
  }

  async play(): Promise<void> {
    const { run, lore } = this.lab;
    const { messageLimit } = run.policy.figures;
    const states = statesOf(lore.phrasebook);
    const areas = (['table', 'solo', 'accounts'] as const).filter(
      (area) => area === 'accounts' || states.includes(area === 'solo' ? 'solo' : 'on-turn'),
    );
    let scripts: Scripts[] = areas.flatMap((area) => {
      const sound = isSound(run, area);
      // Whatever else is wrong with a server, it must outlive long messages, if it can be got to them.
      const survivalOnly = !sound || !isSound(run, 'messages');
      const plain = sound
        ? sequencePlans(area).map((plan) => ({ plans: [plan], survivalOnly: false, area }))
        : [];
      const odd = sound || area !== 'table' ? messagePlans(area, messageLimit) : [];
      return [...plain, ...odd.map((plans) => ({ plans, survivalOnly, area: 'messages' as const }))];
    });

    if (run.lanes() > 1) scripts = await this.overlap(scripts);
    for (const { plans, survivalOnly, area } of scripts) {
      const terms = this.termsFor(survivalOnly);
      for (const plan of plans) {
        // A second death would cost nothing more.
        if (this.lab.closed || this.casebook.findings.some(({ breach }) => isDeath(breach))) return;
        const trial = await this.lab.explore(plan, terms);
        this.count(trial, area);
        if (trial.breach && (isDeath(trial.breach) || !survivalOnly))
          await this.casebook.pursue(trial, performance.now() + SHRINKING_MS, terms);
      }
    }
  }

  private count(trial: Trial, area: Scripts['area']): void {
    this.casebook.count(trial);
    if (!this.samples.has(area) && trial.log.length > 0) this.samples.set(area, trial.log);
  }

  /** Returns what went wrong in company, to be played again alone. */
  private async overlap(scripts: readonly Scripts[]): Promise<Scripts[]> {
    const { lab } = this;
    const played: { trial: Trial; survivalOnly: boolean; area: Scripts['area'] }[] = [];
    await pLimit(lab.run.lanes()).map(scripts, async ({ plans, survivalOnly, area }) => {
      for (const plan of plans) {
        const trial = await lab.play(plan, this.termsFor(survivalOnly));
        this.count(trial, area);
        played.push({ trial, survivalOnly, area });
      }
    });
    const died = !lab.closed && (await lab.run.monitor.check(SURVIVAL_CASE)) !== 'alive';
    return played
      .filter(({ trial }) => trial.breach || (died && trial.alarming))
      .map(({ trial, ...rest }) => ({ plans: [following(trial.moves)], ...rest }));
  }

  /** Readings of open points, and mere warnings, have their ordinary cases. */
  private termsFor(survivalOnly: boolean): Terms {
    return {
      survivalOnly,
      overlooks: (breach) => !!(breach.reading ?? breach.verdict) || this.casebook.overlooks(breach),
      avoids: (move) => move.odd?.isOneMessage === false || this.casebook.avoids(move),
    };
  }
}

const shares = new WeakMap<Run, Promise<Share>>();

export function wasPlayed(run: Run): boolean {
  return shares.has(run);
}

/** Plays the share once in a run. It confirms its own findings, and sees to the server's deaths. */
export async function shareOf(bench: Bench, area: Area | 'messages'): Promise<Casebook> {
  const { run } = bench;
  const playing = async (): Promise<Share> => {
    const share = new Share(new Lab(run, await Lore.gather(bench), () => run.monitor.refresh()));
    await share.play();
    return share;
  };
  const share = shares.get(run) ?? playing();
  shares.set(run, share);
  const { casebook, samples } = await share;
  bench.borrowedLogs.push(samples.get(area) ?? []);
  return casebook;
}
