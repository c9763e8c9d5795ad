import { fileURLToPath } from 'node:url';
import type { Judge } from '../conformance/class/class-setup.js';
import type { GradeFlags, Shard } from '../conformance/class/grade-folder.js';
import type { ClassOptions } from '../conformance/class/saved-options.js';
import type { Suite } from '../conformance/engine/suite.js';
import { wholeNumber } from '../settings/flags.js';
import { defineTexts, UserError } from '../text/messages.js';
import { EXIT, interruption } from './exit.js';
import { type GameFlags, needed, notAnOptionOf, resolveGame } from './game-option.js';
import { DEFAULT_GAME, gameNames } from './games.js';
import { recallLanguage, teacherConsole, tell } from './language.js';
import { casesOption, gameOption, option, policyOption, seedOption, timeoutOption } from './options.js';
import type { CommandDeclaration } from './program.js';
import { VERSION } from './version.js';

const MOST_JOBS = 256;
/** A run is over before optimising its code has paid, and a class is short of processor time. */
const JUDGE_FLAGS = ['--no-opt'];
const LONGEST_LIMIT_SECONDS = 86_400;

const texts = defineTexts('grade', {
  description: {
    en: 'build, run and grade a whole class',
    es: 'compila, ejecuta y califica a toda una clase',
  },
  input: {
    en: 'Moodle’s ZIP of all submissions, a folder of submissions, or a CSV of names and addresses',
    es: 'el ZIP de Moodle con todas las entregas, una carpeta de entregas o un CSV de nombres y direcciones',
  },
  out: {
    en: 'folder for the results; a later run goes on from them, with the same options (default: grades)',
    es: 'carpeta de los resultados; otra ejecución continúa a partir de ellos, con las mismas opciones (por defecto, grades)',
  },
  worksheet: {
    en: 'Moodle’s grading worksheet, to fill in',
    es: 'hoja de calificaciones de Moodle, para rellenarla',
  },
  marks: {
    en: 'your points by hand and adjustments (default: marks.csv among the results)',
    es: 'tus puntos a mano y correcciones (por defecto, marks.csv entre los resultados)',
  },
  overrides: {
    en: 'folder of SUBMISSION.yaml files with a build, launch, dialect or appeals, and class.yaml for everyone’s (default: overrides among the results)',
    es: 'carpeta de archivos ENTREGA.yaml con la compilación, el arranque, el dialecto o reclamaciones, y clase.yaml para las de todos (por defecto, overrides entre los resultados)',
  },
  jobs: {
    en: 'submissions at once (default: 4 for each core)',
    es: 'entregas a la vez (por defecto, 4 por núcleo)',
  },
  shard: {
    en: 'grade only part I of N; report merges the parts',
    es: 'califica solo la parte I de N; report junta las partes',
  },
  retry: {
    en: 'try again those that could not be judged',
    es: 'vuelve a intentar las que no se pudieron evaluar',
  },
  reset: {
    en: 'forget the options that the results’ folder remembers, and use only these',
    es: 'olvida las opciones que recuerda la carpeta de resultados, y usa solo estas',
  },
  timeLimit: {
    en: 'seconds to judge one server (default: 900)',
    es: 'segundos para evaluar un servidor (por defecto, 900)',
  },
  maxUnjudged: {
    en: 'leave a grade blank when more points than this are unjudged (default: a tenth of the bench’s)',
    es: 'deja en blanco una nota con más puntos sin juzgar que estos (por defecto, la décima parte de los del banco)',
  },
  libs: {
    en: 'folder of jars, or a Maven repository, that every submission may read',
    es: 'carpeta de jars, o repositorio de Maven, que pueden leer todas las entregas',
  },
  noSandbox: {
    en: 'run the students’ code unconfined, with access to all your files, one at a time',
    es: 'ejecuta el código del alumnado sin aislar, con acceso a todos tus archivos, de uno en uno',
  },
  dialect: { en: 'dialect file for the whole class', es: 'archivo de dialecto para toda la clase' },
  proverbs: {
    en: 'proverbs that the servers may use, one a line',
    es: 'refranes que pueden usar los servidores, uno por línea',
  },
  starter: {
    en: 'code that you gave out, as a folder or a ZIP; it never counts as similarity',
    es: 'código que repartiste, en una carpeta o un ZIP; nunca cuenta como parecido',
  },
  earlier: {
    en: 'past submissions to compare with: a folder, Moodle’s ZIP or the results of grade',
    es: 'entregas pasadas con las que comparar: una carpeta, el ZIP de Moodle o los resultados de grade',
  },
  badShard: {
    en: '--shard must be I/N with I from 1 to N, such as 2/4, not "{value}".',
    es: '--shard debe ser I/N con I de 1 a N, como 2/4, y no "{value}".',
  },
});

