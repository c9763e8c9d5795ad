import type { Command } from 'commander';
import { defineTexts } from '../text/messages.js';
import { dispatch } from './dispatch.js';
import { addJudgedCommand, onlyOption } from './judged-command.js';
import { option, wholeNumber } from './options.js';

const MOST_BOTS = 1000;
const DEFAULT_SECONDS = 10;
const MOST_SECONDS = 3600;
const HIGHEST_RATE = 100_000;

const texts = defineTexts('load', {
  description: {
    en: 'test the ceiling and turn locking with many bots at once, and time the server',
    es: 'prueba el máximo de clientes y el bloqueo de turnos con muchos bots a la vez, y mide el servidor',
  },
  bots: {
    en: "bots at once, as far as the server admits them (default: 50, or the policy's ceiling; pong: 10 strangers)",
    es: 'bots a la vez, hasta donde admita el servidor (por defecto, 50 o el máximo de la política; pong: 10 intrusos)',
  },
  duration: {
    en: 'seconds of load, shared among the scenarios (default: {seconds})',
    es: 'segundos de carga, repartidos entre los escenarios (por defecto, {seconds})',
  },
  rate: {
    en: 'moves a second among all the bots, in plain play; not for pong (default: as fast as the server answers)',
    es: 'jugadas por segundo entre todos los bots, en el juego normal; no para pong (por defecto, al ritmo del servidor)',
  },
});

export function addLoadCommand(program: Command): void {
  const command = addJudgedCommand(program, 'load', texts.description(), [
    option('--bots <n>', texts.bots()).argParser(wholeNumber('--bots', 1, MOST_BOTS)),
    option('--duration <seconds>', texts.duration({ seconds: DEFAULT_SECONDS }))
      .argParser(wholeNumber('--duration', 1, MOST_SECONDS))
      .default(DEFAULT_SECONDS),
    option('--rate <n>', texts.rate()).argParser(wholeNumber('--rate', 1, HIGHEST_RATE)),
    onlyOption('capacity.*'),
  ]);
  dispatch(command, 'load');
}
