import { defineTexts } from '../text/messages.js';
import { type Game, needed } from './game-option.js';
import { addJudgedAction } from './judged-command.js';
import type { JudgedFlags, JudgedRun } from './judged-run.js';
import { tell } from './language.js';
import { addTargetCommand, onlyOption, option } from './options.js';
import type { CommandDeclaration } from './program.js';

const texts = defineTexts('conformance', {
  description: { en: 'judge a server and print its grade', es: 'evalúa un servidor y muestra su nota' },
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

  const shown = listed.filter(({ id }) => selects(id)).toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
  process.stdout.write(shown.map(({ id, expected }) => `${id}\t${tell(expected)}\n`).join(''));
  return undefined;
}

export const conformance: CommandDeclaration = (program) => {
  const command = addTargetCommand(program, 'conformance', texts.description())
    .addOption(onlyOption('solo.*'))
    .addOption(option('--list', texts.list()));
  return { command, complete: () => addJudgedAction(command, 'conformance', prepare) };
};