function parseShard(value: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(value)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new UserError(texts.badShard({ value }));
  return { index, count };
}

async function suiteOf(options: ClassOptions & GameFlags): Promise<Suite> {
  const { game, dialect, proverbs } = options;
  const { suite } = await resolveGame(options, 'grade');
  needed({ game, command: 'grade' }, suite.conformance);
  const files = Object.keys((await suite.readFiles?.({}, suite.figures)) ?? {});
  const [foreign] =
    Object.entries({ dialect, proverbs }).find(([name, path]) => path && !files.includes(name)) ?? [];
  if (foreign) throw notAnOptionOf(game, `--${foreign}`);
  return suite;
}

export function classJudge(signal: AbortSignal): Judge {
  const main = fileURLToPath(new URL('main.js', import.meta.url));
  return {
    usualGame: DEFAULT_GAME,
    suiteOf,
    command: [process.execPath, ...JUDGE_FLAGS, main],
    version: VERSION,
    signal,
  };
}

async function run(input: string, flags: GradeFlags): Promise<void> {
  const { gradeFolder } = await import('../conformance/class/grade-folder.js');
  if (!flags.reset) await recallLanguage([flags.out]);
  process.exitCode = EXIT[await gradeFolder(input, flags, classJudge(interruption()), teacherConsole())];
}

export const grade: CommandDeclaration = (program) => {
  const command = program
    .command('grade')
    .description(tell(texts.description()))
    .argument('<input>', tell(texts.input()))
    .addOption(option('--out <dir>', texts.out()).default('grades'))
    .addOption(option('--worksheet <file>', texts.worksheet()))
    .addOption(option('--marks <file>', texts.marks()))
    .addOption(option('--overrides <dir>', texts.overrides()))
    .addOption(option('--starter <dir>', texts.starter()))
    .addOption(option('--earlier <dir>', texts.earlier()))
    .addOption(option('--jobs <n>', texts.jobs()).argParser(wholeNumber('--jobs', 1, MOST_JOBS)))
    .addOption(option('--shard <i/n>', texts.shard()).argParser(parseShard))
    .addOption(option('--retry', texts.retry()))
    .addOption(
      option('--time-limit <s>', texts.timeLimit()).argParser(
        wholeNumber('--time-limit', 1, LONGEST_LIMIT_SECONDS),
      ),
    )
    .addOption(
      option('--max-unjudged <n>', texts.maxUnjudged()).argParser(wholeNumber('--max-unjudged', 0, 100)),
    )
    .addOption(option('--libs <dir>', texts.libs()))
    .addOption(option('--no-sandbox', texts.noSandbox()))
    .addOption(policyOption())
    .addOption(option('--dialect <file>', texts.dialect()))
    .addOption(option('--proverbs <file>', texts.proverbs()))
    .addOption(timeoutOption())
    .addOption(seedOption())
    .addOption(option('--reset', texts.reset()))
    // With no default, so that the class's own game stands where none is given.
    .addOption(gameOption(gameNames('grade'), true).default(undefined))
    .addOption(casesOption())
    .action(run);
  return { command };
};
