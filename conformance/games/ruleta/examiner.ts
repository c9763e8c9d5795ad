import pLimit from 'p-limit';
import { Answer } from '../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../protocol/ruleta/client/client.js';
import { keywordOf } from '../../../protocol/ruleta/client/dialect.js';
import { healthOf } from '../../../protocol/ruleta/client/health.js';
import type { Remote } from '../../../protocol/ruleta/client/remote.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import { OutOfLetters } from '../../../protocol/ruleta/client/table.js';
import type { Part } from '../../../protocol/ruleta/discovery/discover.js';
import {
  type Attempt,
  type Company,
  Concluded,
  type Conclusion,
  chargedWith,
  clauseOf,
  concluded,
  type Examiner,
  type Incident,
  NotApplicable,
  type Performance,
  Postponed,
  Scenes,
  type ServerMonitor,
  STAGES,
  type Stage,
  SURVIVAL_CLAUSE,
} from '../../kit/engine.js';
import { Avoided, kindOf, type WireEvent } from '../../kit/wire.js';
import { Bench, type RuletaCase, type RuletaScene, type Run } from './bench.js';
import { groupKeepTurn } from './cases/group.keep-turn.js';
import { groupPassTurn } from './cases/group.pass-turn.js';
import type { ClauseId } from './clauses.js';
import { findings, setbacks } from './findings.js';
import { barredBy, barrierOf, Lacking, lackedBy, witnessed } from './lacks.js';
import { keepsGamesApart } from './shared/side-by-side.js';
import { OWNERS, SUBJECTS, type Subject } from './subjects.js';

/** The first stage that needs each part of discovery. */
const NEEDED_FROM: readonly (readonly [Part, Stage])[] = [
  ['solo', 'alone'],
  ['table', 'prelude'],
  ['guests', 'odd'],
];
export const WHOLE_RUN_CASE = 'server.survives/whole-run';

/** These kill servers that have been faultless, and such a death must come late and be put down to its own case. */
const DEADLY_STAGES: readonly Stage[] = ['junk', 'strange', 'rough'];
const SLOW_EXCHANGE_MS = 12;
/** Clients that each wait this long for a server with one thread would run out of patience together. */
const STALLING_ANSWER_MS = 700;
const MOST_LANES = 13;
/** The share of the ceiling that is lent out a table to a lane. Many servers' real one is lower, until it has been seen. */
const SHARE_OF_PLACES = { presumed: 0.5, seen: 0.8 };
/** Some of their cases hold several tables. */
const CROWDED_STAGES: readonly Stage[] = ['races', 'sharing', 'rough', 'fuzz'];
/** A backlog of 1 holds this many. */
const CONNECTING_AT_ONCE = 2;

const QUITS_WAITING = 'quit.anytime/waiting';
const TURN_BY_CONSONANTS = [...groupKeepTurn, ...groupPassTurn].filter(({ id }) => !id.endsWith('/vowel'));

/** Runs ruleta's cases against one server. */
export class RuletaExaminer implements Examiner<Bench> {
  readonly monitor: ServerMonitor;
  private readonly run: Run;
  private readonly failed: Set<string>;
  private readonly passed: Set<string>;
  private readonly benches = new Set<Bench>();
  private readonly copies: RuletaExaminer[] = [];
  private company: Company = 'alone';
  private restartsSeen: number;
  /** Undefined until it has been tried. */
  private bearsCompany: boolean | undefined;

  constructor(
    shared: Omit<Run, 'scenes' | 'failed' | 'openClients' | 'lanes' | 'connecting'>,
    private readonly onDiscovery: () => void,
    private readonly original?: RuletaExaminer,
  ) {
    this.failed = original?.failed ?? new Set();
    this.passed = original?.passed ?? new Set();
    const scenes = new Scenes<Bench>(
      (scene, careful) =>
        this.play(
          new Bench(this.run, careful ? 'careful' : this.company === 'company' ? 'company' : 'alone'),
          scene,
        ),
      () => this.company === 'company',
      original?.run.scenes,
    );
    const openClients = (): Client[] => this.clients.filter(({ open }) => open);
    this.run = {
      ...shared,
      scenes,
      failed: this.failed,
      openClients,
      lanes: () => this.lanes(),
      connecting: pLimit(CONNECTING_AT_ONCE),
    };
    this.monitor = shared.monitor;
    this.restartsSeen = shared.monitor.restarts;
  }

