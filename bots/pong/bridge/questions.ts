// What the page asks apart from play: the player's files, and the table of scores.
import { z } from 'zod';
import { TICKS_PER_SECOND } from '../../../protocol/pong/figures.js';
import {
  DRAFT,
  LONGEST_NAME,
  PLAYER_NAME,
  type Run,
  type ScoreRow,
  type Submission,
  tableOf,
} from '../../../protocol/pong/rules.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import type { PlayerFiles } from '../files/player-files.js';
import { readSave } from '../files/save-file.js';
import { type Answer, IMAGE_NAMES, type Item, MOST_IMAGE_BYTES, type Question } from '../page/messages.js';
import { askScores } from '../scores-client.js';
import { FIELD } from './parts.js';
import { courseName } from './round.js';

const LONGEST_IMAGE = 4 * Math.ceil(MOST_IMAGE_BYTES / 3);
export const MOST_QUESTION_BYTES = IMAGE_NAMES.length * LONGEST_IMAGE + 16_384;

const image = z.object({ name: FIELD, base64: z.string().max(LONGEST_IMAGE) });
export const QUESTION: z.ZodType<Question> = z.discriminatedUnion('ask', [
  z.object({ ask: z.literal(['saves', 'save', 'levels']) }),
  z.object({ ask: z.literal(['deleteSave', 'openLevel']), name: FIELD }),
  z.object({ ask: z.literal('saveLevel'), name: FIELD, wall: DRAFT, replace: z.boolean() }),
  z.object({ ask: z.literal('scores'), address: FIELD, name: FIELD.optional() }),
  z.object({ ask: z.literal('image'), of: z.literal(IMAGE_NAMES) }),
  z.object({
    ask: z.literal('options'),
    changes: z.record(FIELD, FIELD),
    images: z.partialRecord(z.enum(IMAGE_NAMES), image.nullable()),
  }),
]);

const texts = defineTexts('pong.answers', {
  saved: { en: 'Saved in {path}.', es: 'Guardado en {path}.' },
  gameSaved: { en: 'Saved. It is under Saved games.', es: 'Guardada. Está en Partidas guardadas.' },
  none: { en: 'There is nothing in {folder} yet.', es: 'Todavía no hay nada en {folder}.' },
  save: {
    en: '{course} · {points} points · {lives|# life|# lives}',
    es: '{course} · {points} puntos · {lives|# vida|# vidas}',
  },
  level: { en: 'Level {level}', es: 'Nivel {level}' },
  words: { en: '{text}', es: '{text}' },
  replace: {
    en: 'There is a level called "{name}". Replace it?',
    es: 'Ya hay un nivel llamado "{name}". ¿Lo sustituyes?',
  },
  noGame: { en: 'There is no game to save.', es: 'No hay ninguna partida que guardar.' },
  noScore: { en: 'There is no finished game to send.', es: 'No hay ninguna partida terminada que enviar.' },
  badName: {
    en: 'Type a name of 1 to {most} visible characters.',
    es: 'Escribe un nombre de 1 a {most} caracteres visibles.',
  },
  added: { en: 'Your score is in the table.', es: 'Tu puntuación está en la tabla.' },
  repeated: { en: 'That game is in the table already.', es: 'Esa partida ya está en la tabla.' },
  taken: {
    en: 'That game is in the table under another name.',
    es: 'Esa partida ya está en la tabla con otro nombre.',
  },
  notBest: {
    en: 'That name has a better score, which stays.',
    es: 'Ese nombre tiene una puntuación mejor, que se mantiene.',
  },
  tooLow: { en: 'The table is full of better scores.', es: 'La tabla está llena de puntuaciones mejores.' },
  false: {
    en: 'Refused: the server replayed the game and got another result.',
    es: 'Rechazada: el servidor ha repetido la partida y le sale otro resultado.',
  },
  unreadable: {
    en: 'The server cannot read that game. It may be of another version.',
    es: 'El servidor no puede leer esa partida. Puede que sea de otra versión.',
  },
  busy: {
    en: 'The server is busy. Send it again in a moment.',
    es: 'El servidor está ocupado. Vuelve a enviarla en un momento.',
  },
  unsaved: { en: 'The server could not write its table.', es: 'El servidor no ha podido escribir su tabla.' },
});

