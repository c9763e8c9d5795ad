import { createLogUpdate } from 'log-update';
import { type Display, Narrator } from '../../bots/arbiter/console/narrator.js';
import type { Look } from '../../bots/arbiter/console/table-view.js';
import type { Plan } from '../../bots/arbiter/play/plan.js';
import type { SessionSetup } from '../../bots/arbiter/play/session.js';
import { defineTexts } from '../../text/messages.js';
import { tell } from '../language.js';
import type { Progress } from '../progress.js';
import { canAnimate, type Screen } from '../screen.js';

const texts = defineTexts('arbiter.spectator', {
  count: { en: '{done}/{total} games', es: '{done}/{total} partidas' },
  heading: { en: 'Game {number} of {total}', es: 'Partida {number} de {total}' },
});

/** One table in a terminal has its board redrawn in place. Otherwise only each final board is shown. */
function displayOn(screen: Screen, { lanes }: Plan, number: number): Display {
  const board = lanes === 1 && canAnimate(screen) ? createLogUpdate(screen, { showCursor: true }) : undefined;
  const prefix = lanes > 1 ? `[${number}] ` : '';
  let pinned: readonly string[] = [];
  const pin = (lines: readonly string[]): void => {
    pinned = lines;
    if (lines.length > 0) board?.(lines.join('\n'));
    else board?.clear();
  };
  const show = (lines: readonly string[]): void => {
    board?.clear();
    screen.write(lines.map((line) => `${prefix}${line}\n`).join(''));
    pin(pinned);
  };
  return { isInteractive: board !== undefined, pin, show };
}

export function everyMove(screen: Screen, plan: Plan, game: string, look: Look): SessionSetup['watch'] {
  return (number, session) => {
    const display = displayOn(screen, plan, number);
    const narrator = new Narrator(session.state, display, { ...look, game, isPlayer: false });
    if (plan.games > 1) display.show(['', tell(texts.heading({ number, total: plan.games }))]);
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