  /** For a copy of the server. */
  copyWith(remote: Remote, monitor: ServerMonitor): RuletaExaminer {
    const copy = new RuletaExaminer({ ...this.run, remote, monitor }, this.onDiscovery, this);
    this.copies.push(copy);
    return copy;
  }

  preparationFor(stage: Stage): (() => Promise<void>) | undefined {
    const { discovery } = this.run;
    const [part] = NEEDED_FROM.findLast(([, from]) => STAGES.indexOf(from) <= STAGES.indexOf(stage)) ?? [];
    return part && !this.monitor.fatal && !discovery.hasDone(part)
      ? () => discovery.upTo(part).then(this.onDiscovery)
      : undefined;
  }

  async attempt(testCase: RuletaCase, company: Company): Promise<Attempt> {
    if (this.original) this.run.remote.profile = this.run.discovery.profile;
    const known = this.fromProfile(testCase);
    if (known) return known;

    const { journal } = this.run.remote;
    this.noteRestarts();
    this.company = company;
    const start = performance.now();
    const losses = journal.losses;
    const isUnwell = (log: readonly WireEvent[]): boolean =>
      journal.losses > losses || endsInSilence(log.filter(({ at }) => at >= start));
    const bench = new Bench(this.run, company, true);
    if (!mayPassTheCeiling(testCase)) bench.mostClients = bench.figures.ceiling;
    let unharmed = false;
    const { outcome, log, doubts } = await this.play(bench, async () => {
      await testCase.run(bench);
      unharmed = !isUnwell(bench.transcript);
    });

    const reason: unknown = outcome.status === 'rejected' ? outcome.reason : undefined;
    if (reason instanceof Postponed) throw reason;
    const found = reason ? this.conclusionOf(reason, testCase) : passOf(bench, log);
    if (reason && found && (await this.lacksAnAccount(reason, found))) {
      const message = findings.noRoomForAccounts();
      // A restart may empty its list.
      const stumbled = this.monitor.canRestart;
      return { ...concluded({ verdict: 'inconclusive', message, evidence: found.evidence }), log, stumbled };
    }
    const isFailure = found?.verdict === 'fail';
    const stumbled = reason instanceof Setback && reason.step !== 'account';
    const stopsHere = stumbled && (reason.cause !== undefined || log.some(({ at }) => at >= start));
    // Parked clients may hold the last places of a small server.
    if (stopsHere && company !== 'company' && reason.step !== 'turn') await this.run.remote.unpark();
    const killer = reason instanceof Avoided ? this.deathBy(reason) : undefined;
    return {
      remedy: reason instanceof NotApplicable ? reason.remedy : undefined,
      conclusion: isFailure
        ? {
            ...found,
            conclusive: !!found.conclusive && !bench.watchedInCompany,
            causes: this.amongMoves([...doubts, ...this.doubtsAbout(found, testCase)], log),
            lostWith: subjectOf(testCase).blockedBy ?? [],
          }
        : found,
      readings: bench.readings,
      log: [...log, ...(killer?.log ?? [])],
      alarming: stopsHere || isUnwell(log),
      unharmed,
      stumbled,
      durationMs: performance.now() - start,
    };
  }

  clauseFor({ kind }: Incident): ClauseId {
    return kind === 'full' ? 'capacity.release' : SURVIVAL_CLAUSE;
  }

  killedBy(testCase: RuletaCase, death: Incident): Conclusion {
    const { message, evidence, situation, kind } = death;
    if (kind === 'full' || !subjectOf(testCase).inputs?.includes(kindOf(situation)))
      return { verdict: 'inconclusive', message: findings.killsOnTheWay({ death: message }), evidence };
    const charged = chargedWith(death, this.monitor.incidents) ?? WHOLE_RUN_CASE;
    return { verdict: 'blocked', causes: [charged], message, evidence };
  }

