import type { RunRecord } from '../reports/record.js';
import { readRecord } from '../reports/record-file.js';
import { defineTexts, UserError } from '../text/messages.js';
import type { Game } from './game-option.js';
import type { JudgedFlags } from './judged-run.js';

const texts = defineTexts('failed', {
  otherGame: {
    en: '{path} is a run of {recorded}, not of {game}. Choose the game with --game.',
    es: '{path} es una ejecución de {recorded}, no de {game}. Elige el juego con --game.',
  },
  otherCommand: {
    en: '{path} is not a run of conformance.',
    es: '{path} no es una ejecución de conformance.',
  },
  noServer: {
    en: '--failed takes only the cases from {path}. Give the server’s address too, or --launch.',
    es: '--failed solo toma de {path} los casos. Indica también la dirección del servidor, o --launch.',
  },
});

/** The record that `--failed` names. Its command line is never run: the file may be anybody's. */
export async function earlierRun(
  path: string,
  { suite, address, flags }: Game<JudgedFlags>,
): Promise<RunRecord> {
  const record = await readRecord(path);
  if (record.fuzz || record.load) throw new UserError(texts.otherCommand({ path }));
  if (record.game !== suite.name)
    throw new UserError(texts.otherGame({ path, recorded: record.game, game: suite.name }));
  // Our own server would pass them all.
  if (record.subject !== 'reference' && (address ?? flags.launch) === undefined)
    throw new UserError(texts.noServer({ path }));
  return record;
}
