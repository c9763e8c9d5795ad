// The flags that only pong takes. The help shows them, so this file loads nothing of the game.

import { DIFFICULTIES, OPTIONS_FILES } from '../../protocol/pong/figures.js';
import { type OwnFlags, wholeNumber } from '../../settings/flags.js';
import { defineTexts } from '../../text/messages.js';
import { LEVELS, type Level, TOP_LEVEL, USUAL_LEVEL } from './levels.js';

const texts = defineTexts('pong.options', {
  heading: { en: 'Options of pong:', es: 'Opciones de pong:' },
  config: {
    en: 'the options file (default: auto.config or auto.conf, in this folder)',
    es: 'el archivo de opciones (por defecto, auto.config o auto.conf, en esta carpeta)',
  },
  difficulty: {
    en: 'with --mode levels, the difficulty, from 1 to {top} (default: each in turn)',
    es: 'con --mode levels, la dificultad, de 1 a {top} (por defecto, todas por turno)',
  },
  scores: {
    en: 'keep a table of the levels’ scores in this file',
    es: 'guarda en este archivo una tabla de puntuaciones de los niveles',
  },
  scoresPort: {
    en: 'port for the scores (default: the one after the game’s)',
    es: 'puerto para las puntuaciones (por defecto, el siguiente al del juego)',
  },
  level: {
    en: 'how well the computer plays, from 1 to {top} (default: {usual})',
    es: 'lo bien que juega el ordenador, de 1 a {top} (por defecto, {usual})',
  },
});

export interface PongFlags {
  readonly config?: string;
  readonly level?: Level;
  readonly mode?: 'guest' | 'levels';
  readonly difficulty?: (typeof DIFFICULTIES)[number];
}

const level = { usage: '--level <n>', parse: wholeNumber('--level', LEVELS[0], TOP_LEVEL) };

export const OWN_FLAGS: OwnFlags = {
  heading: texts.heading(),
  flags: [
    {
      usage: '--config <file>',
      help: texts.config(),
      commands: ['serve', 'play', 'bots'],
      isInput: true,
      usualFiles: OPTIONS_FILES,
    },
    { ...level, help: texts.level({ top: TOP_LEVEL, usual: USUAL_LEVEL }), commands: ['serve', 'play'] },
    { ...level, help: texts.level({ top: TOP_LEVEL, usual: TOP_LEVEL }), commands: ['bots'] },
    {
      usage: '--difficulty <n>',
      help: texts.difficulty({ top: DIFFICULTIES.length }),
      commands: ['bots'],
      parse: wholeNumber('--difficulty', 1, DIFFICULTIES.length),
    },
    { usage: '--scores <file>', help: texts.scores(), commands: ['serve'] },
    {
      usage: '--scores-port <n>',
      help: texts.scoresPort(),
      commands: ['serve'],
      parse: wholeNumber('--scores-port', 0, 65_535),
    },
  ],
};
