import { type FuzzOrders, Schedule, SHRINKING_MS } from '../../../engine/fuzz/budget.js';
import { drawsFrom } from '../../../engine/fuzz/random.js';
import { ACTS, CLIENTS, type Step } from '../../../engine/fuzz/script.js';
import { shrink } from '../../../engine/fuzz/shrink.js';
import type { ClauseId } from '../rubric.js';
import { type Breach, HANGING_UP, type Lab, type Played, type Trial } from './lab.js';
import { isReframed, plainer } from './oddities.js';
import { type Intent, ODD_LINES, SEQUENCES, stepFor } from './sequences.js';
import type { Stage } from './stage.js';

/** More would be the same fault again, under another command. */
const MOST_FINDINGS_A_CLAUSE = 3;
/** The server's own shuffle may keep a fault from showing. */
const TRIES_FOR_LUCK = 5;
const OF_EVERY_REPLY: readonly ClauseId[] = ['reply.form', 'reply.single', 'reply.order', 'server.survives'];

export interface Finding extends Breach {
  readonly shrunk: boolean;
}

export function keyOf({ clause, symptom }: Breach): string {
  return `${clause}/fuzz-${symptom.toLowerCase()}`;
}

/** What a step that should be refused tries. Where that ends every script, it is tried no more. */
function hazardOf({ text, rulings: [ruling] }: Pick<Played, 'text' | 'rulings'>): string {
  if (isReframed(text)) return 'reframed';
  return ruling?.forbiddenBy ? `${ruling.verb} ${ruling.forbiddenBy}` : text;
}

/** A fault that needs its line split, joined or spaced is one of framing, whatever the command. */
function charged(breach: Breach): Breach {
  const isOfFraming = breach.clause !== 'server.survives' && isReframed(breach.steps.at(-1)?.text ?? '?');
  return isOfFraming ? { ...breach, clause: 'line.framing' } : breach;
}

export class Campaign {
  readonly findings: Finding[] = [];
  readonly unrepeated = new Set<string>();
  /** By state and command. */
  readonly reached = new Map<string, number>();
  readonly checks = new Map<ClauseId, number>();
  messages = 0;
  sequences = 0;
  wholeReplays = 0;
  private readonly known = new Set<string>();
  private readonly hazards = new Set<string>();
  private shrinkingMs = SHRINKING_MS.most;

  constructor(
    private readonly lab: Lab,
    private readonly orders: FuzzOrders,
  ) {}

  async run(): Promise<void> {
    const { budget } = this.orders;
    const schedule = new Schedule(budget);
    const draw = drawsFrom(this.lab.setup.seed);
    this.shrinkingMs = schedule.shrinkingMs;
    for (let turn = 0; turn < budget.mostRuns && !this.lab.isClosed && !schedule.isUp(turn); turn++) {
      const sequence = SEQUENCES[turn % SEQUENCES.length];
      if (sequence && (await this.explore(draw(sequence))) > 1) this.sequences++;
      if (!this.lab.isClosed) await this.explore(draw(ODD_LINES));
      this.report(schedule.shareDone(turn, budget.mostRuns));
    }
  }

  async replay(scripts: readonly (readonly Step[])[]): Promise<void> {
    for (const [at, steps] of scripts.entries()) {
      const { tries } = this;
      let trial = await this.lab.try(() => steps);
      for (let again = 1; again < tries && trial.breaches.length === 0; again++)
        trial = await this.lab.try(() => steps);
      this.count(trial);
      this.sequences++;
      if (trial.steps.length === steps.length) this.wholeReplays++;
      for (const breach of trial.breaches.map(charged))
        if (!this.findings.some((each) => keyOf(each) === keyOf(breach))) this.add(breach, true);
      this.report((at + 1) / scripts.length);
      if (this.lab.isClosed) return;
    }
  }

  private get tries(): number {
    return this.lab.game.name === 'memory' ? TRIES_FOR_LUCK : 1;
  }

  /** Gives the number of steps that were played. */
  private async explore(intents: readonly Intent[]): Promise<number> {
    const trial = await this.lab.try((stage) => this.direct(stage, intents));
    this.count(trial);
    for (const breach of trial.breaches) await this.pursue(breach);
    return trial.steps.length;
  }

  private *direct(stage: Stage, intents: readonly Intent[]): Generator<Step> {
    for (const intent of intents) {
      const step = stepFor(stage, intent);
      const rulings = stage.read(step).map(({ ruling }) => ruling);
      if (this.hazards.has(hazardOf({ ...step, rulings }))) continue;
      if (intent.oddity) this.messages++;
      yield step;
    }
  }