  /** Company can kill an unsound server, so one that cannot be restarted gets it only if it is slow, or faultless so far. */
  lanes(stage?: Stage): number {
    const { remote, discovery } = this.run;
    const { pace, figures, dialect, habits } = remote;
    const isDeadly = !!stage && DEADLY_STAGES.includes(stage);
    const isSound = discovery.hasDone('table') && this.failed.size === 0 && !isDeadly;
    const isWorthARisk = pace.meanExchangeMs > SLOW_EXCHANGE_MS || isSound;
    const isWorthIt = this.monitor.comesBack || (isWorthARisk && this.bearsCompany !== false);
    const isShared = habits.entry === 'regardless' || habits.entry === 'none';
    const hasRoom = remote.can('company') && dialect.commands.register !== null && !isShared;
    if (!isWorthIt || !hasRoom || pace.slowestMs > STALLING_ANSWER_MS) return 1;
    const isRoomy =
      this.passed.has('capacity.fifty/one-by-one') && !!stage && !CROWDED_STAGES.includes(stage);
    const places = figures.ceiling * SHARE_OF_PLACES[isRoomy ? 'seen' : 'presumed'];
    return Math.max(1, Math.min(MOST_LANES, Math.floor(places / habits.tableSize)));
  }

  async tryCompany(): Promise<void> {
    const { remote, discovery } = this.run;
    const hasGames = discovery.hasDone('solo') && remote.can('solo.consonant');
    if (this.bearsCompany !== undefined || this.monitor.comesBack || !hasGames) return;
    const { outcome, alarming } = await this.play(new Bench(this.run, 'alone'), keepsGamesApart);
    this.bearsCompany = outcome.status === 'fulfilled' && outcome.value;
    if (alarming) await this.monitor.check(null, false);
  }

  noteAlive(): void {
    this.noteRestarts();
    this.run.scenes.vouch();
  }

  noteSettled({ id }: RuletaCase, { conclusion }: Attempt): void {
    if (conclusion?.verdict === 'fail') this.failed.add(id).add(clauseOf(id));
    if (conclusion?.verdict === 'pass') this.passed.add(id);
  }

  /** After Ctrl-C: says goodbye on every open connection, without waiting for answers. */
  abandon(): void {
    for (const client of this.clients) client.flee();
    for (const copy of this.copies) copy.abandon();
  }

  private noteRestarts(): void {
    if (this.monitor.restarts > this.restartsSeen) this.run.scenes.forgetRecent();
    this.restartsSeen = this.monitor.restarts;
  }

  private get clients(): Client[] {
    return [...this.benches].flatMap((bench) => bench.clients);
  }

  /** The statement asks for no number of accounts, so a server that is full of ours has done no wrong. */
  private async lacksAnAccount(reason: unknown, { evidence }: Conclusion): Promise<boolean> {
    const { remote } = this.run;
    const { register } = remote.dialect.commands;
    if (register === null || !remote.can('enter')) return false;
    const wasRefused = evidence.some(
      (each) =>
        each instanceof Answer && each.stance === 'refused' && each.sent.startsWith(keywordOf(register)),
    );
    if (wasRefused && !remote.accounts.isFull && this.company !== 'company') await healthOf(remote, true);
    return (
      remote.notebook.limitsAccounts &&
      (wasRefused || (reason instanceof Setback && reason.step === 'account'))
    );
  }

  /** What needs no attempt, since discovery has shown it. */
  private fromProfile(testCase: RuletaCase): Attempt | undefined {
    const { discovery, remote } = this.run;
    const barred = barredBy(discovery, testCase.id, this.monitor.fatal ? [] : barrierOf(discovery));
    if (barred) return { ...concluded(barred), log: barred.evidence.length > 0 ? discovery.log : [] };
    const { lacks } = remote.profile;
    for (const lack of Object.values(lacks)) {
      const failure = witnessed(testCase.id, lack);
      if (failure) return { ...concluded(failure), log: lack.log };
    }
    const lack = subjectOf(testCase)
      .requires?.map((ability) => lacks[ability])
      .find((each) => each);
    return lack && concluded(lackedBy(lack, true, WHOLE_RUN_CASE));
  }

