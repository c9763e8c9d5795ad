import type { Command, Option } from 'commander';
import { defineTexts, type Message } from '../text/messages.js';
import type { JudgedRunFlags } from './judged-run.js';
import { chosenLanguage, tell } from './language.js';
import { option, policyOption, seedOption, timeoutOption } from './options.js';
import { formatOptions, prepareOutputs } from './output.js';

const texts = defineTexts('judgedCommand', {
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: our own throw-away server)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, nuestro servidor de prueba)',
  },
  only: {
    en: 'run only the cases or clauses that match, such as "{example}"; may be repeated',
    es: 'ejecuta solo los casos o cláusulas que coincidan, como "{example}"; se puede repetir',
  },
  launch: {
    en: 'start the server with this command, and restart it if it dies',
    es: 'arranca el servidor con este comando, y de nuevo si se cae',
  },
  dialect: {
    en: 'file that describes the server’s own commands',
    es: 'archivo que describe los comandos propios del servidor',
  },
  proverbs: {
    en: 'the server’s proverbs, one a line, if they are known',
    es: 'los refranes del servidor, uno por línea, si se conocen',
  },
  verbose: { en: 'show every failure in full', es: 'muestra completos todos los fallos' },
});

export function onlyOption(example: string): Option {
  return option('--only <glob>', texts.only({ example })).argParser((glob, earlier: string[] = []) => [
    ...earlier,
    glob,
  ]);
}

/** Declares a command with its `own` options, and then those of every run that judges a server. */
export function addJudgedCommand(
  program: Command,
  name: string,
  description: Message,
  own: readonly Option[],
): Command {
  const command = program
    .command(name)
    .description(tell(description))
    .argument('[target]', tell(texts.target()));
  const options = [
    option('--launch <cmd>', texts.launch()),
    ...own,
    policyOption(),
    option('--dialect <file>', texts.dialect()),
    option('--proverbs <file>', texts.proverbs()),
    timeoutOption(),
    seedOption(),
    option('--verbose', texts.verbose()),
    ...formatOptions(),
  ];
  for (const each of options) command.addOption(each);
  // Before the game's code, which may stop at a bad policy or dialect.
  return command.hook('preAction', async () => {
    const flags = command.opts<JudgedRunFlags & { list?: boolean; replay?: string }>();
    if (flags.list) return;
    const outputs = await prepareOutputs(flags, [flags.policy, flags.dialect, flags.proverbs, flags.replay]);
    await outputs.withdrawOldResults(chosenLanguage());
  });
}
