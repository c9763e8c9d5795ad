import type { LevelsEngine } from '../../protocol/pong/rules.js';
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import type { BotsCommand, BotsFlags, BotsResult, BotsSetup, Ending } from '../commands.js';
import { type BotGame, type Point, playAsGuest } from './bot.js';
import type { PongFlags } from './flags.js';
import { TOP_LEVEL } from './levels.js';
import { playLevels } from './levels-bot.js';

const texts = defineTexts('pong.bots', {
  notForPong: {
    en: '{flag} does not apply to pong, where one bot joins a host and plays at its pace. Use --level and --games.',
    es: '{flag} no sirve en pong, donde un solo bot se une a un anfitrión y juega a su ritmo. Usa --level y --games.',
  },
  notForLevels: {
    en: '{flag} does not apply to --mode levels, which needs no host and has a court of its own.',
    es: '{flag} no sirve con --mode levels, que no necesita anfitrión y tiene su propio campo.',
  },
  onlyForLevels: { en: '{flag} needs --mode levels.', es: '{flag} necesita --mode levels.' },
  hostsOptions: {
    en: '--config is only for the throw-away host: a guest takes the settings of the host that it joins.',
    es: '--config es solo para el anfitrión de prueba: un invitado usa las opciones del anfitrión al que se une.',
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

function endingOf(games: readonly BotGame[]): Ending {
  const hasPlayed = games.some(({ how }) => how === 'finished' || how === 'broken');
  if (!hasPlayed) return 'notJudged';
  return games.some((game) => 'cause' in game) ? 'failed' : 'ok';
}

async function play(
  flags: BotsFlags & PongFlags,
  { target, signal, progress }: BotsSetup,
): Promise<BotsResult> {
  const { games: wanted = 1, level = TOP_LEVEL } = flags;
  progress.note(texts.joining({ level }));
  const games = await playAsGuest(target, {
    games: wanted,
    level,
    timeoutMs: flags.timeout,
    signal,
    onPoint: (point) => progress.note(pointLine(point)),
    onGame: (game, number) => progress.note(gameLine(game, number)),
  });

  const finished = games.filter(({ how }) => how === 'finished');
  const won = finished.filter(({ score: [host, bot] }) => bot > host).length;
  const standings = { games: wanted, finished: finished.length, won, lost: finished.length - won };
  if (wanted > 1) progress.note(texts.summary(standings));
  return { ending: endingOf(games), record: { level, standings, games } };
}

function refuseAny(
  given: Readonly<Record<string, unknown>>,
  why: (params: { flag: string }) => Message,
): void {
  const [flag] = Object.entries(given).find(([, value]) => value !== undefined && value !== false) ?? [];
  if (flag) throw new UserError(why({ flag }));
}

export function botsWith({ levels }: { levels: LevelsEngine }): BotsCommand<object, PongFlags> {
  return {
    modes: ['guest', 'levels'],
    prepare({ address, flags }) {
      const { bots = 1, strategy, pause, launch, config } = flags;
      refuseAny({ '--bots': bots > 1, '--strategy': strategy, '--pause': pause }, texts.notForPong);
      if (flags.mode === 'levels') {
        refuseAny({ [address ?? '']: address, '--launch': launch, '--config': config }, texts.notForLevels);
        return { playOffline: (setup) => playLevels(levels, flags, setup) };
      }
      refuseAny({ '--difficulty': flags.difficulty }, texts.onlyForLevels);
      if (config !== undefined && (address ?? launch) !== undefined)
        throw new UserError(texts.hostsOptions());
      return { sharesServer: false, play: (setup) => play(flags, setup) };
    },
  };
}