  /** The faults that any case can run into, which show in its evidence. */
  private doubtsAbout({ evidence }: Conclusion, { id }: RuletaCase): string[] {
    const { erraticTurns, outOfTurn, outOfTurnHeadline, playedHeadlines, silentOnMiss } =
      this.run.remote.habits;
    const answers = evidence.filter((each) => each instanceof Answer);
    // A move is due an answer whoever has the turn.
    const isIgnored = outOfTurn === 'ignored' && answers.length === 1 && answers[0]?.missing === 'silent';
    const judgesTheTurn = clauseOf(id) === 'group.turn';
    const missed =
      judgesTheTurn && isIgnored ? [] : answers.flatMap(({ missedItsTurn }) => missedItsTurn ?? []);
    const [first, second] = answers;
    const isSameSender = first?.events[0]?.client === second?.events[0]?.client;
    // The sender was refused for the turn, and then played no letter, or another player did.
    const isProvedOffTurn = first?.skeleton === outOfTurnHeadline && isSameSender !== !!second?.played;
    const presumesTheTurn = judgesTheTurn && !isProvedOffTurn;
    const wentAstray = missed.includes('sender') || (erraticTurns && presumesTheTurn && !isIgnored);
    const isUnansweredLetter = ({ missing, before, sent }: Answer): boolean =>
      missing === 'silent' && !!before && / \p{L}$/u.test(sent) && clauseOf(id) !== 'solo.invalid-letter';
    const isRefusedLetter = ({ before, letterOutcome, sent }: Answer): boolean =>
      letterOutcome === 'refused' && !!before && / \p{L}$/u.test(sent);
    const isUnheard = answers.some(({ isFromTheQueue, missing }) => isFromTheQueue && missing === 'silent');
    return [
      // A server that does not read a waiting player ignores whatever that one sends.
      ...(isUnheard && id !== QUITS_WAITING ? [QUITS_WAITING, 'command.unknown/waiting'] : []),
      ...(missed.includes('sender') && outOfTurn !== 'refused' ? ['group.turn/consonant'] : []),
      ...(wentAstray ? ['group.keep-turn'] : []),
      // A turn that is passed too soon still goes to someone.
      ...(wentAstray || missed.includes('everyone') ? ['group.pass-turn'] : []),
      ...(presumesTheTurn && outOfTurn === 'refused' ? ['group.keep-turn/single-occurrence'] : []),
      ...(answers.some(isUnansweredLetter) && silentOnMiss ? ['solo.miss/consonant'] : []),
      // Where a death cut short the search for how letters are written, they may be sent in the wrong case.
      ...(playedHeadlines.length === 0 && answers.some(isRefusedLetter) ? [SURVIVAL_CLAUSE] : []),
    ];
  }

  /** What a vowel does to the turn explains nothing where none was asked for. */
  private amongMoves(causes: readonly string[], log: readonly WireEvent[]): readonly string[] {
    const vowel = keywordOf(this.run.remote.dialect.commands.vowel);
    const hasVowel = log.some(({ direction, bytes }) => direction === 'sent' && bytes.includes(vowel));
    return causes.flatMap((cause) => {
      const cases = hasVowel ? [] : TURN_BY_CONSONANTS.filter(({ id }) => clauseOf(id) === cause);
      return cases.length > 0 ? cases.map(({ id }) => id) : cause;
    });
  }

  private deathBy({ act }: Avoided): Incident | undefined {
    const deaths = this.monitor.incidents.filter(
      ({ situation }) => kindOf(situation) === kindOf(act.situation),
    );
    return deaths.find(({ situation }) => situation === act.situation) ?? deaths[0];
  }

