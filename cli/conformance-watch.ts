import { relative } from 'node:path';
import { createInterface } from 'node:readline';
import { Builder } from '../conformance/launch/builder.js';
import { Edits } from '../conformance/launch/edits.js';
import { WatchedSources } from '../conformance/launch/watched-sources.js';
import type { RunRecord } from '../reports/record.js';
import { renderRetry, renderRound } from '../reports/terminal/round.js';
import { allOf, defineTexts, type Message } from '../text/messages.js';
import { runRound } from './conformance-round.js';
import { interruption } from './exit.js';
import type { Game } from './game-option.js';
import type { JudgedFlags } from './judged-run.js';
import { chosenLanguage, tell } from './language.js';
import { outputFilesOf, prepareOutputs } from './output.js';
import { styleOf } from './screen.js';

/** More would only put off the whole run. */
const MOST_RETRIED = 20;
const MOST_FILES_NAMED = 3;

const texts = defineTexts('watch', {
  first: { en: 'First run', es: 'Primera ejecución' },
  again: { en: 'Again', es: 'Otra vez' },
  changed: { en: 'Changed: {files}', es: 'Cambios: {files}' },
  building: { en: 'Building: {command}', es: 'Compilando: {command}' },
  buildFailed: {
    en: 'The build failed, so nothing was run.',
    es: 'La compilación ha fallado, así que no se ha ejecutado nada.',
  },
  retrying: {
    en: 'First, the {count|case|# cases} that failed.',
    es: 'Primero, {count|el caso que falló|los # casos que fallaron}.',
  },
  whole: { en: 'Now all the cases.', es: 'Ahora, todos los casos.' },
  output: {
    en: '{file} changes in every run, so it is taken for output, and no longer stops one.',
    es: '{file} cambia en cada ejecución, así que se toma por un archivo generado y ya no la interrumpe.',
  },
  waiting: {
    en: 'Watching. Save a source file, or press Enter, to run again. Ctrl-C ends.',
    es: 'Vigilando. Guarda un archivo de código, o pulsa Intro, para repetir. Ctrl-C termina.',
  },
});

export interface WatchFlags extends JudgedFlags {
  readonly watch?: true | string[];
  readonly build?: string;
}

function shown(path: string): string {
  return relative('', path);
}

/** Builds and judges after each edit, until Ctrl-C. `earlier` is what the first run is compared with. */
export async function watch(game: Game<WatchFlags>, earlier: RunRecord | undefined): Promise<void> {
  const { flags, inputs } = game;
  const { human } = await prepareOutputs(outputFilesOf(flags), inputs);
  const say = (message: Message): void => void human.write(`${tell(message)}\n`);
  const look = () => ({ language: chosenLanguage(), verbose: flags.verbose ?? false, ...styleOf(human) });
  const sources = new WatchedSources(
    Array.isArray(flags.watch) ? flags.watch : ['.'],
    inputs.filter((path) => path !== undefined),
  );
  const edits = new Edits(sources, (path) => say(texts.output({ file: shown(path) })));
  const builder = flags.build === undefined ? undefined : new Builder(flags.build, human);
  const ended = interruption();
  ended.addEventListener('abort', () => builder?.stop());
  process.once('SIGHUP', () => process.emit('SIGTERM'));

  async function round(isStale: () => boolean, stale: AbortSignal): Promise<void> {
    if (builder) say(texts.building({ command: flags.build ?? '' }));
    // An edit does not stop a build, which could leave half a file that looks up to date.
    const isBuilt = (await builder?.build()) ?? true;
    if (ended.aborted) return;
    if (!isBuilt) say(texts.buildFailed());
    const signal = AbortSignal.any([ended, stale]);
    if (isBuilt && !isStale()) await judge(signal);
    if (!isStale() && !ended.aborted) human.write(`\n${tell(texts.waiting())}\n`);
  }

  async function judge(signal: AbortSignal): Promise<void> {
    const failed = earlier?.cases.filter(({ verdict }) => verdict === 'fail') ?? [];
    const retry = failed.slice(0, MOST_RETRIED).map(({ id }) => id);
    if (retry.length > 0) {
      say(texts.retrying({ count: retry.length }));
      const retried = await runRound({ retry }, signal);
      if (!retried || retried.stopped === 'unreachable') return;
      human.write(renderRetry(retry, retried, look()));
      say(texts.whole());
    }
    const record = await runRound({}, signal);
    if (!record || record.stopped === 'unreachable') return;
    human.write(renderRound(earlier, record, look()));
    earlier = record;
  }

  let isAsked = false;
  // Not a terminal to readline, so that Ctrl-C stays a signal.
  const keyboard = createInterface({ input: process.stdin, terminal: false }).on('line', () => {
    isAsked = true;
  });
  try {
    for (let reason = texts.first(); !ended.aborted; ) {
      const title = `══ ${new Date().toTimeString().slice(0, 8)}  ${tell(reason)} `;
      human.write(`\n${title.padEnd(Math.min(look().width, 120), '═')}\n`);
      isAsked = false;
      await edits.during(round);
      const files = (await edits.next(() => isAsked || ended.aborted)).map(shown);
      reason = files.length > 0 ? texts.changed({ files: allOf(files, MOST_FILES_NAMED) }) : texts.again();
    }
  } finally {
    keyboard.close();
  }
}
