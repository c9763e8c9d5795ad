import { randomInt } from 'node:crypto';
import { completerFor } from '../../bots/arbiter/console/commands.js';
import { ArbiterConsole, type ConsoleSetup } from '../../bots/arbiter/console/console.js';
import { Opponents } from '../../bots/arbiter/play/opponents.js';
import { PlayerSession, Trouble } from '../../bots/arbiter/player-session.js';
import { strategiesOf } from '../../bots/arbiter/strategies/strategies.js';
import { anyLegalMove } from '../../bots/arbiter/strategies/strategy.js';
import { screenOpener } from '../../bots/console/open-screen.js';
import { DEFAULT_CHAT_PORT } from '../../protocol/arbiter/figures.js';
import { formatTarget, parseTarget, type Target } from '../../protocol/target.js';
import { wrap } from '../../reports/terminal/page.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { EXIT } from '../exit.js';
import type { PlayFlags } from '../flags.js';
import { isModulePath } from '../games.js';
import { chosenLanguage, tell } from '../language.js';
import { MAX_SEED, oneOf } from '../options.js';
import { canAnimate, styleOf } from '../screen.js';
import { checkTableFlags, type TableFlags } from './options.js';
import { portFor } from './port.js';
import { arbiterVenue } from './venue.js';

const DEFAULT_TIMEOUT_MS = 10_000;
const READABLE_PAUSE_MS = 500;
/** Long enough to take in the tiles that a bot opens. */
const MEMORY_PAUSE_MS = 1400;

const texts = defineTexts('arbiter.play', {
  throwaway: {
    en: 'No address was given: you play against bots, on a throw-away server at {target}.',
    es: 'No has dado ninguna dirección: juegas contra bots, en un servidor desechable en {target}.',
  },
  connected: {
    en: 'Connected to {target}. /say TEXT chats, /help lists the rest, and Ctrl-C leaves.',
    es: 'Conectado a {target}. /di TEXTO es para hablar, /ayuda lista lo demás y Ctrl-C sale.',
  },
  rivalAlone: {
    en: '--rival is for playing with no address. To seat bots on a server, use the bots command.',
    es: '--rival es para jugar sin dirección. Para sentar bots en un servidor, usa el comando bots.',
  },
});

interface Flags extends PlayFlags, TableFlags {
  readonly name?: string;
  readonly chatPort?: number;
  readonly rival?: string;
}

function fold(sentence: string): string {
  return canAnimate(process.stdout) ? wrap(sentence, styleOf(process.stdout).width).join('\n') : sentence;
}

function notify(message: Message): void {
  process.stderr.write(`${fold(tell(message))}\n`);
}

/** Every server takes ASCII. */
function userName({ USER, USERNAME }: NodeJS.ProcessEnv): string {
  return (
    (USER ?? USERNAME ?? '')
      .normalize('NFD')
      .replace(/[^\w-]/g, '')
      .slice(0, 16) || 'player'
  );
}

function reportTrouble(error: unknown): undefined {
  if (!(error instanceof Trouble)) throw error;
  notify(error.detail);
}

async function playAt(target: Target, flags: Flags, opponents?: Opponents): Promise<number> {
  const openScreen = await screenOpener({ complete: completerFor(chosenLanguage()) });
  const session = await PlayerSession.open(target, flags.timeout ?? DEFAULT_TIMEOUT_MS).catch(reportTrouble);
  if (!session) return EXIT.notJudged;
  const screen = openScreen();
  if (screen.isInteractive) screen.notify(fold(tell(texts.connected({ target: formatTarget(target) }))));
  const setup: ConsoleSetup = {
    game: flags.game,
    isModule: isModulePath(flags.game),
    language: chosenLanguage(),
    colour: styleOf(process.stdout).colour,
    fold,
    name: flags.name,
    usualName: userName(process.env),
    table: flags.table,
    options: opponents ? [] : flags.option,
    chatPort: flags.chatPort ?? DEFAULT_CHAT_PORT,
    opponents,
  };
  try {
    await new ArbiterConsole(session, screen, setup).run();
    return EXIT.ok;
  } catch (error) {
    reportTrouble(error);
    return EXIT.failed;
  } finally {
    await session.close();
  }
}

async function playAlone(flags: Flags): Promise<number> {
  const strategies = strategiesOf(flags.game);
  const names = Object.keys(strategies);
  const strategy = strategies[oneOf('--rival', names)(flags.rival ?? names[0] ?? '')] ?? anyLegalMove;
  const { option = [] } = flags;
  // Bots do not mind waiting.
  const options = option.some((word) => word.startsWith('clock=')) ? option : [...option, 'clock=0'];
  const server = await arbiterVenue(flags.game, 0, options).startThrowaway(randomInt(MAX_SEED));
  const target = { host: server.host, port: server.port };
  const pauseMs = flags.game === 'memory' ? MEMORY_PAUSE_MS : READABLE_PAUSE_MS;
  const opponents = new Opponents(
    {
      target,
      timeoutMs: DEFAULT_TIMEOUT_MS,
      pauseMs: canAnimate(process.stdout) ? pauseMs : 0,
      chatsIn: chosenLanguage(),
    },
    strategy,
    (bound) => randomInt(bound),
  );
  notify(texts.throwaway({ target: formatTarget(target) }));
  return playAt(target, flags, opponents).finally(() => opponents.close().then(() => server.close()));
}

export async function run(address: string | undefined, flags: Flags): Promise<void> {
  checkTableFlags(address, flags);
  if (address !== undefined && flags.rival !== undefined) throw new UserError(texts.rivalAlone());
  const port = await portFor(flags);
  process.exitCode = await (address === undefined
    ? playAlone(flags)
    : playAt(parseTarget(address, port), flags));
}
