import { DEFAULT_TIMEOUT_MS } from '../../protocol/pace.js';
import type { GivenDialect } from '../../protocol/ruleta/client/dialect.js';
import { dialectDocument } from '../../protocol/ruleta/client/dialect-document.js';
import { healthOf } from '../../protocol/ruleta/client/health.js';
import { Remote } from '../../protocol/ruleta/client/remote.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { formatTarget } from '../../protocol/target.js';
import { oneOf } from '../../settings/flags.js';
import { defineTexts, UserError } from '../../text/messages.js';
import {
  type BotsCommand,
  type BotsFlags,
  type BotsResult,
  type BotsSetup,
  type Ending,
  noteSpareBots,
  paceOf,
  type Request,
} from '../commands.js';
import { Commentary } from './play/commentary.js';
import { type Plan, planOf } from './play/plan.js';
import { playGames, type Session } from './play/session.js';
import { standingsOf } from './play/standings.js';
import { renderSummary } from './play/summary.js';
import { Solver } from './solver/solver.js';
import { STRATEGY_NAMES } from './strategies/strategies.js';

const texts = defineTexts('bots.run', {
  leftOut: {
    en: 'The policy leaves out the game of --mode {mode}.',
    es: 'La política excluye la partida de --mode {mode}.',
  },
  discovering: { en: 'Learning how the server talks…', es: 'Averiguando cómo habla el servidor…' },
  invitation: {
    en: 'Free seats: {people}. Join now: connect with “{client}” or your own client, log in and send {command}',
    es: 'Asientos libres: {people}. Únete ya: conéctate con «{client}» o con tu cliente, inicia sesión y envía {command}',
  },
  reference: {
    en: 'These games were against our own throw-away server.',
    es: 'Estas partidas se han jugado contra nuestro servidor de prueba.',
  },
  diagnose: {
    en: 'The conformance command examines the server step by step.',
    es: 'El comando conformance examina el servidor paso a paso.',
  },
});

interface Flags extends BotsFlags {
  readonly mode?: 'solo' | 'group';
}

interface Files {
  readonly dialect?: GivenDialect | undefined;
  readonly proverbs?: readonly string[] | undefined;
}

/** What `play` needs to talk as this server does. */
function playWords({ target, dialect, encoding }: Remote): string[] {
  const { send, blockSize } = dialect.framing;
  const terminator = { block: 'none', 'lf-block': 'lf' }[send as string] ?? send;
  return [
    formatTarget(target),
    ...(terminator === 'lf' ? [] : ['--terminator', terminator]),
    ...(send.endsWith('block') ? ['--block', String(blockSize)] : []),
    ...(encoding === 'windows-1252' ? ['--encoding', encoding] : []),
  ];
}

function endingOf({ games, stopped }: Session): Ending {
  if (stopped?.kind === 'server') return 'failed';
  return games.length > 0 ? 'ok' : 'notJudged';
}

async function play(
  plan: Plan,
  request: Request<Figures, Flags, Files>,
  setup: BotsSetup,
): Promise<BotsResult> {
  const { flags, policy, files } = request;
  const { target, signal, terminal, progress } = setup;
  const remote = new Remote({
    target,
    timeoutMs: flags.timeout ?? DEFAULT_TIMEOUT_MS,
    figures: policy.figures,
    dialect: files.dialect ?? {},
    solver: new Solver(files.proverbs),
    skipsWaits: plan.people === 0,
    without: policy.without.includes('solo.start') ? ['solo'] : [],
  });

  noteSpareBots(flags, plan.lanes * plan.seats, progress);
  progress.note(texts.discovering());
  const { watch, pauseMs } = paceOf(flags, { games: plan.games, withPeople: plan.people > 0 }, terminal);
  const session = await playGames(remote, plan, {
    proverbs: files.proverbs,
    signal,
    pauseMs,
    spectator: new Commentary((line) => void terminal.stream.write(`${line}\n`), plan, {
      ...terminal,
      watch,
    }),
    // A server that discovery kills is brought back where it can be. One that dies in a game is not.
    aftercare: setup.monitor({
      journal: remote.journal,
      health: () => healthOf(remote, false),
      restartedAt: (restarted) => remote.restartedAt(restarted),
    }),
    invite: (command) =>
      texts.invitation({ people: plan.people, client: setup.playCommand(...playWords(remote)), command }),
  });

  terminal.stream.write(renderSummary(session, plan, terminal));
  if (session.stopped?.kind === 'server') progress.note(texts.diagnose());
  if (setup.isThrowaway) progress.note(texts.reference());
  const record = {
    target: formatTarget(remote.target),
    plan,
    dialect: dialectDocument(remote),
    standings: standingsOf(session.games, plan.strategies),
    ...session,
  };
  return { ending: endingOf(session), record, wasCutShort: !!session.stopped };
}

export const bots: BotsCommand<Figures, Flags, Files> = {
  modes: ['solo', 'group'],
  prepare(request) {
    const { flags, policy } = request;
    const strategies = flags.strategy?.map(oneOf('--strategy', STRATEGY_NAMES));
    const plan = planOf({ ...flags, strategies }, policy.figures);
    if (policy.without.includes(`${plan.mode}.start`))
      throw new UserError(texts.leftOut({ mode: plan.mode }));
    return { sharesServer: plan.people > 0, play: (setup) => play(plan, request, setup) };
  },
};
