// The cases of `load` for any line protocol that has a model.

import { admitMany, admitWithin, FREEING_MS } from '../../../load/admission.js';
import { ignoreAvoided } from '../../../protocol/journal.js';
import { seededRandom } from '../../../protocol/random.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { checkedModel } from '../../kit/checked-model.js';
import type { LineProtocol } from '../../kit/line-protocol.js';
import type { Model } from '../../kit/model.js';
import {
  blocked,
  type Case,
  Concluded,
  type Conclusion,
  fail,
  failConclusively,
  inconclusive,
  SURVIVAL_CLAUSE,
} from '../case.js';
import { keptIn, type LoadPlan, LoadSession, loadRun } from '../load-run.js';
import { type PlainBench, type PlainGame, type Run, runPlainSuite } from '../plain-suite.js';
import type { RunSetup } from '../run.js';
import type { Load } from '../suite.js';
import {
  admit,
  type BotClient,
  type BotSetup,
  closeAll,
  type Fault,
  ModelBot,
  type ModelledProtocol,
  type Stop,
} from './bot.js';

const BRIEF_MS = 100;
const SURVIVAL_CASE = `${SURVIVAL_CLAUSE}/under-load`;

const texts = defineTexts('modelLoad', {
  needsModel: {
    en: 'load needs a model, to know what to send and what must come back, and this suite has none. Give it a "model".',
    es: 'load necesita un modelo para saber qué enviar y qué debe llegar, y esta batería no lo tiene. Dale un "model".',
  },
  play: { en: 'The model’s moves', es: 'Jugadas del modelo' },
  survives: {
    en: 'The server goes on serving while all the bots play',
    es: 'El servidor sigue atendiendo mientras juegan todos los bots',
  },
  keeps: {
    en: 'With all the bots playing, every reply keeps to {clause}',
    es: 'Con todos los bots jugando, cada respuesta cumple {clause}',
  },
  answered: {
    en: 'Bots: {bots}. Moves answered: {moves}.',
    es: 'Bots: {bots}. Jugadas respondidas: {moves}.',
  },
  checked: { en: 'Replies checked: {count}.', es: 'Respuestas comprobadas: {count}.' },
  tooFew: {
    en: 'A game needs {players} connected and logged in, and {served} got in.',
    es: 'Una partida necesita a {players} con la sesión iniciada, y entraron {served}.',
  },
  noMoves: {
    en: 'The model rules on none of the moves that it starts with.',
    es: 'El modelo no se pronuncia sobre ninguna de las jugadas con las que empieza.',
  },
  rejected: {
    en: 'A bot that had left could not get in again.',
    es: 'Un bot que se había ido no pudo volver a entrar.',
  },
  late: {
    en: 'Answers that took longer than the time-out, or never came: {count}.',
    es: 'Respuestas que tardaron más que el tiempo de espera, o no llegaron: {count}.',
  },
  died: { en: 'The server was lost under load.', es: 'El servidor se perdió bajo carga.' },
  neverRuled: {
    en: 'The model ruled on no move under this clause.',
    es: 'El modelo no se pronunció sobre ninguna jugada de esta cláusula.',
  },
  unplayed: { en: 'The bots could not play.', es: 'Los bots no pudieron jugar.' },
});

export interface ModelLoadSetup<State>
  extends LineProtocol,
    Pick<PlainGame<PlainBench>, 'rubric' | 'health'> {
  readonly model: Model<State> | undefined;
  /** Rejects, with the socket's error, if the server cannot be reached. */
  meet(run: Run): Promise<readonly Message[]>;
}

interface Bench extends PlainBench {
  readonly run: Run;
  readonly careful: boolean;
  readonly log: WireEvent[];
  outcome?: Conclusion;
}

interface Played extends Pick<BotSetup<unknown>, 'checked' | 'faults'> {
  readonly served: number;
  /** The bytes of the first client that did not get in. */
  readonly rejection: readonly WireEvent[] | undefined;
  readonly stops: readonly Stop[];
  /** The last bytes of the first client. */
  readonly events: readonly WireEvent[];
}

function skip(message: Message): never {
  throw new Concluded({ verdict: 'skipped', message, evidence: [] });
}

/** The bots keep no journal, which would grow with every move. If the server is dead, this is what it last left unanswered. */
function noteUnanswered({ journal }: Run, stops: readonly Stop[]): void {
  const [fault] = stops.flatMap((stop) =>
    stop.kind === 'faulty' && !stop.fault.isAnswered ? stop.fault : [],
  );
  const position = fault?.events.findLastIndex(({ direction }) => direction === 'sent') ?? -1;
  const client = fault?.events[position]?.client;
  if (!fault || client === undefined) return;
  const { command: text, events: log } = fault;
  try {
    journal.noteAct({ kind: 'sent', text, shape: text, situation: 'load@', client, log, position });
  } catch (error) {
    ignoreAvoided(error);
  }
}

/** The bots play once for all the cases, and once more, with longer waits, if a failure has to be confirmed. */
class ModelLoad<State> {
  readonly session: LoadSession<'play'>;
  private readonly played = new Map<boolean, Promise<Played>>();

  constructor(
    private readonly protocol: ModelledProtocol<State>,
    plan: LoadPlan,
  ) {
    this.session = new LoadSession(plan, { play: { share: 1, title: texts.play(), listsCommands: true } });
  }

