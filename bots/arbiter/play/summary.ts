import { formatNumber } from '../../../text/locale.js';
import { defineTexts, say } from '../../../text/messages.js';
import { headings, type Look, renderGames } from '../../summary.js';
import type { MatchRecord, SeatResult } from './match.js';
import type { Plan } from './plan.js';
import type { Session } from './session.js';

const COUNTS = ['seats', 'won', 'drawn', 'lost'] as const;

const texts = defineTexts('arbiter.summary', {
  drawn: { en: 'Drawn', es: 'Empatadas' },
  lost: { en: 'Lost', es: 'Perdidas' },
  score: { en: 'Mean score', es: 'Puntos de media' },
  others: { en: '(other players)', es: '(otros jugadores)' },
});

/** A match counts once for each seat that the strategy had in it. */
interface Standing extends Readonly<Record<(typeof COUNTS)[number], number>> {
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

export function renderSummary({ games, stopped }: Session, plan: Plan, look: Look): string {
  const columns = [headings.seats(), headings.won(), texts.drawn(), texts.lost(), texts.score()];
  const rows = standingsOf(games, plan.strategies).map((standing) => [
    standing.strategy ?? say(texts.others(), look.language),
    ...COUNTS.map((count) => String(standing[count])),
    formatNumber(standing.score, look.language, 2),
  ]);
  const stoppedBy = stopped?.kind === 'interrupted' ? 'interruption' : stopped ? [stopped.message] : [];
  return renderGames({ done: games.length, total: plan.games, columns, rows, stoppedBy }, look);
}
