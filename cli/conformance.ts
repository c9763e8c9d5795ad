import { wholeNumber } from '../settings/flags.js';
import { defineTexts, UserError } from '../text/messages.js';
import { type Game, needed } from './game-option.js';
import { addJudgedAction } from './judged-command.js';
import type { JudgedFlags, JudgedRun } from './judged-run.js';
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
  list: { en: 'list the cases and stop', es: 'muestra la lista de casos y termina' },
});

async function prepare(game: Game<JudgedFlags>): Promise<JudgedRun | undefined> {
  const conformance = needed(game, await game.suite.conformance?.(game.policy.figures));
  const { cases, listed = cases } = conformance;
  const { selectorOf } = await import('../conformance/engine/selection.js');
  const selects = selectorOf(
    game.flags.only,
    cases.map(({ id }) => id),
  );
  if (!game.flags.list) return { judge: (setup) => conformance.judge({ ...setup, selects }) };

  const format = FORMATS.find((each) => outputFilesOf(game.flags)[each] !== undefined);
  if (format) throw new UserError(texts.listsOnly({ format }));
  const shown = listed.filter(({ id }) => selects(id)).toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
  process.stdout.write(shown.map(({ id, expected }) => `${id}\t${tell(expected)}\n`).join(''));
  return undefined;
}

export const conformance: CommandDeclaration = (program) => {
  const command = addTargetCommand(program, 'conformance', texts.description())
    .addOption(onlyOption('solo.*'))
    .addOption(option('--list', texts.list()))
    .addOption(
      option('--copies <n>', texts.copies({ copies: USUAL_COPIES }))
        .argParser(wholeNumber('--copies', 0, MOST_COPIES))
        .default(USUAL_COPIES),
    );
  return { command, complete: () => addJudgedAction(command, 'conformance', prepare) };
};
