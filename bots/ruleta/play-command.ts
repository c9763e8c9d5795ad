import { stated } from '../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { explainConnectError, formatTarget, type Target } from '../../protocol/target.js';
import { defineTexts, UserError } from '../../text/messages.js';
import type { Ending, PlayCommand, PlaySetup } from '../commands.js';
import { screenOpener } from '../console/open-screen.js';
import type { Screen } from '../console/screen.js';
import { ConsoleClient } from './console/console.js';
import { terminalFor } from './console/terminal.js';
import type { WireFormat } from './console/wire-format.js';

const DEFAULT_TIMEOUT_MS = 5000;

const texts = defineTexts('ruleta.play', {
  writeUtfAlone: {
    en: '--terminator write-utf has its own length and encoding: leave out --block and --encoding.',
    es: '--terminator write-utf lleva su propia longitud y codificación: quita --block y --encoding.',
  },
  throwaway: {
    en: 'No address was given: this is a throw-away reference server at {target}. Nothing is saved.',
    es: 'No has dado ninguna dirección: este es un servidor de referencia desechable, en {target}. No se guarda nada.',
  },
  connected: {
    en: 'Connected to {target}. Tab completes a command, and twice lists them. SALIR or Ctrl-C leaves.',
    es: 'Conectado a {target}. Tab completa un comando y, dos veces, los lista. Sal con SALIR o Ctrl-C.',
  },
});

async function playAt(target: Target, setup: PlaySetup<Figures, WireFormat>): Promise<Ending> {
  const {
    flags,
    warn,
    terminal: { tell },
  } = setup;
  const { figures } = setup.policy;
  const openScreen = await screenOpener(terminalFor(figures));
  const timeoutMs = flags.timeout ?? DEFAULT_TIMEOUT_MS;

  const greet = (): Screen => {
    const screen = openScreen();
    if (screen.isInteractive) screen.notify(tell(texts.connected({ target: formatTarget(target) })));
    return screen;
  };
  const client = await ConsoleClient.connect(target, greet, {
    format: flags,
    messageLimit: figures.messageLimit,
    quit: stated(figures, 'quit'),
    timeoutMs,
    tell,
  }).catch((error) => warn(explainConnectError(error, target)));
  if (!client) return 'notJudged';
  return (await client.run()) ? 'ok' : 'failed';
}

export const play: PlayCommand<Figures, WireFormat> = {
  async play(setup) {
    const { flags, target } = setup;
    if (flags.terminator === 'write-utf' && (flags.block || flags.encoding !== 'utf-8'))
      throw new UserError(texts.writeUtfAlone());
    if (target) return playAt(target, setup);
    const server = await setup.startThrowaway();
    setup.warn(texts.throwaway({ target: formatTarget(server) }));
    return playAt(server, setup).finally(() => server.close());
  },
};
