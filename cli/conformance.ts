import type { Command } from 'commander';
import { defineTexts } from '../protocol/text.js';
import { tell } from './language.js';
import { gameOption, option, policyOption, seedOption, timeoutOption } from './options.js';
import { formatOptions } from './output.js';
import type { ConformanceFlags } from './run-conformance.js';

const texts = defineTexts('conformance', {
  description: { en: 'judge a server and print its grade', es: 'evalúa un servidor y muestra su nota' },
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: our own throw-away server)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, nuestro servidor de prueba)',
  },
  only: {
    en: 'run only the cases or clauses that match, such as "solo.*"; may be repeated',
    es: 'ejecuta solo los casos o cláusulas que coincidan, como "solo.*"; se puede repetir',
  },
  list: { en: 'list the cases and stop', es: 'muestra la lista de casos y termina' },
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

export function addConformanceCommand(program: Command): void {
  const command = program
    .command('conformance')
    .description(tell(texts.description()))
    .argument('[target]', tell(texts.target()))
    .addOption(option('--launch <cmd>', texts.launch()))
    .addOption(
      option('--only <glob>', texts.only()).argParser((glob, earlier: string[] = []) => [...earlier, glob]),
    )
    .addOption(option('--list', texts.list()))
    .addOption(policyOption())
    .addOption(option('--dialect <file>', texts.dialect()))
    .addOption(option('--proverbs <file>', texts.proverbs()))
    .addOption(timeoutOption())
    .addOption(seedOption())
    .addOption(option('--verbose', texts.verbose()))
    .addOption(gameOption());
  for (const format of formatOptions()) command.addOption(format);
  command.action(async (target: string | undefined, flags: ConformanceFlags) => {
    const { runConformance } = await import('./run-conformance.js');
    await runConformance(target, flags);
  });
}
