import type { Option } from 'commander';
import { defineTexts } from '../../protocol/text.js';
import { type OwnOptions, option } from '../options.js';

const texts = defineTexts('arbiter.options', {
  option: {
    en: 'an option of the game, such as players=3, size=6, rounds=10 or clock=0; may be repeated',
    es: 'una opción del juego, como players=3, size=6, rounds=10 o clock=0; se puede repetir',
  },
});

function gameSetting(): Option {
  return option('--option <key=n>', texts.option()).argParser((word, earlier: string[] = []) => [
    ...earlier,
    word,
  ]);
}

export const ARBITER_OPTIONS: OwnOptions = {
  serve: () => [gameSetting()],
  play: () => [gameSetting()],
  bots: () => [gameSetting()],
};
