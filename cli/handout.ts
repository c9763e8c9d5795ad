import { defineTexts } from '../text/messages.js';
import { addGameAction, type Game, needed, serverSetup } from './game-option.js';
import { chosenLanguage, tell } from './language.js';
import { option, policyOption } from './options.js';
import { prepareOutputs } from './output.js';
import type { CommandDeclaration } from './program.js';

/** The same policy gives the same page, as far as the game's server lets it. */
const SEED = 1;

const texts = defineTexts('handoutCommand', {
  description: {
    en: 'write the assignment for the class, from a policy',
    es: 'escribe el enunciado para la clase, a partir de una política',
  },
  html: {
    en: 'write it as one web page, fit to print (- for standard output)',
    es: 'lo escribe como una página web, lista para imprimir (- para la salida estándar)',
  },
  markdown: {
    en: 'write it as Markdown (- for standard output)',
    es: 'lo escribe en Markdown (- para la salida estándar)',
  },
});

interface HandoutFlags {
  readonly html?: string;
  readonly markdown?: string;
}

async function run(game: Game<HandoutFlags>): Promise<void> {
  const { suite, policy } = game;
  const { html, markdown } = game.flags;
  needed(game, suite.conformance);
  const outputs = await prepareOutputs({ html, markdown }, game.inputs);
  const { handoutOf } = await import('../conformance/engine/handout.js');
  const server = await (suite.server ?? suite.baseServer)?.();
  const handout = await handoutOf({
    suite,
    policy,
    seed: SEED,
    startServer:
      server && ((files) => server.startThrowaway(serverSetup({ ...game, files }, SEED), 'conformance')),
  });

  const language = chosenLanguage();
  if (html !== undefined) {
    const { renderHandoutHtml } = await import('../reports/handout/html.js');
    await outputs.writeAs('html', renderHandoutHtml(handout, language));
  }
  if (markdown !== undefined) {
    const { renderHandoutMarkdown } = await import('../reports/handout/markdown.js');
    await outputs.writeAs('markdown', renderHandoutMarkdown(handout, language));
  }
  if (html === undefined && markdown === undefined) {
    const { renderHandoutText } = await import('../reports/handout/terminal.js');
    process.stdout.write(renderHandoutText(handout, language));
  }
}

export const handout: CommandDeclaration = (program) => {
  const command = program
    .command('handout')
    .description(tell(texts.description()))
    .addOption(policyOption())
    .addOption(option('--html <file>', texts.html()))
    .addOption(option('--markdown <file>', texts.markdown()));
  return { command, complete: () => addGameAction(command, 'handout', run) };
};