  private async pursue(breach: Breach): Promise<void> {
    const { lab } = this;
    const key = keyOf(breach);
    const isDeath = breach.clause === 'server.survives';
    const isSpent = ({ clause }: Breach): boolean =>
      this.findings.filter((each) => each.clause === clause).length >= MOST_FINDINGS_A_CLAUSE;
    if (isDeath && lab.monitor.fatal) {
      this.add(breach, false);
      return;
    }
    if ((this.known.has(key) && !isDeath) || isSpent(breach)) {
      if (charged(breach) === breach) this.shun(breach);
      return;
    }

    let best: Breach | undefined;
    const reproduce = async (steps: readonly Step[]): Promise<readonly Step[] | undefined> => {
      const again = (await lab.try(() => steps)).breaches.find((each) => keyOf(each) === key);
      best = again ?? best;
      return again?.steps.map(({ who, text }) => ({ who, text }));
    };
    const insist = async (
      script: readonly Step[],
      tries = TRIES_FOR_LUCK,
    ): Promise<readonly Step[] | undefined> =>
      tries === 0 || lab.isClosed ? undefined : ((await reproduce(script)) ?? insist(script, tries - 1));
    const steps = await insist(breach.steps);
    if (!steps || !best) {
      if (isDeath) this.add(breach, false);
      else this.unrepeated.add(key);
      return;
    }
    const deadline = performance.now() + this.shrinkingMs;
    const shortest = await shrink(steps, {
      reproduce: (script) => insist(script, this.tries),
      plainer,
      isOver: () => lab.isClosed || performance.now() > deadline,
    });
    await insist(relettered(shortest));
    const found = charged(best);
    this.shun(found);
    // The command itself may yet have a fault with this symptom.
    if (found === best) this.known.add(key);
    const isRepeat = this.findings.some((each) => each.clause === found.clause && sameEnding(each, found));
    if (!isSpent(found) && !isRepeat) this.add(found, true);
  }

  private shun({ harm, steps, clause }: Breach): void {
    const last = steps.at(-1);
    const isRefusal = last?.rulings[0]?.forbiddenBy !== undefined;
    const endsScripts = harm === 'fatal' && (isRefusal || clause === 'server.survives');
    if (last && (endsScripts || clause === 'line.framing')) this.hazards.add(hazardOf(last));
  }

  private add(breach: Breach, shrunk: boolean): void {
    if (this.lab.setup.policy.without.includes(breach.clause)) return;
    this.findings.push({ ...breach, shrunk });
    this.unrepeated.delete(keyOf(breach));
    this.orders.onFinding(keyOf(breach), breach.message);
  }

  private count({ steps }: Trial): void {
    const tally = <Key>(counts: Map<Key, number>, key: Key): void =>
      void counts.set(key, (counts.get(key) ?? 0) + 1);
    for (const { state, text, rulings } of steps) {
      if (text === ACTS.close || text === ACTS.reset) tally(this.reached, `${state} ${HANGING_UP}`);
      if (isReframed(text)) tally(this.checks, 'line.framing');
      for (const { verb, clause, forbiddenBy } of rulings) {
        tally(this.reached, `${state} ${verb}`);
        const own: ClauseId[] = forbiddenBy ? [forbiddenBy, 'reply.code', 'reply.refusal'] : [clause];
        for (const each of [...own, ...OF_EVERY_REPLY]) tally(this.checks, each);
      }
    }
  }

  private report(done: number): void {
    const { messages, sequences, findings } = this;
    this.orders.onProgress({ messages, sequences, findings: findings.length }, done);
  }
}

/** Letters the clients in the order in which they connect, as a transcript does. */
function relettered(steps: readonly Step[]): Step[] {
  const order = [...new Set([...steps.map(({ who }) => who), ...CLIENTS])];
  const letter = (who: string): string => CLIENTS[order.indexOf(who)] ?? who;
  return steps.map(({ who, text }) => ({
    who: letter(who),
    text: text.replace(/(?<=\{(?:name|table))[A-Z](?=\})/g, letter),
  }));
}

function sameEnding(one: Breach, other: Breach): boolean {
  const ending = ({ steps }: Breach): string | undefined => steps.at(-1)?.text.replace(/[A-Z]\}/g, '}');
  return one.symptom === other.symptom && ending(one) === ending(other);
}
