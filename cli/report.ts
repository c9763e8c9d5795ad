import { defineTexts } from '../text/messages.js';
import { addOwnOptions } from './game-option.js';
import { tell } from './language.js';
import { option } from './options.js';
import { formatOptions } from './output.js';
import type { CommandDeclaration } from './program.js';
import type { ReportFlags } from './run-report.js';

const texts = defineTexts('reportCommand', {
  description: {
    en: 'show, score again or compare saved runs; merge a class’s shards',
    es: 'muestra, repuntúa o compara ejecuciones guardadas; junta las partes de una clase',
  },
  records: {
    en: 'files written with --json (of two, the earlier first), or folders written by grade. With several, {{record}} in a report’s name stands for each one’s path without .json',
    es: 'archivos escritos con --json (si son dos, primero el anterior) o carpetas escritas por grade. Con varios, {{record}} en el nombre de un informe es la ruta de cada uno sin .json',
  },
  policy: {
    en: 'score again under this policy file, or "strict" (default: the run’s own policy)',
    es: 'vuelve a puntuar con este archivo de política, o "strict" (por defecto, la de la ejecución)',
  },
  out: { en: 'for folders of grade: where to merge them', es: 'con carpetas de grade: dónde juntarlas' },
  worksheet: {
    en: 'for folders of grade: Moodle’s grading worksheet, to fill in',
    es: 'con carpetas de grade: hoja de calificaciones de Moodle, para rellenarla',
  },
  marks: {
    en: 'for folders of grade: your points by hand and adjustments',
    es: 'con carpetas de grade: tus puntos a mano y correcciones',
  },
  verbose: { en: 'show every failure and every change', es: 'muestra todos los fallos y todos los cambios' },
});

export const report: CommandDeclaration = (program) => {
  const command = program
    .command('report')
    .description(tell(texts.description()))
    .argument('<record...>', tell(texts.records()))
    .addOption(option('--policy <file>', texts.policy()))
    .addOption(option('--verbose', texts.verbose()));
  for (const format of formatOptions()) command.addOption(format);
  for (const [name, value] of [
    ['out', 'dir'],
    ['worksheet', 'file'],
    ['marks', 'file'],
  ] as const)
    command.addOption(option(`--${name} <${value}>`, texts[name]()));
  command.action(async (paths: string[], flags: ReportFlags) => {
    const { runReport } = await import('./run-report.js');
    await runReport(paths, flags);
  });
  return { command, complete: () => addOwnOptions(command, 'report') };
};
