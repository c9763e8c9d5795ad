// What the bots print when their games are over.
import Table from 'cli-table3';
import picocolors from 'picocolors';
import { defineTexts, type Language, type Message, say } from '../text/messages.js';
import { plainText } from '../text/visible.js';

export const headings = defineTexts('bots.heading', {
  strategy: { en: 'Strategy', es: 'Estrategia' },
  seats: { en: 'Seats', es: 'Asientos' },
  won: { en: 'Won', es: 'Ganadas' },
});

const texts = defineTexts('bots.ending', {
  played: { en: 'Games finished: {done} of {total}.', es: 'Partidas terminadas: {done} de {total}.' },
  interrupted: { en: 'Interrupted.', es: 'Interrumpido.' },
});

export interface Look {
  readonly language: Language;
  readonly colour: boolean;
}

export interface Summary {
  readonly done: number;
  readonly total: number;
  /** The headings of the figures. */
  readonly columns: readonly Message[];
  /** Each is a strategy and its figures. */
  readonly rows: readonly string[][];
  /** On how to read the figures. */
  readonly note?: Message;
  /** Why the games ended early. Empty if they did not. */
  readonly stoppedBy: 'interruption' | readonly Message[];
}

/** The table by strategy, and last of all why the games stopped, if they did. */
export function renderGames({ done, total, columns, rows, note, stoppedBy }: Summary, look: Look): string {
  const tell = (message: Message): string => plainText(say(message, look.language));
  const { bold, red } = picocolors.createColors(look.colour);
  const table = new Table({
    head: [headings.strategy(), ...columns].map((heading) => bold(tell(heading))),
    colAligns: ['left', ...columns.map(() => 'right' as const)],
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows);
  const played = tell(texts.played({ done, total }));
  const results = done > 0 ? [table.toString(), note ? `${played} ${tell(note)}` : played] : [played];
  const reasons = stoppedBy === 'interruption' ? [texts.interrupted()] : stoppedBy;
  return ['', ...results, ...reasons.map((reason) => red(tell(reason))), ''].join('\n');
}
