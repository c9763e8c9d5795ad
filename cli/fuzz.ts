import type { Command } from 'commander';
import { defineTexts } from '../text/messages.js';
import { dispatch } from './dispatch.js';
import { USUAL_FUZZ_SECONDS } from './flags.js';
import { tell } from './language.js';
import { option, policyOption, seedOption, timeoutOption, wholeNumber } from './options.js';
import { formatOptions } from './output.js';

const MOST_RUNS = 1_000_000;
const LONGEST_SECONDS = 86_400;

const texts = defineTexts('fuzz', {
  description: {
    en: 'look for faults with random messages and sequences, and shrink each to a few lines',
    es: 'busca fallos con mensajes y secuencias al azar, y reduce cada uno a unas pocas líneas',
  },
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: our own throw-away server)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, nuestro servidor de prueba)',
  },
  runs: {
    en: 'stop after this many runs, each one sequence and one batch of messages',
    es: 'termina tras tantas rondas, cada una con una secuencia y un lote de mensajes',
  },
  duration: {
    en: 'stop after this many seconds (default, without --runs: {seconds})',
    es: 'termina tras tantos segundos (por defecto, sin --runs, {seconds})',
  },
  replay: {
    en: 'play again the findings that an earlier run saved, or those of its --json record',
    es: 'repite los hallazgos que guardó otra ejecución, o los de su registro --json',
  },
  launch: {
    en: 'start the server with this command, so that its deaths can be shrunk too',
    es: 'arranca el servidor con este comando, para poder reducir también sus caídas',
  },
  dialect: {
    en: 'file that describes the server’s own commands',
    es: 'archivo que describe los comandos propios del servidor',
  },
});

export function addFuzzCommand(program: Command): void {
  const command = program
    .command('fuzz')
    .description(tell(texts.description()))
    .argument('[target]', tell(texts.target()))
    .addOption(option('--runs <n>', texts.runs()).argParser(wholeNumber('--runs', 1, MOST_RUNS)))
    .addOption(
      option('--duration <seconds>', texts.duration({ seconds: USUAL_FUZZ_SECONDS })).argParser(
        wholeNumber('--duration', 1, LONGEST_SECONDS),
      ),
    )
    .addOption(option('--replay <file>', texts.replay()))
    .addOption(option('--launch <cmd>', texts.launch()))
    .addOption(policyOption())
    .addOption(option('--dialect <file>', texts.dialect()))
    .addOption(timeoutOption())
    .addOption(seedOption());
  for (const format of formatOptions()) command.addOption(format);
  dispatch(command, 'fuzz');
}
