import {
  Concluded,
  defineTexts,
  failConclusively,
  NotApplicable,
  SURVIVAL_CASE,
} from '../../../kit/engine.js';
import { lineOf } from '../../../kit/wire.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { CLAUSES, type ClauseId } from '../clauses.js';
import type { GradedFuzzing } from '../fuzz/graded.js';
import type { Area } from '../fuzz/graded-scripts.js';

const texts = defineTexts('ruleta.fuzzed', {
  survives: {
    en: 'The server outlives random sequences of commands, and long messages in every state',
    es: 'El servidor sobrevive a secuencias de comandos al azar y a mensajes largos en cada estado',
  },
  holds: {
    en: 'In random sequences of commands and odd messages too, the server must {title}',
    es: 'También con secuencias de comandos y mensajes raros al azar, el servidor debe {title}',
  },
  found: { en: '{message} Steps: {script}', es: '{message} Pasos: {script}' },
});

/** The clauses that the share always puts to the test, by the area whose scripts do. */
const JUDGED: Readonly<Record<Area | 'messages', readonly ClauseId[]>> = {
  accounts: [
    'command.unknown',
    'register.duplicate',
    'login.user',
    'login.password',
    'login.order',
    'login.required',
    'quit.anytime',
  ],
  solo: [
    'solo.hit',
    'solo.miss',
    'solo.invalid-letter',
    'solo.no-game',
    'solo.replay',
    'solo.solve-wrong',
    'solo.stats',
  ],
  table: ['group.turn', 'group.keep-turn', 'group.pass-turn', 'group.broadcast'],
  messages: ['message.limit', 'message.overflow'],
};

/** A list, or a run of other cases, need not load the fuzzer. */
const fuzzer = () => import('../fuzz/graded.js');

function mustHaveNoFinding(bench: Bench, { known }: GradedFuzzing, clause: ClauseId): void {
  const finding = known.findings.find(
    ({ fault }) => fault.clause === clause && !fault.verdict && !fault.reading,
  );
  if (!finding) return;
  const { fault, steps, log } = finding;
  bench.borrowedLogs.push(log);
  const message = texts.found({ message: fault.message, script: steps.map(lineOf).join(' | ') });
  throw new Concluded({
    verdict: 'fail',
    message,
    hint: fault.hint,
    evidence: fault.evidence,
    conclusive: true,
  });
}

/** The last to run, so that a death before or during the share blocks none of them. */
function clauseCase(area: Area | 'messages', clause: ClauseId): RuletaCase {
  const title = CLAUSES.find(({ id }) => id === clause)?.title ?? clause;
  return checksAt('final')(`${clause}/fuzzed`, texts.holds({ title }), async (bench) => {
    const { run } = bench;
    const { fuzzingOf, groundsOf, isSound, wasPlayed } = await fuzzer();
    // An earlier fuzzed case that failed counts too, so one fault is charged to one clause.
    if (!isSound(run, area) || (run.monitor.incidents.length > 0 && !wasPlayed(run)))
      throw new NotApplicable();
    bench.restsOn(...groundsOf(area));
    const fuzzing = await fuzzingOf(bench, area);
    mustHaveNoFinding(bench, fuzzing, clause);
    if (run.monitor.incidents.length > 0 || !fuzzing.coverage.checks.has(clause)) throw new NotApplicable();
  });
}

/** The short, seeded share of fuzzing that every graded run has. */
export const fuzzedCases: RuletaCase[] = [
  checksAt('fuzz')(SURVIVAL_CASE, texts.survives(), async (bench) => {
    const { fuzzingOf, wasPlayed } = await fuzzer();
    // What killed the server before would only do so again.
    if (bench.run.monitor.incidents.length > 0 && !wasPlayed(bench.run)) throw new NotApplicable();
    mustHaveNoFinding(bench, await fuzzingOf(bench, 'messages'), 'server.survives');
    // Where scripts overlapped, none may have been found to blame.
    const death = bench.run.monitor.incidents.find(
      ({ during, kind }) => during === SURVIVAL_CASE && kind !== 'full',
    );
    if (!death) return;
    bench.borrowedLogs.push(death.log);
    failConclusively(death.message, ...death.evidence);
  }),
  ...(['accounts', 'solo', 'table', 'messages'] as const).flatMap((area) =>
    JUDGED[area].map((clause) => clauseCase(area, clause)),
  ),
];
