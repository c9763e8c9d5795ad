import { randomInt } from 'node:crypto';
import { Commentary } from '../../bots/ruleta/play/commentary.js';
import { type Plan, planOf } from '../../bots/ruleta/play/plan.js';
import { playGames, type Session } from '../../bots/ruleta/play/session.js';
import { standingsOf } from '../../bots/ruleta/play/standings.js';
import { renderSummary } from '../../bots/ruleta/play/summary.js';
import { Solver } from '../../bots/ruleta/solver/solver.js';
import { STRATEGY_NAMES } from '../../bots/ruleta/strategies/strategies.js';
import { ServerMonitor } from '../../conformance/engine/server-monitor.js';
import { DEFAULT_TIMEOUT_MS } from '../../protocol/pace.js';
import { dialectDocument, readDialectFile } from '../../protocol/ruleta/client/dialect-file.js';
import { healthOf } from '../../protocol/ruleta/client/health.js';
import { Remote } from '../../protocol/ruleta/client/remote.js';
import type { Aftercare } from '../../protocol/ruleta/discovery/discover.js';
import { readProverbs } from '../../protocol/ruleta/proverb-file.js';
import { formatTarget } from '../../protocol/target.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { EXIT } from '../exit.js';
import type { BotsFlags } from '../flags.js';
import { interruption } from '../interruption.js';
import { chosenLanguage } from '../language.js';
import { MAX_SEED, oneOf } from '../options.js';
import { prepareOutputs } from '../output.js';
import { createProgress, type Progress } from '../progress.js';
import { canAnimate, styleOf } from '../screen.js';
import { openSubject, type Subject } from '../subject.js';
import { VERSION } from '../version.js';
import { loadRuletaPolicy } from './policy.js';
import { ruletaVenue } from './venue.js';

const FORMAT = 1;
const READABLE_PAUSE_MS = 600;

const texts = defineTexts('bots.run', {
  leftOut: {
    en: 'The policy leaves out the game of --mode {mode}.',
    es: 'La política excluye la partida de --mode {mode}.',
  },
  spare: {
    en: 'Only {playing} of the {bots} bots play: the rest have no game or no full table.',
    es: 'Solo juegan {playing} de los {bots} bots: a los demás les falta partida o una mesa completa.',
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

export async function run(address: string | undefined, flags: BotsFlags): Promise<void> {
  const { figures, without } = await loadRuletaPolicy(flags.policy);
  const strategies = flags.strategy?.map(oneOf('--strategy', STRATEGY_NAMES));
  const plan = planOf({ ...flags, strategies }, figures);
  if (without.includes(`${plan.mode}.start`)) throw new UserError(texts.leftOut({ mode: plan.mode }));
  const dialect = flags.dialect === undefined ? {} : await readDialectFile(flags.dialect);
  const proverbs =
    flags.proverbs === undefined ? undefined : await readProverbs(flags.proverbs, figures.messageLimit);
  const outputs = await prepareOutputs({ json: flags.json }, [flags.policy, flags.dialect, flags.proverbs]);

  const screen = outputs.human;
  const look = { language: chosenLanguage(), ...styleOf(screen) };
  const progress = progressFor(plan, createProgress(screen, look.language));
  const seed = flags.seed ?? randomInt(MAX_SEED);
  const signal = interruption();
  const context = {
    command: 'bots',
    game: flags.game,
    venue: ruletaVenue(figures, proverbs),
    progress,
    screen,
    signal,
  };
  const subject = await openSubject(address, { launch: flags.launch, seed }, context);
  const timeoutMs = flags.timeout ?? DEFAULT_TIMEOUT_MS;
  const remote = new Remote({
    target: subject.target,
    timeoutMs,
    figures,
    dialect,
    solver: new Solver(proverbs),
    without: without.includes('solo.start') ? ['solo'] : [],
  });

  const playing = plan.lanes * plan.seats;
  if (flags.bots !== undefined && playing < flags.bots)
    progress.note(texts.spare({ playing, bots: flags.bots }));
  progress.note(texts.discovering());
  const watch = flags.watch ?? (plan.games === 1 || plan.people > 0);
  const isFollowed = plan.people > 0 || (watch && canAnimate(screen));
  const startedAt = new Date();
  const session = await playGames(remote, plan, {
    proverbs,
    signal,
    pauseMs: flags.pause ?? (isFollowed ? READABLE_PAUSE_MS : 0),
    spectator: new Commentary((line) => void screen.write(`${line}\n`), plan, { ...look, watch }),
    aftercare: aftercareOf(remote, subject),
    invite: (command) => invitation(remote, plan, command),
  }).finally(() => subject.close());

  screen.write(renderSummary(session, plan, look));
  if (session.stopped?.kind === 'server') progress.note(texts.diagnose());
  if (subject.kind === 'reference') progress.note(texts.reference());
  const body = {
    format: FORMAT,
    version: VERSION,
    command: 'bots',
    game: flags.game,
    subject: subject.kind,
    target: formatTarget(remote.target),
    seed,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    plan,
    dialect: dialectDocument(remote),
    launch: subject.launch(),
    standings: standingsOf(session.games, plan.strategies),
    ...session,
  };
  await outputs.writeJson({ ...body, texts: textsUsedBy(body) });
  process.exitCode = exitCodeOf(session);
  // Games that were cut short may still be waiting for the server.
  if (session.stopped) screen.write('', () => process.stdout.write('', () => process.exit()));
}

/** The warning that nobody else may use the server is not for a table that waits for people. */
function progressFor({ people }: Plan, progress: Progress): Progress {
  const note = (message: Message): void => {
    if (people === 0 || message.key !== 'subject.remote') progress.note(message);
  };
  return { ...progress, note };
}

/** A server that discovery kills is brought back where it can be. One that dies in a game is not. */
function aftercareOf(remote: Remote, subject: Subject): Aftercare {
  const monitor = new ServerMonitor({
    journal: remote.journal,
    health: () => healthOf(remote, false),
    revive: async (cause) => {
      const target = await subject.revive(cause);
      if (target) remote.restartedAt(target);
      return target !== undefined;
    },
  });
  return () => monitor.check(null);
}

function invitation({ target, dialect, encoding }: Remote, { people }: Plan, command: string): Message {
  const { send, blockSize } = dialect.framing;
  const terminator = { block: 'none', 'lf-block': 'lf' }[send as string] ?? send;
  const client = [
    process.env.npm_lifecycle_event === 'bots' ? 'npm run play --' : 'ruleta-bench play',
    formatTarget(target).replace(/^\[.*/, '"$&"'),
    ...(terminator === 'lf' ? [] : [`--terminator ${terminator}`]),
    ...(send.endsWith('block') ? [`--block ${blockSize}`] : []),
    ...(encoding === 'windows-1252' ? ['--encoding windows-1252'] : []),
  ];
  return texts.invitation({ people, client: client.join(' '), command });
}

function exitCodeOf({ games, stopped }: Session): number {
  if (stopped?.kind === 'server') return EXIT.failed;
  return games.length > 0 ? EXIT.ok : EXIT.notJudged;
}
