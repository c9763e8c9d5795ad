import { screenOpener } from '../../bots/console/open-screen.js';
import type { Screen } from '../../bots/console/screen.js';
import { ConsoleClient } from '../../bots/ruleta/console/console.js';
import { RULETA_TERMINAL } from '../../bots/ruleta/console/terminal.js';
import type { WireFormat } from '../../bots/ruleta/console/wire-format.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { explainConnectError, formatTarget, parseTarget, type Target } from '../../protocol/target.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { EXIT } from '../exit.js';
import type { PlayFlags } from '../flags.js';
import { tell } from '../language.js';
import { loadRuletaPolicy } from './policy.js';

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

type Flags = PlayFlags & WireFormat;

function notify(message: Message): void {
  process.stderr.write(`${tell(message)}\n`);
}

async function playAt(target: Target, { messageLimit }: Figures, flags: Flags): Promise<number> {
  const openScreen = await screenOpener(RULETA_TERMINAL);
  const timeoutMs = flags.timeout ?? DEFAULT_TIMEOUT_MS;

  const greet = (): Screen => {
    const screen = openScreen();
    if (screen.isInteractive) screen.notify(tell(texts.connected({ target: formatTarget(target) })));
    return screen;
  };
  const client = await ConsoleClient.connect(target, greet, {
    format: flags,
    messageLimit,
    timeoutMs,
    tell,
  }).catch((error) => notify(explainConnectError(error, target)));
  if (!client) return EXIT.notJudged;
  return (await client.run()) ? EXIT.ok : EXIT.failed;
}

async function playAlone(figures: Figures, flags: Flags): Promise<number> {
  const { startThrowawayServer } = await import('../../reference-server/ruleta/server.js');
  const server = await startThrowawayServer({ figures });
  notify(texts.throwaway({ target: formatTarget(server) }));
  return playAt(server, figures, flags).finally(() => server.close());
}

export async function run(address: string | undefined, flags: Flags): Promise<void> {
  if (flags.terminator === 'write-utf' && (flags.block || flags.encoding !== 'utf-8')) {
    throw new UserError(texts.writeUtfAlone());
  }
  const { figures } = await loadRuletaPolicy(flags.policy);
  process.exitCode = await (address === undefined
    ? playAlone(figures, flags)
    : playAt(parseTarget(address, figures.port), figures, flags));
}
