import type { Command } from 'commander';
import { defineTexts } from '../protocol/text.js';
import { tell } from './language.js';
import { option } from './options.js';
import { formatOptions } from './output.js';
import type { ReportFlags } from './run-report.js';

const texts = defineTexts('reportCommand', {
  description: {
    en: 'show saved runs, score them again, or compare two',
    es: 'muestra ejecuciones guardadas, las vuelve a puntuar o compara dos',
  },
  records: {
    en: 'files written with --json; of two, the earlier first. With several, {record} in a report’s name stands for each one’s path without .json',
    es: 'archivos escritos con --json; si son dos, primero el anterior. Con varios, {record} en el nombre de un informe es la ruta de cada uno sin .json',
  },
  policy: {
    en: 'score again under this policy file, or "strict" (default: the run’s own policy)',
    es: 'vuelve a puntuar con este archivo de política, o "strict" (por defecto, la de la ejecución)',
  },
  verbose: { en: 'show every failure and every change', es: 'muestra todos los fallos y todos los cambios' },
});

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description(tell(texts.description()))
    .argument('<record...>', tell(texts.records()))
    .addOption(option('--policy <file>', texts.policy()))
    .addOption(option('--verbose', texts.verbose()));
  for (const format of formatOptions()) command.addOption(format);
  command.action(async (paths: string[], flags: ReportFlags) => {
    const { runReport } = await import('./run-report.js');
    await runReport(paths, flags);
  });
}
