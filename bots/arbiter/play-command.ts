import { randomInt } from 'node:crypto';
import { DEFAULT_CHAT_PORT } from '../../protocol/arbiter/figures.js';
import { formatTarget, type Target } from '../../protocol/target.js';
import { oneOf } from '../../settings/flags.js';
import { isModulePath } from '../../settings/module-file.js';
import { defineTexts, UserError } from '../../text/messages.js';
import type { Ending, PlayCommand, PlaySetup } from '../commands.js';
import { screenOpener } from '../console/open-screen.js';
import { completerFor } from './console/commands.js';
import { ArbiterConsole, type ConsoleSetup } from './console/console.js';
import { checkTableFlags, type TableFlags } from './flags.js';
import { Opponents } from './play/opponents.js';
import { PlayerSession, Trouble } from './player-session.js';
import { strategiesOf } from './strategies/strategies.js';
import { anyLegalMove } from './strategies/strategy.js';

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

interface Flags extends TableFlags {
  readonly name?: string;
  readonly chatPort?: number;
  readonly rival?: string;
}

type Setup = PlaySetup<object, Flags>;

/** Every server takes ASCII. */
function userName({ USER, USERNAME }: NodeJS.ProcessEnv): string {
  return (
    (USER ?? USERNAME ?? '')
      .normalize('NFD')
      .replace(/[^\w-]/g, '')
      .slice(0, 16) || 'player'
  );
}

async function playAt(
  target: Target,
  { game, flags, terminal, warn }: Setup,
  opponents?: Opponents,
): Promise<Ending> {
  const { language, colour, fold, tell } = terminal;
  const reportTrouble = (error: unknown): undefined => {
    if (!(error instanceof Trouble)) throw error;
    warn(error.detail);
  };
  const openScreen = await screenOpener({ complete: completerFor(language) });
  const session = await PlayerSession.open(target, flags.timeout ?? DEFAULT_TIMEOUT_MS).catch(reportTrouble);
  if (!session) return 'notJudged';
  const screen = openScreen();
  if (screen.isInteractive) screen.notify(fold(tell(texts.connected({ target: formatTarget(target) }))));
  const setup: ConsoleSetup = {
    game,
    isModule: isModulePath(game),
    language,
    colour,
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
    return 'ok';
  } catch (error) {
    reportTrouble(error);
    return 'failed';
  } finally {
    await session.close();
  }
}

async function playAlone(setup: Setup): Promise<Ending> {
  const { game, flags, terminal } = setup;
  const strategies = strategiesOf(game);
  const names = Object.keys(strategies);
  const strategy = strategies[oneOf('--rival', names)(flags.rival ?? names[0] ?? '')] ?? anyLegalMove;
  const { option = [] } = flags;
  // Bots do not mind waiting.
  const options = option.some((word) => word.startsWith('clock=')) ? option : [...option, 'clock=0'];
  const server = await setup.startThrowaway({ option: options });
  const target = { host: server.host, port: server.port };
  const pauseMs = game === 'memory' ? MEMORY_PAUSE_MS : READABLE_PAUSE_MS;
  const opponents = new Opponents(
    {
      target,
      timeoutMs: DEFAULT_TIMEOUT_MS,
      pauseMs: terminal.canAnimate ? pauseMs : 0,
      chatsIn: terminal.language,
    },
    strategy,
    (bound) => randomInt(bound),
  );
  setup.warn(texts.throwaway({ target: formatTarget(target) }));
  return playAt(target, setup, opponents).finally(() => opponents.close().then(() => server.close()));
}

export const play: PlayCommand<object, Flags> = {
  async play(setup) {
    const { address, target, flags } = setup;
    checkTableFlags(address, flags);
    if (target && flags.rival !== undefined) throw new UserError(texts.rivalAlone());
    return target ? playAt(target, setup) : playAlone(setup);
  },
};
