import Table from 'cli-table3';
import picocolors from 'picocolors';
import { formatNumber } from '../../../text/locale.js';
import { defineTexts, type Message, say } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import type { Look } from '../console/table-view.js';
import type { MatchRecord, SeatResult } from './match.js';
import type { Plan } from './plan.js';
import type { Session } from './session.js';

const COUNTS = ['seats', 'won', 'drawn', 'lost'] as const;

const texts = defineTexts('arbiter.summary', {
  strategy: { en: 'Strategy', es: 'Estrategia' },
  seats: { en: 'Seats', es: 'Asientos' },
  won: { en: 'Won', es: 'Ganadas' },
  drawn: { en: 'Drawn', es: 'Empatadas' },
  lost: { en: 'Lost', es: 'Perdidas' },
  score: { en: 'Mean score', es: 'Puntos de media' },
  others: { en: '(other players)', es: '(otros jugadores)' },
  played: { en: 'Games finished: {done} of {total}.', es: 'Partidas terminadas: {done} de {total}.' },
  interrupted: { en: 'Interrupted.', es: 'Interrumpido.' },
});

/** A match counts once for each seat that the strategy had in it. */
export interface Standing extends Readonly<Record<(typeof COUNTS)[number], number>> {
  /** Null for all those who were not these bots. */
  readonly strategy: string | null;
  /** The mean. */
  readonly score: number;
}

export function standingsOf(games: readonly MatchRecord[], strategies: readonly string[]): Standing[] {
  return [...new Set(strategies), null].flatMap((strategy) => {
    const seats = games.flatMap(({ players }) => players).filter((player) => player.strategy === strategy);
    const count = (result: SeatResult['result']): number =>
      seats.filter((seat) => seat.result === result).length;
    const score = seats.reduce((sum, seat) => sum + seat.score, 0) / seats.length;
    const counts = { seats: seats.length, won: count('won'), drawn: count('drawn'), lost: count('lost') };
    return seats.length > 0 ? [{ strategy, ...counts, score }] : [];
  });
}

/** The table by strategy, and last of all why the games stopped, if they did. */
export function renderSummary({ games, stopped }: Session, plan: Plan, { language, colour }: Look): string {
  const tell = (message: Message): string => plainText(say(message, language));
  const { bold, red } = picocolors.createColors(colour);
  const table = new Table({
    head: (['strategy', ...COUNTS, 'score'] as const).map((column) => bold(tell(texts[column]()))),
    colAligns: ['left', ...COUNTS.map(() => 'right' as const), 'right'],
    style: { head: [], border: [], compact: true },
  });
  for (const standing of standingsOf(games, plan.strategies)) {
    const counts = COUNTS.map((count) => standing[count]);
    table.push([
      standing.strategy ?? tell(texts.others()),
      ...counts,
      formatNumber(standing.score, language, 2),
    ]);
  }
  return [
    '',
    ...(games.length > 0 ? [table.toString()] : []),
    tell(texts.played({ done: games.length, total: plan.games })),
    ...(stopped ? [red(tell(stopped.kind === 'server' ? stopped.message : texts.interrupted()))] : []),
    '',
  ].join('\n');
}
