import type { Command } from 'commander';
import type { Screen } from '../bots/ruleta/console/screen.js';
import { ENCODINGS, TERMINATORS, type WireFormat } from '../bots/ruleta/console/wire-format.js';
import type { Figures } from '../protocol/ruleta/figures.js';
import { explainConnectError, formatTarget, parseTarget, type Target } from '../protocol/target.js';
import { defineTexts, type Message, UserError } from '../protocol/text.js';
import { EXIT } from './exit.js';
import { tell } from './language.js';
import { gameOption, oneOf, option, policyOption, timeoutOption, wholeNumber } from './options.js';

const DEFAULT_TIMEOUT_MS = 5000;

const texts = defineTexts('play', {
  description: { en: 'play on a server, from the console', es: 'juega en un servidor, desde la consola' },
  target: {
    en: 'HOST, HOST:PORT or [IPv6]:PORT (default: a throw-away reference server)',
    es: 'HOST, HOST:PUERTO o [IPv6]:PUERTO (por defecto, un servidor de referencia desechable)',
  },
  terminator: {
    en: 'what ends each message sent: {choices} (default: lf)',
    es: 'con qué termina cada mensaje enviado: {choices} (por defecto, lf)',
  },
  block: {
    en: 'pad each message with NULs to this many bytes',
    es: 'rellena cada mensaje con NUL hasta ese número de bytes',
  },
  encoding: {
    en: 'encoding of the messages sent: {choices} (default: utf-8)',
    es: 'codificación de los mensajes enviados: {choices} (por defecto, utf-8)',
  },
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

interface PlayFlags extends WireFormat {
  readonly policy?: string;
  readonly timeout?: number;
}

function notify(message: Message): void {
  process.stderr.write(`${tell(message)}\n`);
}

async function screenOpener(): Promise<() => Screen> {
  const { stdin, stdout, stderr, env } = process;
  if (stdin.isTTY && stdout.isTTY && env.TERM !== 'dumb') {
    const { TerminalScreen } = await import('../bots/ruleta/console/terminal-screen.js');
    return () => new TerminalScreen(stdin, stdout);
  }
  const { PipeScreen } = await import('../bots/ruleta/console/pipe-screen.js');
  return () => new PipeScreen(stdin, stdout, stderr);
}

async function playAt(target: Target, { messageLimit }: Figures, flags: PlayFlags): Promise<number> {
  const { dial } = await import('../bots/ruleta/console/link.js');
  const { ConsoleClient } = await import('../bots/ruleta/console/console.js');
  // Loaded first: once connected, the socket must not be left without a listener for its errors.
  const openScreen = await screenOpener();
  const timeoutMs = flags.timeout ?? DEFAULT_TIMEOUT_MS;

  const socket = await dial(target, timeoutMs).catch((error) => notify(explainConnectError(error, target)));
  if (!socket) return EXIT.notJudged;
  const screen = openScreen();
  if (screen.isInteractive) screen.notify(tell(texts.connected({ target: formatTarget(target) })));
  const client = new ConsoleClient(socket, screen, { format: flags, messageLimit, timeoutMs, tell });
  return (await client.run()) ? EXIT.ok : EXIT.failed;
}

async function playAlone(figures: Figures, flags: PlayFlags): Promise<number> {
  const { startThrowawayServer } = await import('../reference-server/ruleta/server.js');
  const server = await startThrowawayServer({ figures });
  notify(texts.throwaway({ target: formatTarget(server) }));
  return playAt(server, figures, flags).finally(() => server.close());
}

async function play(address: string | undefined, flags: PlayFlags): Promise<void> {
  if (flags.terminator === 'write-utf' && (flags.block || flags.encoding !== 'utf-8')) {
    throw new UserError(texts.writeUtfAlone());
  }
  const { loadRuletaPolicy } = await import('./ruleta-policy.js');
  const { figures } = await loadRuletaPolicy(flags.policy);
  process.exitCode = await (address === undefined
    ? playAlone(figures, flags)
    : playAt(parseTarget(address, figures.port), figures, flags));
}

export function addPlayCommand(program: Command): void {
  const terminator = option('--terminator <name>', texts.terminator({ choices: TERMINATORS.join(', ') }));
  const encoding = option('--encoding <name>', texts.encoding({ choices: ENCODINGS.join(', ') }));
  program
    .command('play')
    .description(tell(texts.description()))
    .argument('[target]', tell(texts.target()))
    .addOption(terminator.argParser(oneOf('--terminator', TERMINATORS)).default('lf'))
    .addOption(option('--block <bytes>', texts.block()).argParser(wholeNumber('--block', 8, 65_536)))
    .addOption(encoding.argParser(oneOf('--encoding', ENCODINGS)).default('utf-8'))
    .addOption(timeoutOption())
    .addOption(policyOption())
    .addOption(gameOption())
    .action(play);
}
