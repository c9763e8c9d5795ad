import type { NamedCase } from '../conformance/engine/suite.js';
import { wholeNumber } from '../settings/flags.js';
import { defineTexts, UserError } from '../text/messages.js';
import { ownRound, roundOf } from './conformance-round.js';
import type { WatchFlags } from './conformance-watch.js';
import { type Game, needed } from './game-option.js';
import { addJudgedAction } from './judged-command.js';
import type { JudgedRun } from './judged-run.js';
import { tell } from './language.js';
import { addTargetCommand, onlyOption, option } from './options.js';
import { FORMATS, outputFilesOf } from './output.js';
import type { CommandDeclaration } from './program.js';

const USUAL_COPIES = 20;
const MOST_COPIES = 32;

const texts = defineTexts('conformance', {
  description: { en: 'judge a server and print its grade', es: 'evalúa un servidor y muestra su nota' },
  copies: {
    en: 'the most copies of a launched server to run beside it, where Linux allows them (default: {copies})',
    es: 'máximo de copias de un servidor lanzado que ejecutar a su lado, si Linux lo permite (por defecto, {copies})',
  },
  listsOnly: {
    en: '--list only prints the cases, and writes no --{format}. For a page to give the class, use the command handout.',
    es: '--list solo muestra los casos, y no escribe --{format}. Para una página que dar a la clase, usa el comando handout.',
  },
  failed: {
    en: 'run only the cases that failed or were blocked in this record',
    es: 'ejecuta solo los casos que fallaron o quedaron bloqueados en este registro',
  },
  noFailures: {
    en: 'No case to repeat in {path}, so all are run.',
    es: 'No hay ningún caso que repetir en {path}, así que se ejecutan todos.',
  },
  watch: {
    en: 'run again whenever the sources change (default: those in this folder)',
    es: 'repite cada vez que cambie el código (por defecto, el de esta carpeta)',
  },
  build: {
    en: 'with --watch, run this command before each run',
    es: 'con --watch, ejecuta este comando antes de cada ejecución',
  },
  watchAlone: {
    en: '--watch has to start the server anew after each change. Give --launch, and no address.',
    es: '--watch tiene que volver a arrancar el servidor tras cada cambio. Indica --launch, y ninguna dirección.',
  },
  buildAlone: {
    en: '--build goes with --watch. For one run, build first.',
    es: '--build va con --watch. Para una sola ejecución, compila antes.',
  },
  list: { en: 'list the cases and stop', es: 'muestra la lista de casos y termina' },
});

interface ConformanceFlags extends WatchFlags {
  readonly failed?: string;
}

async function prepare(game: Game<ConformanceFlags>): Promise<JudgedRun | undefined> {
  const { flags } = game;
  if (flags.build !== undefined && !flags.watch) throw new UserError(texts.buildAlone());
  if (flags.watch && (flags.launch === undefined || game.address !== undefined))
    throw new UserError(texts.watchAlone());
  const conformance = needed(game, await game.suite.conformance?.(game.policy.figures));
  const { cases, listed = cases } = conformance;
  const { isAmong, selectorOf } = await import('../conformance/engine/selection.js');
  const ids = cases.map(({ id }) => id);
  const isAsked = selectorOf(flags.only, ids);
  const earlier =
    flags.failed === undefined || ownRound
      ? undefined
      : await (await import('./conformance-failed.js')).earlierRun(flags.failed, game);
  const lost = earlier?.cases.filter(({ verdict }) => verdict === 'fail' || verdict === 'blocked');
  const isRetried = isAmong(ownRound?.retry ?? lost?.map(({ id }) => id) ?? []);
  const isRetry = ids.some((id) => isAsked(id) && isRetried(id));
  const selects = (id: string): boolean => isAsked(id) && (!isRetry || isRetried(id));

  if (flags.list)
    return list(
      listed.filter(({ id }) => selects(id)),
      flags,
    );
  if (ownRound) return roundOf((setup) => conformance.judge({ ...setup, selects, isRetry }));
  if (flags.watch) return void (await (await import('./conformance-watch.js')).watch(game, earlier));
  return {
    earlier,
    judge(setup, progress) {
      if (earlier && !isRetry) progress.note(texts.noFailures({ path: flags.failed ?? '' }));
      return conformance.judge({ ...setup, selects, isRetry });
    },
  };
}

function list(cases: readonly NamedCase[], flags: ConformanceFlags): undefined {
  const format = FORMATS.find((each) => outputFilesOf(flags)[each] !== undefined);
  if (format) throw new UserError(texts.listsOnly({ format }));
  const shown = cases.toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
  process.stdout.write(shown.map(({ id, expected }) => `${id}\t${tell(expected)}\n`).join(''));
}

export const conformance: CommandDeclaration = (program) => {
  const command = addTargetCommand(program, 'conformance', texts.description())
    .addOption(onlyOption('solo.*'))
    .addOption(option('--failed <file>', texts.failed()))
    .addOption(option('--watch [path...]', texts.watch()))
    .addOption(option('--build <cmd>', texts.build()))
    .addOption(option('--list', texts.list()))
    .addOption(
      option('--copies <n>', texts.copies({ copies: USUAL_COPIES }))
        .argParser(wholeNumber('--copies', 0, MOST_COPIES))
        .default(USUAL_COPIES),
    );
  return { command, complete: () => addJudgedAction(command, 'conformance', prepare) };
};