  /** It is rough, so the runner looks at the server after it, and fails it for a death. */
  get survival(): Case<Bench> {
    return {
      id: SURVIVAL_CASE,
      expected: texts.survives(),
      stage: 'rough',
      isolation: 'server',
      run: async (bench) => {
        const played = await this.playOnce(bench);
        const { served, rejection, stops, faults, events } = played;
        const players = this.protocol.model.players ?? 1;
        noteUnanswered(bench.run, stops);
        keptIn(bench.log, events);
        if (served < players) inconclusive(texts.tooFew({ players, served }), keptIn(bench.log, rejection));
        if (faults.has(SURVIVAL_CLAUSE)) this.mustKeep(bench, played, SURVIVAL_CLAUSE);
        if (stops.some(({ kind }) => kind === 'no-moves')) inconclusive(texts.noMoves());
        const { clients = 0, moves = 0, timeouts = 0 } = this.session.measured('play') ?? {};
        const rejected = stops.find((stop) => stop.kind === 'rejected');
        const warning = rejected ? texts.rejected() : timeouts > 0 && texts.late({ count: timeouts });
        bench.outcome = warning
          ? { verdict: 'warn', message: warning, evidence: [keptIn(bench.log, rejected?.events)] }
          : { verdict: 'pass', message: texts.answered({ bots: clients, moves }), evidence: [] };
      },
    };
  }

  /** It is skipped in a run in which the model never rules on its clause. */
  caseOf(clause: string): Case<Bench> {
    return {
      id: `${clause}/under-load`,
      expected: texts.keeps({ clause }),
      stage: 'final',
      isolation: 'server',
      looksBack: true,
      run: async (bench) => {
        const { selects = () => true, policy } = bench.run.setup;
        const played = await this.playOnce(bench).catch((error: unknown) => {
          // One case is enough to tell of the error.
          if (selects(SURVIVAL_CASE) && !policy.without.includes(SURVIVAL_CLAUSE)) skip(texts.unplayed());
          throw error;
        });
        this.mustKeep(bench, played, clause);
      },
    };
  }

  private mustKeep(bench: Bench, { checked, faults }: Played, clause: string): void {
    const [fault, count] = [faults.get(clause), checked.get(clause)];
    if (fault) {
      const evidence = keptIn(bench.log, fault.events);
      if (!fault.isAnswered && bench.run.incidents.length > 0) blocked([SURVIVAL_CLAUSE], texts.died());
      (fault.isCertain ? failConclusively : fail)(fault.message, evidence);
    }
    if (!count) skip(texts.neverRuled());
    bench.outcome = { verdict: 'pass', message: texts.checked({ count }), evidence: [] };
  }

  private playOnce({ run, careful }: Bench): Promise<Played> {
    const played = this.played.get(careful) ?? this.play(run, careful);
    this.played.set(careful, played);
    return played;
  }

  private async play({ target, setup: { timeoutMs, seed } }: Run, careful: boolean): Promise<Played> {
    const { session, protocol } = this;
    const [checked, faults] = [new Map<string, number>(), new Map<string, Fault>()];
    const briefMs = careful ? timeoutMs : Math.min(BRIEF_MS, timeoutMs);
    const setup = { ...protocol, target, timeoutMs, briefMs, logins: session.logins, checked, faults };
    const players = protocol.model.players ?? 1;
    const clients: BotClient[] = [];
    const bots: ModelBot<State>[] = [];
    try {
      const wanted = players * Math.max(1, Math.floor(session.plan.bots / players));
      const rejection = await admitMany(wanted, () => admitWithin(FREEING_MS, () => admit(setup, clients)));
      const [served, events] = [clients.length, clients[0]?.log ?? rejection ?? []];
      if (served < players) return { served, rejection, stops: [], events, checked, faults };

      session.ceiling = { served, reached: rejection !== undefined };
      while (clients.length >= players)
        bots.push(new ModelBot(setup, clients.splice(0, players), seededRandom(`${seed}:${bots.length}`)));
      await closeAll(clients);
      const stops = await session.play('play', bots, players * bots.length);
      return { served, rejection, stops, events, checked, faults };
    } finally {
      await Promise.all([closeAll(clients), ...bots.map((bot) => bot.leave())]);
    }
  }
}

/** Throws a `UserError` if there is no model. */
export function modelLoad<State>(
  { model, format, login, unasked, rubric, meet, health }: ModelLoadSetup<State>,
  plan: LoadPlan,
): Load<RunSetup> {
  if (!model) throw new UserError(texts.needsModel());
  const clauses = rubric.clauses.map(({ id }) => id);
  const load = new ModelLoad({ model: checkedModel(model, rubric), format, login, unasked }, plan);
  const others = clauses.filter((clause) => clause !== SURVIVAL_CLAUSE);
  const openBench = (run: Run, _caseId: string, careful: boolean): Bench => ({
    run,
    careful,
    log: [],
    leave: async () => {},
  });
  return loadRun({
    session: load.session,
    groundwork: [],
    scenarios: [load.survival, ...others.map((clause) => load.caseOf(clause))],
    run: (cases, setup) => runPlainSuite({ rubric, cases, meet, health, openBench }, setup),
  });
}
