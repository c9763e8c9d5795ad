// A saved game is its replay, so that it resumes exactly and its score can still be proved.
import { hash } from 'node:crypto';
import { z } from 'zod';
import { type LevelsEngine, MOST_REPLAY_BYTES, REPLAY, type Run } from '../../../protocol/pong/rules.js';
import { parseJson } from '../../../settings/own-files.js';
import { readTextFile } from '../../../settings/text-file.js';
import { defineTexts, UserError } from '../../../text/messages.js';

const HEAD = { format: 'pong-save', version: 1 } as const;
const SAVE = z.object({
  format: z.literal(HEAD.format),
  version: z.literal(HEAD.version),
  level: z.int(),
  lives: z.int(),
  points: z.int(),
  check: z.string(),
  ...REPLAY.shape,
});

const texts = defineTexts('pong.saveFile', {
  damaged: {
    en: '{path} is damaged, or is not a saved game of this version. It has not been changed.',
    es: '{path} está dañado, o no es una partida guardada de esta versión. No se ha modificado.',
  },
});

/** Damage may leave inputs that can be read, and that lead somewhere else. */
function checkOf({ game: { ballX, ballY, paddleY, ticks, board }, replay: { seed } }: Run): string {
  const { bricks, level, lives, points } = board;
  return hash('sha256', String([seed, ticks, ballX, ballY, paddleY[0], bricks, level, lives, points])).slice(
    0,
    16,
  );
}

export function formatSave(run: Run): string {
  const { level, lives, points } = run.game.board;
  return `${JSON.stringify({ ...HEAD, level, lives, points, check: checkOf(run), ...run.replay }, null, 1)}\n`;
}

export async function readSave(path: string): Promise<z.infer<typeof SAVE>> {
  const save = parseJson(SAVE, await readTextFile(path, MOST_REPLAY_BYTES));
  if (!save) throw new UserError(texts.damaged({ path }));
  return save;
}

export async function resumeSave(path: string, engine: LevelsEngine): Promise<Run> {
  const save = await readSave(path);
  const run = await engine.resume(save);
  if (!run || run.game.outcome || checkOf(run) !== save.check) throw new UserError(texts.damaged({ path }));
  return run;
}