/** Newest first. One that is damaged is listed with its trouble, and hides no other. */
async function saves(files: PlayerFiles): Promise<Answer<Message>> {
  const items: Item<Message>[] = [];
  for (const name of (await files.names('saves')).reverse()) {
    const text = name.replace(/^([\d-]+)_(\d\d)\.(\d\d)\.(\d\d)_\w+$/, '$1 $2:$3:$4');
    const hint = await readSave(files.pathOf('saves', name)).then(
      ({ course, level, lives, points }) =>
        texts.save({
          course: course.kind === 'campaign' ? texts.level({ level }) : courseName(course),
          lives,
          points,
        }),
      (error: UserError) => error.detail,
    );
    items.push({ name, label: texts.words({ text }), hint });
  }
  return items.length > 0 ? { items } : { items, said: texts.none({ folder: files.folder('saves') }) };
}

async function levels(files: PlayerFiles): Promise<Answer<Message>> {
  const items = (await files.names('levels')).map((name) => ({ name, label: texts.words({ text: name }) }));
  return items.length > 0 ? { items } : { items, said: texts.none({ folder: files.folder('levels') }) };
}

function submissionOf(run: Run | undefined, typed: string): Submission {
  const course = run?.replay.course;
  if (!run?.game.outcome || !course || course.kind === 'own') throw new UserError(texts.noScore());
  const { data: name } = PLAYER_NAME.safeParse(typed);
  if (name === undefined) throw new UserError(texts.badName({ most: LONGEST_NAME }));
  return { version: 1, ...run.replay, course, name, points: run.game.board.points };
}

function cellsOf({ name, points, course, level, ticks }: ScoreRow): string[] {
  const seconds = Math.round(ticks / TICKS_PER_SECOND);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return [name, String(points), course.kind === 'random' ? `#${course.seed}` : String(level), time];
}

async function scores(address: string, submission?: Submission): Promise<Answer<Message>> {
  const { verdict, rows: all } = await askScores(address, submission);
  const rows = all.map((row) => ({
    table: tableOf(row.course),
    cells: cellsOf(row),
    isOwn: row.seed === submission?.seed,
  }));
  if (!verdict || !submission) return { rows };
  return {
    rows,
    table: tableOf(submission.course),
    [verdict === 'added' ? 'said' : 'problem']: texts[verdict](),
  };
}

/** `run` is the page's latest game of levels. Throws a `UserError` where it cannot be done. */
export async function answer(
  question: Question,
  files: PlayerFiles,
  run: Run | undefined,
): Promise<Answer<Message>> {
  switch (question.ask) {
    case 'saves':
      return saves(files);
    case 'deleteSave':
      await files.deleteGame(question.name);
      return saves(files);
    case 'save':
      if (!run || run.game.outcome) throw new UserError(texts.noGame());
      await files.saveGame(run);
      return { said: texts.gameSaved() };
    case 'levels':
      return levels(files);
    case 'openLevel':
      return { wall: await files.readLevel(question.name) };
    case 'saveLevel': {
      const path = await files.saveLevel(question.name, question.wall, question.replace);
      return path === undefined
        ? { doubt: texts.replace({ name: question.name }) }
        : { said: texts.saved({ path }) };
    }
    case 'scores':
      return scores(
        question.address,
        question.name === undefined ? undefined : submissionOf(run, question.name),
      );
    case 'image':
      return { image: await files.readImage(question.of) };
    case 'options':
      await files.saveOptions(question.changes, question.images);
      return { said: texts.saved({ path: files.optionsPath }) };
  }
}
