import { createLogUpdate } from 'log-update';
import { defineTexts } from '../../../text/messages.js';
import type { Progress, Terminal } from '../../commands.js';
import { type Display, Narrator } from '../console/narrator.js';
import type { Plan } from './plan.js';
import type { SessionSetup } from './session.js';

const texts = defineTexts('arbiter.spectator', {
  count: { en: '{done}/{total} games', es: '{done}/{total} partidas' },
  heading: { en: 'Game {number} of {total}', es: 'Partida {number} de {total}' },
});

/** One table in a terminal has its board redrawn in place. Otherwise only each final board is shown. */
function displayOn({ stream, canAnimate }: Terminal, { lanes }: Plan, number: number): Display {
  const board = lanes === 1 && canAnimate ? createLogUpdate(stream, { showCursor: true }) : undefined;
  const prefix = lanes > 1 ? `[${number}] ` : '';
  let pinned: readonly string[] = [];
  const pin = (lines: readonly string[]): void => {
    pinned = lines;
    if (lines.length > 0) board?.(lines.join('\n'));
    else board?.clear();
  };
  const show = (lines: readonly string[]): void => {
    board?.clear();
    stream.write(lines.map((line) => `${prefix}${line}\n`).join(''));
    pin(pinned);
  };
  return { isInteractive: board !== undefined, pin, show };
}

export function everyMove(terminal: Terminal, plan: Plan, game: string): SessionSetup['watch'] {
  return (number, session) => {
    const display = displayOn(terminal, plan, number);
    const narrator = new Narrator(session.state, display, { ...terminal, game, isPlayer: false });
    if (plan.games > 1) display.show(['', terminal.tell(texts.heading({ number, total: plan.games }))]);
    const stopListening = session.listen((line) => narrator.follow(line));
    return () => {
      stopListening();
      narrator.stop();
    };
  };
}

export function countOnly(progress: Progress, { games: total }: Plan): SessionSetup['watch'] {
  let done = 0;
  return () => (record) => {
    if (record) progress.update(++done, total, '', 0, texts.count({ done, total }));
  };
}
