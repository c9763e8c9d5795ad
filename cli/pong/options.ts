import type { Option } from 'commander';
import { LEVELS, type Level, TOP_LEVEL, USUAL_LEVEL } from '../../bots/pong/levels.js';
import { defineTexts } from '../../text/messages.js';
import { type OwnOptions, option, wholeNumber } from '../options.js';

const texts = defineTexts('pong.options', {
  config: {
    en: 'the options file (default: auto.config or auto.conf, in this folder)',
    es: 'el archivo de opciones (por defecto, auto.config o auto.conf, en esta carpeta)',
  },
  level: {
    en: 'how well the computer plays, from 1 to {top} (default: {usual})',
    es: 'lo bien que juega el ordenador, de 1 a {top} (por defecto, {usual})',
  },
});

export interface PongFlags {
  readonly config?: string;
  readonly level?: Level;
}

function own(usual: Level): () => Option[] {
  return () => [
    option('--config <file>', texts.config()),
    option('--level <n>', texts.level({ top: TOP_LEVEL, usual })).argParser(
      wholeNumber('--level', LEVELS[0], TOP_LEVEL),
    ),
  ];
}

export const PONG_OPTIONS: OwnOptions = {
  serve: own(USUAL_LEVEL),
  play: own(USUAL_LEVEL),
  bots: own(TOP_LEVEL),
};
