import type { Command } from 'commander';
import type { CommandName } from '../settings/flags.js';
import { defineTexts } from '../text/messages.js';
import { addGameAction, type Game } from './game-option.js';
import type { JudgedFlags, JudgedRun } from './judged-run.js';
import { chosenLanguage } from './language.js';
import { option, policyOption, seedOption, timeoutOption } from './options.js';
import { formatOptions, outputFilesOf, prepareOutputs } from './output.js';

const texts = defineTexts('judgedCommand', {
  launch: {
    en: 'start the server with this command, and restart it if it dies',
    es: 'arranca el servidor con este comando, y de nuevo si se cae',
  },
  verbose: { en: 'show every failure in full', es: 'muestra completos todos los fallos' },
});

/** Adds the options of every run that judges a server. `prepare` gives the run, unless it has done all that was asked. */
export function addJudgedAction<Flags extends JudgedFlags>(
  command: Command,
  name: CommandName,
  prepare: (game: Game<Flags>) => Promise<JudgedRun | undefined>,
): Promise<void> {
  const options = [
    option('--launch <cmd>', texts.launch()),
    policyOption(),
    timeoutOption(),
    seedOption(),
    option('--verbose', texts.verbose()),
    ...formatOptions(),
  ];
  // A command that launches something else has said so in its own words.
  for (const each of options)
    if (!command.options.some(({ long }) => long === each.long)) command.addOption(each);
  return addGameAction<Flags>(
    command,
    name,
    async (game) => {
      const run = await prepare(game);
      if (run) await (await import('./judged-run.js')).performJudgedRun(game, run);
    },
    async (flags, inputs) => {
      if (flags.list) return;
      const outputs = await prepareOutputs(outputFilesOf(flags), [...inputs, flags.replay]);
      await outputs.withdrawOldResults(chosenLanguage());
    },
  );
}
