import pLimit from 'p-limit';
import type { Bench, Run } from '../bench.js';
import { CLAUSES } from '../clauses.js';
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

export function isSound({ failed, policy }: Run, area: Area | 'messages'): boolean {
  const absent = area === 'solo' ? 'solo.start' : area === 'table' ? 'group.start' : '';
  if (policy.without.includes(absent)) return false;
  return !CLAUSES.some(({ id }) => failed.has(id) && RESTS_ON[area].some((pattern) => pattern.test(id)));
}

interface Scripts {
  readonly plans: Iterable<Plan>;
  readonly survivalOnly: boolean;
}

/** The short share of fuzzing in a graded run. */
class Share {
  readonly casebook: Casebook;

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
      const plain = sound ? sequencePlans(area).map((plan) => ({ plans: [plan], survivalOnly: false })) : [];
      const odd = sound || area !== 'table' ? messagePlans(area, messageLimit) : [];
      return [...plain, ...odd.map((plans) => ({ plans, survivalOnly }))];
    });

    if (run.remote.atOnce > 1) scripts = await this.overlap(scripts);
    for (const { plans, survivalOnly } of scripts) {
      const terms = this.termsFor(survivalOnly);
      for (const plan of plans) {
        // A second death would cost nothing more.
        if (this.lab.closed || this.casebook.findings.some(({ breach }) => isDeath(breach))) return;
        const trial = await this.lab.explore(plan, terms);
        this.casebook.count(trial);
        if (trial.breach && (isDeath(trial.breach) || !survivalOnly))
          await this.casebook.pursue(trial, performance.now() + SHRINKING_MS, terms);
      }
    }
  }

  /** It pays only on a slow server. Returns what went wrong in company, to be played again alone. */
  private async overlap(scripts: readonly Scripts[]): Promise<Scripts[]> {
    const { lab, casebook } = this;
    const played: { trial: Trial; survivalOnly: boolean }[] = [];
    await pLimit(lab.run.remote.atOnce).map(scripts, async ({ plans, survivalOnly }) => {
      for (const plan of plans) {
        const trial = await lab.play(plan, this.termsFor(survivalOnly));
        casebook.count(trial);
        played.push({ trial, survivalOnly });
      }
    });
    const died = !lab.closed && (await lab.run.lifeline.check(SURVIVAL_CASE)) !== 'alive';
    return played
      .filter(({ trial }) => trial.breach || (died && trial.alarming))
      .map(({ trial, survivalOnly }) => ({ plans: [following(trial.moves)], survivalOnly }));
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

const shares = new WeakMap<Run, Promise<Casebook>>();

export function wasPlayed(run: Run): boolean {
  return shares.has(run);
}

/** Plays the share once in a run. It confirms its own findings, and sees to the server's deaths. */
export function shareOf(bench: Bench): Promise<Casebook> {
  const { run } = bench;
  const playing = async (): Promise<Casebook> => {
    const share = new Share(new Lab(run, await Lore.gather(bench), () => run.lifeline.refresh()));
    await share.play();
    return share.casebook;
  };
  const share = shares.get(run) ?? playing();
  shares.set(run, share);
  return share;
}
