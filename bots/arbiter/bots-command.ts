import { DEFAULT_TIMEOUT_MS } from '../../protocol/pace.js';
import { formatTarget, type Target } from '../../protocol/target.js';
import { oneOf } from '../../settings/flags.js';
import { isModulePath } from '../../settings/module-file.js';
import { defineTexts } from '../../text/messages.js';
import {
  type BotsCommand,
  type BotsFlags,
  type BotsResult,
  type BotsSetup,
  noteSpareBots,
  paceOf,
} from '../commands.js';
import { checkTableFlags, type TableFlags } from './flags.js';
import { type Plan, planOf, type Wishes } from './play/plan.js';
import { playGames, type Session } from './play/session.js';
import { countOnly, everyMove } from './play/spectator.js';
import { renderSummary, standingsOf } from './play/summary.js';
import { PlayerSession, Trouble } from './player-session.js';
import { strategiesOf } from './strategies/strategies.js';

const texts = defineTexts('arbiter.bots', {
  invitation: {
    en: 'Free seats: {seats}. To join: {command}',
    es: 'Asientos libres: {seats}. Para unirte: {command}',
  },
});

type Flags = BotsFlags & TableFlags;

async function planAt(target: Target, timeoutMs: number, wishes: Wishes): Promise<Plan> {
  const session = await PlayerSession.open(target, timeoutMs);
  return planOf(session, wishes).finally(() => session.close());
}

async function play(
  game: string,
  flags: Flags,
  chosen: readonly string[],
  setup: BotsSetup,
): Promise<BotsResult> {
  const { target, seed, signal, terminal, progress } = setup;
  const timeoutMs = flags.timeout ?? DEFAULT_TIMEOUT_MS;

  const playAll = async (plan: Plan): Promise<Session> => {
    noteSpareBots(flags, plan.lanes * plan.bots, progress);
    const { watch, pauseMs } = paceOf(flags, plan, terminal);
    const session = await playGames({
      ...{ plan, seed, signal, target, timeoutMs, pauseMs },
      strategies: strategiesOf(game),
      chatsIn: plan.withPeople ? terminal.language : undefined,
      watch: watch ? everyMove(terminal, plan, game) : countOnly(progress, plan),
      invite(table, seats) {
        const command = setup.playCommand(formatTarget(target), '--game', game, '--table', String(table));
        progress.note(texts.invitation({ seats, command }));
      },
    }).finally(progress.end);
    terminal.stream.write(renderSummary(session, plan, terminal));
    return session;
  };

  // Our own server already has the options as its defaults.
  const options = setup.isThrowaway ? [] : (flags.option ?? []);
  let plan: Plan | null = null;
  let session: Session;
  try {
    plan = await planAt(target, timeoutMs, {
      ...flags,
      game,
      isModule: isModulePath(game),
      strategies: chosen,
      options,
    });
    session = await playAll(plan);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    progress.note(error.detail);
    session = { games: [], stopped: { kind: 'server', message: error.detail } };
  }

  const record = { plan, standings: standingsOf(session.games, chosen), ...session };
  if (plan && session.stopped?.kind === 'server') return { ending: 'failed', record };
  return { ending: session.games.length > 0 ? 'ok' : 'notJudged', record };
}

export const bots: BotsCommand<object, TableFlags> = {
  prepare({ game, address, flags }) {
    checkTableFlags(address, flags);
    const names = Object.keys(strategiesOf(game));
    const chosen = flags.strategy?.map(oneOf('--strategy', names)) ?? names.slice(0, 1);
    // An arbiter has many tables.
    return { sharesServer: true, play: (setup) => play(game, flags, chosen, setup) };
  },
};
