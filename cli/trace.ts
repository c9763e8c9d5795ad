import { wholeNumber } from '../settings/flags.js';
import { defineTexts } from '../text/messages.js';
import { addGameAction } from './game-option.js';
import { addTargetCommand, option, policyOption } from './options.js';
import type { CommandDeclaration } from './program.js';
import type { TraceFlags } from './trace-run.js';

const texts = defineTexts('trace', {
  description: {
    en: 'sit between a client and a server, and show what they say',
    es: 'se pone entre un cliente y un servidor, y muestra lo que se dicen',
  },
  host: {
    en: 'address to listen on: 0.0.0.0 or :: opens it to the network (default: 127.0.0.1)',
    es: 'dirección en la que escuchar: 0.0.0.0 o :: lo abren a la red (por defecto, 127.0.0.1)',
  },
  port: {
    en: "port for the clients (default: the game's, or the next one if the server has it on this machine)",
    es: 'puerto para los clientes (por defecto, el del juego, o el siguiente si el servidor lo ocupa en este equipo)',
  },
  json: {
    en: 'save the session as JSON (- for standard output)',
    es: 'guarda la sesión en JSON (- para la salida estándar)',
  },
  html: {
    en: 'save the session as one web page (- for standard output)',
    es: 'guarda la sesión como una sola página web (- para la salida estándar)',
  },
});

export const trace: CommandDeclaration = (program) => {
  const command = addTargetCommand(program, 'trace', texts.description())
    .addOption(option('--host <host>', texts.host()))
    .addOption(option('--port <n>', texts.port()).argParser(wholeNumber('--port', 0, 65_535)))
    .addOption(policyOption())
    .addOption(option('--json <file>', texts.json()))
    .addOption(option('--html <file>', texts.html()));
  return {
    command,
    complete: () =>
      addGameAction<TraceFlags>(command, 'trace', async (game) =>
        (await import('./trace-run.js')).runTrace(game),
      ),
  };
};
