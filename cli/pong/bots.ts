import { randomInt } from 'node:crypto';
import { type BotGame, type Point, playAsGuest } from '../../bots/pong/bot.js';
import { TOP_LEVEL, USUAL_LEVEL } from '../../bots/pong/levels.js';
import { TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import { formatTarget } from '../../protocol/target.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { EXIT } from '../exit.js';
import type { BotsFlags } from '../flags.js';
import { interruption } from '../interruption.js';
import { chosenLanguage } from '../language.js';
import { MAX_SEED } from '../options.js';
import { prepareOutputs } from '../output.js';
import { createProgress } from '../progress.js';
import { openSubject } from '../subject.js';
import { VERSION } from '../version.js';
import type { PongFlags } from './options.js';
import { readOptions, usualPort } from './setup.js';
import { pongVenue } from './venue.js';

const FORMAT = 1;
/** Nobody watches a game between two programs in one process. */
const THROWAWAY_SPEED = 8;

const texts = defineTexts('pong.bots', {
  notForPong: {
    en: '{flag} does not apply to pong, where one bot joins a host and plays at its pace. Use --level and --games.',
    es: '{flag} no sirve en pong, donde un solo bot se une a un anfitrión y juega a su ritmo. Usa --level y --games.',
  },
  hostsOptions: {
    en: '--config is only for the throw-away host: a guest takes the settings of the host that it joins.',
    es: '--config es solo para el anfitrión de prueba: un invitado usa las opciones del anfitrión al que se une.',
  },
  throwaway: {
    en: 'That host plays at level {level}, and runs {speed} times as fast as a real one.',
    es: 'Ese anfitrión juega en el nivel {level}, y va {speed} veces más rápido que uno real.',
  },
  joining: {
    en: 'The bot joins at level {level}. Scores are host–bot.',
    es: 'El bot se une con el nivel {level}. El marcador es anfitrión–bot.',
  },
  point: { en: '  {host}–{bot}', es: '  {host}–{bot}' },
  conceded: {
    en: '  {host}–{bot}  (the bot let the ball go, to end a long rally)',
    es: '  {host}–{bot}  (el bot ha dejado pasar la pelota, para acabar un punto muy largo)',
  },
  won: {
    en: 'Game {number}: the bot wins, {host}–{bot}. Balls returned: {returns}.',
    es: 'Partida {number}: gana el bot, {host}–{bot}. Pelotas devueltas: {returns}.',
  },
  lost: {
    en: 'Game {number}: the host wins, {host}–{bot}. Balls returned: {returns}.',
    es: 'Partida {number}: gana el anfitrión, {host}–{bot}. Pelotas devueltas: {returns}.',
  },
  left: { en: 'Game {number}: stopped at {host}–{bot}.', es: 'Partida {number}: detenida con {host}–{bot}.' },
  broken: {
    en: 'Game {number}: cut short at {host}–{bot}. {cause}',
    es: 'Partida {number}: interrumpida con {host}–{bot}. {cause}',
  },
  unplayed: {
    en: 'Game {number} could not start. {cause}',
    es: 'La partida {number} no ha podido empezar. {cause}',
  },
  summary: {
    en: 'Games finished: {finished} of {games}. The bot won {won} and lost {lost}.',
    es: 'Partidas terminadas: {finished} de {games}. El bot ha ganado {won} y ha perdido {lost}.',
  },
});

function pointLine({ score: [host, bot], conceded }: Point): Message {
  return texts[conceded ? 'conceded' : 'point']({ host, bot });
}

function gameLine(game: BotGame, number: number): Message {
  const [host, bot] = game.score;
  const params = { number, host, bot, returns: game.returns };
  if ('cause' in game)
    return texts[game.how === 'broken' ? 'broken' : 'unplayed']({ ...params, cause: game.cause });
  return game.how === 'left' ? texts.left(params) : texts[bot > host ? 'won' : 'lost'](params);
}

function exitCodeOf(games: readonly BotGame[]): number {
  const hasPlayed = games.some(({ how }) => how === 'finished' || how === 'broken');
  if (!hasPlayed) return EXIT.notJudged;
  return games.some((game) => 'cause' in game) ? EXIT.failed : EXIT.ok;
}

export async function run(address: string | undefined, flags: BotsFlags & PongFlags): Promise<void> {
  const unfit = { '--bots': (flags.bots ?? 1) > 1, '--strategy': flags.strategy, '--pause': flags.pause };
  const [flag] = Object.entries(unfit).find(([, isGiven]) => isGiven) ?? [];
  if (flag) throw new UserError(texts.notForPong({ flag }));
  const isThrowaway = address === undefined && flags.launch === undefined;
  if (flags.config !== undefined && !isThrowaway) throw new UserError(texts.hostsOptions());
  const options = isThrowaway ? await readOptions(flags.config) : undefined;
  const venue = pongVenue(await usualPort(flags.policy), {
    rules: options?.rules,
    ticksPerSecond: THROWAWAY_SPEED * TICKS_PER_SECOND,
  });
  const outputs = await prepareOutputs({ json: flags.json }, [flags.policy, options?.path]);

  const { games: wanted = 1, level = TOP_LEVEL, seed = randomInt(MAX_SEED) } = flags;
  const progress = createProgress(outputs.human, chosenLanguage());
  const signal = interruption();
  const context = { command: 'bots', game: flags.game, venue, progress, screen: outputs.human, signal };
  const subject = await openSubject(address, { launch: flags.launch, seed }, context);
  if (isThrowaway) progress.note(texts.throwaway({ level: USUAL_LEVEL, speed: THROWAWAY_SPEED }));
  progress.note(texts.joining({ level }));
  const startedAt = new Date();
  const games = await playAsGuest(subject.target, {
    games: wanted,
    level,
    timeoutMs: flags.timeout,
    signal,
    onPoint: (point) => progress.note(pointLine(point)),
    onGame: (game, number) => progress.note(gameLine(game, number)),
  }).finally(() => subject.close());

  const finished = games.filter(({ how }) => how === 'finished');
  const won = finished.filter(({ score: [host, bot] }) => bot > host).length;
  const standings = { games: wanted, finished: finished.length, won, lost: finished.length - won };
  if (wanted > 1) progress.note(texts.summary(standings));
  const body = {
    format: FORMAT,
    version: VERSION,
    command: 'bots',
    game: flags.game,
    subject: subject.kind,
    target: formatTarget(subject.target),
    seed,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    level,
    launch: subject.launch(),
    standings,
    games,
  };
  await outputs.writeJson({ ...body, texts: textsUsedBy(body) });
  process.exitCode = exitCodeOf(games);
}
