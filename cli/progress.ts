import picocolors from 'picocolors';
import type { Progress } from '../bots/commands.js';
import { defineTexts, type Language, type Message, say } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import { canAnimate, type Screen, styleOf } from './screen.js';

const BAR_WIDTH = 20;
const ERASE_REST_OF_LINE = '\x1b[K';
const LINES_IN_A_PIPE = 4;

const texts = defineTexts('progress', {
  count: { en: '{done}/{total} cases', es: '{done}/{total} casos' },
  withFailed: {
    en: '{done}/{total} cases, failed: {failed}',
    es: '{done}/{total} casos, fallidos: {failed}',
  },
});

type Tell = (message: Message) => string;

function countOf(done: number, total: number, failed: number): Message {
  return (failed > 0 ? texts.withFailed : texts.count)({ done, total, failed });
}

function plainProgress(stream: Screen, tell: Tell): Progress {
  let linesWritten = 0;
  const note = (message: Message): void => void stream.write(`${tell(message)}\n`);
  return {
    note,
    update(done, total, _currentId, failed, words = countOf(done, total, failed)) {
      const due = Math.floor((LINES_IN_A_PIPE * done) / total);
      if (due > linesWritten) {
        linesWritten = due;
        note(words);
      }
    },
    end: () => {},
  };
}

function animatedProgress(stream: Screen, tell: Tell): Progress {
  // One line that fits the screen needs no library, whose loading would show in a short run.
  const draw = (text: string): void => void stream.write(`\r${text}${ERASE_REST_OF_LINE}`);
  const { green, red } = picocolors.createColors(styleOf(stream).colour);
  let line = '';
  return {
    note(message) {
      if (line) draw('');
      stream.write(`${tell(message)}\n`);
      if (line) draw(line);
    },
    update(done, total, currentId, failed, words = countOf(done, total, failed)) {
      const bar = '█'
        .repeat(Math.round((BAR_WIDTH * done) / Math.max(total, done, 1)))
        .padEnd(BAR_WIDTH, '░');
      const label = `${tell(words)}  ${plainText(currentId)}`;
      const room = Math.max(styleOf(stream).width - BAR_WIDTH - 2, 0);
      line = `${(failed > 0 ? red : green)(bar)} ${label.slice(0, room)}`;
      draw(line);
    },
    end() {
      if (line) draw('');
      line = '';
    },
  };
}

export function createProgress(stream: Screen, language: Language): Progress {
  const tell: Tell = (message) => plainText(say(message, language));
  return (canAnimate(stream) ? animatedProgress : plainProgress)(stream, tell);
}
