import { Avoided } from '../../../../protocol/journal.js';
import { type Health, healthOf } from '../../../../protocol/ruleta/client/health.js';
import { Party } from '../../../../protocol/ruleta/client/party.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { WireEvent } from '../../../../protocol/transcript.js';
import { defineTexts } from '../../../../text/messages.js';
import { Bench, type Run } from '../bench.js';
import type { ClauseId } from '../clauses.js';
import { Lacking } from '../lacks.js';
import { type Breach, Stop } from './breach.js';
import type { Lore } from './lore.js';
import { catchUp, type Plan } from './play.js';
import { type Move, Session, type Terms } from './session.js';

/** The case that a death under fuzzing is put down to. */
export const SURVIVAL_CASE = 'server.survives/fuzzed';

const texts = defineTexts('ruleta.fuzz.death', {
  died: { en: 'The server died.', es: 'El servidor se cayó.' },
  hung: { en: 'The server stopped serving everyone.', es: 'El servidor dejó de atender a todos.' },
  afterwards: {
    en: '{message} It was after the last step, or as the clients then ended their games and left.',
    es: '{message} Fue tras el último paso, o cuando después los clientes terminaron sus partidas y salieron.',
  },
});

/** One playing of one script. */
export interface Trial {
  readonly moves: readonly Move[];
  readonly breach: Breach | undefined;
  /** The plan was played to its end. */
  readonly whole: boolean;
  readonly checks: ReadonlyMap<ClauseId, number>;
  readonly log: readonly WireEvent[];
  /** The part of the log before the clients were sent home. */
  readonly played: readonly WireEvent[];
  /** Something happened that a dead or hung server would explain. */
  readonly alarming: boolean;
}

/** Plays scripts, each with clients and accounts of its own, and looks after the server between them. */
export class Lab {
  private readonly open = new Set<Bench>();
  private previous: Trial | undefined;

  constructor(
    readonly run: Run,
    readonly lore: Lore,
    /** Starts a launched server afresh. False for any other. */
    readonly restart: () => Promise<boolean>,
  ) {
    run.signal.addEventListener('abort', () => {
      for (const client of [...this.open].flatMap(({ clients }) => clients)) client.flee();
    });
  }

  get closed(): boolean {
    return this.run.signal.aborted || !!this.run.monitor.fatal;
  }

  /** Plays a plan, and does not look at the server afterwards. */
  async play(plan: Plan, terms: Terms, careful = false): Promise<Trial> {
    const { journal } = this.run.remote;
    const losses = journal.losses;
    const bench = new Bench(this.run, careful);
    const session = new Session(bench, this.lore, terms);
    this.open.add(bench);
    const stop = await stopOf(plan(session).then(() => catchUp(session)));
    const played = [...bench.log];
    await stopOf(session.leave());
    // A server may keep a player who left its queue, and seat that ghost in the next script.
    if (session.leftTheQueue && !this.closed)
      await stopOf(bench.seating.table().finally(() => bench.leave()));
    this.open.delete(bench);
    const silent = played.some(({ direction }) => direction === 'silence');
    return {
      moves: session.moves,
      breach: stop instanceof Stop && !session.adrift ? stop.breach : undefined,
      whole: !stop,
      checks: session.checks,
      log: bench.log,
      played,
      alarming: silent || stop instanceof Setback || journal.losses > losses,
    };
  }

  /** Plays a plan. A death goes on record, and becomes the trial's breach. */
  async explore(plan: Plan, terms: Terms, careful = false): Promise<Trial> {
    const trial = await this.play(plan, terms, careful);
    // A server that never answered this script was killed by the one before.
    const suspect = trial.log.some(({ direction }) => direction === 'received')
      ? trial
      : (this.previous ?? trial);
    this.previous = trial;
    if (!trial.alarming || this.run.signal.aborted) return trial;
    const health = await this.checkUp();
    if (health === 'alive') return trial;
    // No one script uses up a server's places: the run as a whole answers for that.
    return health === 'full' ? { ...trial, breach: undefined } : withDeath(suspect, health);
  }

  /** As `explore`, for a script that is being shrunk. A launched server that dies is restarted without a word. */
  async retry(plan: Plan, terms: Terms, careful: boolean, death: Breach | undefined): Promise<Trial> {
    const trial = await this.play(plan, terms, careful);
    if (!(trial.alarming || death) || this.closed || (await this.isServing())) return trial;
    if (!(await this.restart())) await this.run.monitor.check(SURVIVAL_CASE);
    return withDeath(trial, death?.symptom === 'hung' ? 'hung' : 'died');
  }

  /**
   * After the first death, a launched server is restarted behind the monitor's back. It would ban an
   * input that kills twice, and shrinking has to send that input again.
   */
  private async checkUp(): Promise<Health> {
    const { monitor, remote } = this.run;
    if (monitor.incidents.length > 0) {
      const health = await healthOf(remote, false);
      if (health === 'alive' || (health !== 'full' && (await this.restart()))) return health;
    }
    if ((await monitor.check(SURVIVAL_CASE)) === 'alive') return 'alive';
    return monitor.incidents.at(-1)?.kind ?? 'died';
  }

  /** Unlike a full check-up, it stops waiting the whole time-out once the server has been seen to hang. */
  private async isServing(): Promise<boolean> {
    const party = new Party(this.run.remote);
    const client = await orSetback(party.guest());
    const served =
      !(client instanceof Setback) && (client.greeting?.taken || !(await client.probe()).missing);
    await party.leave();
    return served;
  }
}

function withDeath(trial: Trial, kind: 'died' | 'hung'): Trial {
  const { played, moves } = trial;
  const seen = played.slice(-1).some(({ direction }) => ['silence', 'closed', 'reset'].includes(direction));
  const what = moves.at(-1)?.odd?.describe(texts[kind]()) ?? texts[kind]();
  const message = seen ? what : texts.afterwards({ message: texts[kind]() });
  const last = played.findLastIndex(({ direction }) => ['sent', 'left', 'aborted'].includes(direction));
  const events = played.slice(Math.max(0, last)).filter(({ client }) => client === played[last]?.client);
  const evidence = [{ events }];
  return { ...trial, breach: { clause: 'server.survives', symptom: kind, message, evidence } };
}

async function stopOf(playing: Promise<unknown>): Promise<Error | undefined> {
  try {
    await playing;
    return undefined;
  } catch (error) {
    if (
      error instanceof Stop ||
      error instanceof Setback ||
      error instanceof Avoided ||
      error instanceof Lacking
    )
      return error;
    throw error;
  }
}
