import type { Budget } from '../conformance/engine/fuzz/budget.js';
import { wholeNumber } from '../settings/flags.js';
import { defineTexts } from '../text/messages.js';
import { type Game, needed } from './game-option.js';
import { addJudgedAction } from './judged-command.js';
import type { JudgedFlags, JudgedRun } from './judged-run.js';
import { tell } from './language.js';
import { addTargetCommand, option } from './options.js';
import type { CommandDeclaration } from './program.js';

const MOST_RUNS = 1_000_000;
const LONGEST_SECONDS = 86_400;
const USUAL_SECONDS = 15;
/** Enough to get round every state, however slow the server is. */
const USUAL_LEAST_RUNS = 10;
const PROGRESS_STEPS = 1000;

const texts = defineTexts('fuzz', {
  description: {
    en: 'look for faults with random messages and sequences, and shrink each to a few lines',
    es: 'busca fallos con mensajes y secuencias al azar, y reduce cada uno a unas pocas líneas',
  },
  progress: {
    en: 'Messages: {messages}, sequences: {sequences}, findings: {findings}',
    es: 'Mensajes: {messages}, secuencias: {sequences}, hallazgos: {findings}',
  },
  found: { en: 'Found {id}: {message}', es: 'Hallado {id}: {message}' },
  runs: {
    en: 'stop after this many runs, each one sequence and one batch of messages',
    es: 'termina tras tantas rondas, cada una con una secuencia y un lote de mensajes',
  },
  duration: {
    en: 'stop after this many seconds (default, without --runs: {seconds})',
    es: 'termina tras tantos segundos (por defecto, sin --runs, {seconds})',
  },
  replay: {
    en: 'play again the findings that an earlier run saved, or those of its --json record',
    es: 'repite los hallazgos que guardó otra ejecución, o los de su registro --json',
  },
});

interface FuzzFlags extends JudgedFlags {
  readonly runs?: number;
  readonly duration?: number;
}

function budgetOf({ runs, duration }: FuzzFlags): Budget {
  const endless = Number.POSITIVE_INFINITY;
  if (runs === undefined && duration === undefined)
    return { leastRuns: USUAL_LEAST_RUNS, mostRuns: endless, durationMs: 1000 * USUAL_SECONDS };
  return { leastRuns: 0, mostRuns: runs ?? endless, durationMs: 1000 * (duration ?? endless) };
}

async function prepare(game: Game<FuzzFlags>): Promise<JudgedRun> {
  const { flags } = game;
  const fuzzing = needed(game, await game.suite.fuzz?.());
  const { readScripts } = await import('../conformance/engine/fuzz/script-file.js');
  const { saveFindings } = await import('../conformance/engine/fuzz/save-findings.js');
  const replay = flags.replay === undefined ? undefined : await readScripts(flags.replay, fuzzing.symbols);
  return {
    async judge(setup, progress) {
      const { fuzz, ...suite } = await fuzzing.judge(setup, {
        budget: budgetOf(flags),
        replay,
        onProgress: (counts, done) =>
          progress.update(
            Math.floor(done * PROGRESS_STEPS),
            PROGRESS_STEPS,
            '',
            counts.findings,
            texts.progress(counts),
          ),
        onFinding: (id, { message }) => progress.note(texts.found({ id, message })),
      });
      const savedTo =
        flags.replay ??
        (fuzz.findings.length > 0 ? await saveFindings(fuzz.findings, setup, tell) : undefined);
      return { ...suite, fuzz: { ...fuzz, ...(savedTo !== undefined && { savedTo }) } };
    },
  };
}

export const fuzz: CommandDeclaration = (program) => {
  const command = addTargetCommand(program, 'fuzz', texts.description())
    .addOption(option('--runs <n>', texts.runs()).argParser(wholeNumber('--runs', 1, MOST_RUNS)))
    .addOption(
      option('--duration <seconds>', texts.duration({ seconds: USUAL_SECONDS })).argParser(
        wholeNumber('--duration', 1, LONGEST_SECONDS),
      ),
    )
    .addOption(option('--replay <file>', texts.replay()));
  return { command, complete: () => addJudgedAction(command, 'fuzz', prepare) };
};
