import { randomInt } from 'node:crypto';
import { type Plan, planOf, type Wishes } from '../../bots/arbiter/play/plan.js';
import { playGames, type Session } from '../../bots/arbiter/play/session.js';
import { renderSummary, standingsOf } from '../../bots/arbiter/play/summary.js';
import { PlayerSession, Trouble } from '../../bots/arbiter/player-session.js';
import { strategiesOf } from '../../bots/arbiter/strategies/strategies.js';
import { DEFAULT_TIMEOUT_MS } from '../../protocol/pace.js';
import { formatTarget, type Target } from '../../protocol/target.js';
import { shellWord } from '../../reports/rerun.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { EXIT } from '../exit.js';
import type { BotsFlags } from '../flags.js';
import { isModulePath } from '../games.js';
import { interruption } from '../interruption.js';
import { chosenLanguage } from '../language.js';
import { MAX_SEED, oneOf } from '../options.js';
import { prepareOutputs } from '../output.js';
import { createProgress, type Progress } from '../progress.js';
import { canAnimate, styleOf } from '../screen.js';
import { openSubject } from '../subject.js';
import { VERSION } from '../version.js';
import { checkTableFlags, type TableFlags } from './options.js';
import { portFor } from './port.js';
import { countOnly, everyMove } from './spectator.js';
import { arbiterVenue } from './venue.js';

const FORMAT = 1;
const READABLE_PAUSE_MS = 600;

const texts = defineTexts('arbiter.bots', {
  spare: {
    en: 'Only {playing} of the {bots} bots play: the rest have no game or no full table.',
    es: 'Solo juegan {playing} de los {bots} bots: a los demás les falta partida o una mesa completa.',
  },
  invitation: {
    en: 'Free seats: {seats}. To join: {client} {target} --game {game} --table {table}',
    es: 'Asientos libres: {seats}. Para unirte: {client} {target} --game {game} --table {table}',
  },
});

type Flags = BotsFlags & TableFlags;

async function planAt(target: Target, timeoutMs: number, wishes: Wishes): Promise<Plan> {
  const session = await PlayerSession.open(target, timeoutMs);
  return planOf(session, wishes).finally(() => session.close());
}

function invitation(target: Target, game: string, table: number, seats: number): Message {
  const client = process.env.npm_lifecycle_event === 'bots' ? 'npm run play --' : 'ruleta-bench play';
  return texts.invitation({
    client,
    target: shellWord(formatTarget(target)),
    game: shellWord(game),
    table,
    seats,
  });
}

/** An arbiter has many tables, so there is no call to keep others off the server. */
function sharingTheServer(progress: Progress): Progress {
  return { ...progress, note: (message) => message.key !== 'subject.remote' && progress.note(message) };
}

export async function run(address: string | undefined, flags: Flags): Promise<void> {
  checkTableFlags(address, flags);
  const { game, launch, option = [] } = flags;
  const strategies = strategiesOf(game);
  const names = Object.keys(strategies);
  const chosen = flags.strategy?.map(oneOf('--strategy', names)) ?? names.slice(0, 1);
  const venue = arbiterVenue(game, await portFor(flags), option);
  const outputs = await prepareOutputs({ json: flags.json }, [
    flags.policy,
    isModulePath(game) ? game : undefined,
  ]);

  const screen = outputs.human;
  const look = { language: chosenLanguage(), colour: styleOf(screen).colour };
  const progress = sharingTheServer(createProgress(screen, look.language));
  const seed = flags.seed ?? randomInt(MAX_SEED);
  const timeoutMs = flags.timeout ?? DEFAULT_TIMEOUT_MS;
  const signal = interruption();
  const subject = await openSubject(
    address,
    { launch, seed },
    { command: 'bots', game, venue, progress, screen, signal },
  );
  const { target } = subject;
  const startedAt = new Date();

  const play = async (plan: Plan): Promise<Session> => {
    const playing = plan.lanes * plan.bots;
    if (flags.bots !== undefined && playing < flags.bots)
      progress.note(texts.spare({ playing, bots: flags.bots }));
    const watch = flags.watch ?? (plan.games === 1 || plan.withPeople);
    const isFollowed = plan.withPeople || (watch && canAnimate(screen));
    const session = await playGames({
      ...{ plan, strategies, seed, signal, target, timeoutMs },
      pauseMs: flags.pause ?? (isFollowed ? READABLE_PAUSE_MS : 0),
      chatsIn: plan.withPeople ? look.language : undefined,
      watch: watch ? everyMove(screen, plan, game, look) : countOnly(progress, plan),
      invite: (table, seats) => progress.note(invitation(target, game, table, seats)),
    }).finally(progress.end);
    screen.write(renderSummary(session, plan, look));
    return session;
  };

  // Our own server already has the options as its defaults.
  const options = subject.kind === 'reference' ? [] : option;
  let plan: Plan | null = null;
  let session: Session;
  try {
    plan = await planAt(target, timeoutMs, {
      ...flags,
      isModule: isModulePath(game),
      strategies: chosen,
      options,
    });
    session = await play(plan);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    progress.note(error.detail);
    session = { games: [], stopped: { kind: 'server', message: error.detail } };
  } finally {
    await subject.close();
  }

  const body = {
    format: FORMAT,
    version: VERSION,
    command: 'bots',
    game,
    subject: subject.kind,
    target: formatTarget(target),
    seed,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    plan,
    launch: subject.launch(),
    standings: standingsOf(session.games, chosen),
    ...session,
  };
  await outputs.writeJson({ ...body, texts: textsUsedBy(body) });
  if (plan && session.stopped?.kind === 'server') process.exitCode = EXIT.failed;
  else process.exitCode = session.games.length > 0 ? EXIT.ok : EXIT.notJudged;
}