  private conclusionOf(reason: unknown, testCase: RuletaCase): Conclusion | undefined {
    const clause = clauseOf(testCase.id);
    if (reason instanceof NotApplicable) return undefined;
    if (reason instanceof Concluded) return withOwnCauses(reason.conclusion, testCase);
    // A teacher's clause is about whatever its cases need, unless one of them can do without.
    if (reason instanceof Lacking && testCase.subject)
      return { ...lackedBy(reason.lack, true, WHOLE_RUN_CASE), aside: true };
    if (reason instanceof Lacking) return lackedBy(reason.lack, false, WHOLE_RUN_CASE);
    if (reason instanceof OutOfLetters)
      return { verdict: 'inconclusive', message: findings.outOfLetters(), evidence: [] };
    const death = reason instanceof Avoided ? this.deathBy(reason) : undefined;
    if (death && clause === SURVIVAL_CLAUSE)
      return { verdict: 'fail', message: death.message, evidence: death.evidence, conclusive: true };
    if (death) return this.killedBy(testCase, death);
    if (!(reason instanceof Setback)) {
      const error = reason instanceof Error ? (reason.stack ?? reason.message) : String(reason);
      return { verdict: 'error', message: findings.benchError({ error }), evidence: [] };
    }
    if (reason.step === 'account')
      return { verdict: 'inconclusive', message: findings.noAccounts(), evidence: [] };
    const message = setbacks[reason.step]();
    return OWNERS[reason.step] === clause && reason.answers.length > 0
      ? { verdict: 'fail', message, evidence: reason.answers }
      : {
          verdict: 'inconclusive',
          message: findings.stopped({ setback: message }),
          evidence: reason.answers,
        };
  }

  private async play<T>(bench: Bench, script: RuletaScene<T>): Promise<Required<Performance<T>>> {
    const { journal } = this.run.remote;
    const { losses } = journal;
    this.benches.add(bench);
    // A script may throw before it has a promise to reject.
    const [outcome] = await Promise.allSettled([Promise.resolve(bench).then(script)]);
    const [leaving] = await Promise.allSettled([bench.leave()]);
    this.benches.delete(bench);
    return {
      outcome: leaving.status === 'rejected' ? leaving : outcome,
      log: bench.transcript,
      doubts: [...bench.doubts],
      alarming: outcome.status === 'rejected' || journal.losses > losses || endsInSilence(bench.log),
    };
  }
}

/** On purpose, as a teacher's case may. */
function mayPassTheCeiling({ id, subject }: RuletaCase): boolean {
  return id.startsWith('capacity.') || clauseOf(id) === SURVIVAL_CLAUSE || subject !== undefined;
}

function subjectOf({ id, requires, subject }: RuletaCase): Subject {
  const subjects: Readonly<Record<string, Subject | undefined>> = SUBJECTS;
  return { ...subjects[clauseOf(id)], ...(requires && { requires }), ...subject };
}

/** A scene may be blocked for one clause that watches it, and merely unjudged for another. */
function withOwnCauses(conclusion: Conclusion, testCase: RuletaCase): Conclusion {
  if (conclusion.verdict !== 'blocked') return conclusion;
  const { blockedBy = [] } = subjectOf(testCase);
  const blocks = (cause: string): boolean =>
    cause.split('/')[0] === clauseOf(testCase.id) || blockedBy.some((each) => each === cause);
  return { ...conclusion, causes: conclusion.causes?.filter(blocks) ?? [] };
}

/** A hung server answers nothing more, so its last silence is not followed by any bytes. */
function endsInSilence(log: readonly WireEvent[]): boolean {
  return (
    log.findLast(({ direction }) => direction === 'silence' || direction === 'received')?.direction ===
    'silence'
  );
}

/** A case that has seen nothing of the server has nothing to pass it on. */
function passOf({ warning }: Bench, log: readonly WireEvent[]): Conclusion {
  if (warning) return { verdict: 'warn', ...warning };
  return log.length > 0
    ? { verdict: 'pass', message: findings.asExpected(), evidence: [] }
    : { verdict: 'inconclusive', message: findings.nothingSeen(), evidence: [] };
}
