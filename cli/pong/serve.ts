import { Computer } from '../../bots/pong/computer.js';
import { SKILLS, USUAL_LEVEL } from '../../bots/pong/levels.js';
import { formatTarget, parseTarget, type Target } from '../../protocol/target.js';
import { howToJoin } from '../../reference-server/announcement.js';
import { isOver } from '../../reference-server/pong/engine.js';
import { type Seat, startHost } from '../../reference-server/pong/host.js';
import { defineTexts } from '../../text/messages.js';
import type { ServeFlags } from '../flags.js';
import { print, serveUntilStopped } from '../serving.js';
import type { PongFlags } from './options.js';
import { readOptions, usualPort } from './setup.js';

const texts = defineTexts('pong.serve', {
  listening: {
    en: 'Hosting Pong on {target}, with the computer at level {level}.',
    es: 'Pong en {target}, con el ordenador en el nivel {level}.',
  },
  court: {
    en: 'Court {width} by {height}; paddles {paddleHeight} by {paddleWidth} at speed {paddleSpeed}; ball {ballSize} at speed {ballSpeed}.',
    es: 'Campo de {width} por {height}; pads de {paddleHeight} por {paddleWidth} a velocidad {paddleSpeed}; pelota de {ballSize} a velocidad {ballSpeed}.',
  },
  joined: { en: '{guest} has joined.', es: '{guest} se ha unido.' },
  finished: {
    en: 'Game over: computer {own}, {guest} {other}.',
    es: 'Fin de la partida: ordenador {own}, {guest} {other}.',
  },
  left: { en: '{guest} has left at {own}–{other}.', es: '{guest} se ha ido con {own}–{other}.' },
  stranger: {
    en: '{guest} was refused: a game is on.',
    es: 'Se ha rechazado a {guest}: hay una partida en curso.',
  },
});

export async function run(_address: undefined, flags: ServeFlags & PongFlags): Promise<void> {
  const { rules } = await readOptions(flags.config);
  const { level = USUAL_LEVEL } = flags;
  const log = flags.verbose ? print : () => {};
  const address = parseTarget(flags.host ?? '127.0.0.1', await usualPort(flags.policy));

  function seat(from: Target): Seat {
    const guest = formatTarget(from);
    const computer = new Computer(rules, 0, SKILLS[level]);
    log(texts.joined({ guest }));
    return {
      see: (game) => computer.see(game),
      onEnd: (game) =>
        log(texts[isOver(game) ? 'finished' : 'left']({ guest, own: game.score[0], other: game.score[1] })),
    };
  }

  const host = await startHost({
    host: address.host,
    port: flags.port ?? address.port,
    rules,
    seed: flags.seed,
    seat,
    onStranger: (from) => log(texts.stranger({ guest: formatTarget(from) })),
  });
  await serveUntilStopped(host, [
    texts.listening({ target: formatTarget(host), level }),
    texts.court({ ...rules }),
    ...howToJoin(host, ' --game pong'),
  ]);
}
