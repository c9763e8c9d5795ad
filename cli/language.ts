import { TeacherConsole } from '../conformance/class/teacher-console.js';
import { LANGUAGES, type Language, type Message, say } from '../text/messages.js';
import { plainText } from '../text/visible.js';

export interface LanguageSources {
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** Windows sets none of the locale variables. */
  readonly systemLocale: string | undefined;
}

/** Read ahead of the parser, which needs the language for its own help and errors. */
export function flaggedLanguage(args: readonly string[]): Language | undefined {
  const values = args.map((arg, index) =>
    arg === '--lang' ? args[index + 1] : /^--lang=(.*)/.exec(arg)?.[1],
  );
  const last = values.findLast((value) => value !== undefined);
  return LANGUAGES.find((language) => language === last);
}

export function languageOf({ args, env, systemLocale }: LanguageSources): Language {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLocale || '';
  return flaggedLanguage(args) ?? (/^es(?![a-z])/i.test(locale) ? 'es' : 'en');
}

let remembered: Language | undefined;

/** From here on, all is said in the language that the first of these class folders to have one remembers. */
export async function recallLanguage(folders: readonly string[]): Promise<void> {
  const { ClassFolder } = await import('../conformance/class/results/class-folder.js');
  for (const path of folders)
    remembered ??= (await ClassFolder.open(path).catch(() => undefined))?.roster.options?.lang;
}

/** The language of this process: `--lang`, or else the class's, or else the locale. */
export function chosenLanguage(): Language {
  if (remembered) return flaggedLanguage(process.argv) ?? remembered;
  const systemLocale =
    process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : undefined;
  return languageOf({ args: process.argv.slice(2), env: process.env, systemLocale });
}

/** A message in the chosen language, safe for a terminal. */
export function tell(message: Message): string {
  return plainText(say(message, chosenLanguage()));
}

export function teacherConsole(): TeacherConsole {
  return new TeacherConsole(
    (text) => void process.stdout.write(text),
    chosenLanguage(),
    flaggedLanguage(process.argv),
  );
}

export function print(message: Message): void {
  process.stdout.write(`${tell(message)}\n`);
}

/** To standard error, with any lines that follow it. */
export function warn(message: Message, ...lines: string[]): void {
  process.stderr.write(`${[tell(message), ...lines.map(plainText)].join('\n')}\n`);
}
