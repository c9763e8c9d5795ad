import picocolors from 'picocolors';
import { formatNumber } from '../../../text/locale.js';
import { defineTexts, type Message, say } from '../../../text/messages.js';
import { headings, type Look, renderGames } from '../../summary.js';
import type { Plan } from './plan.js';
import { ORIGINS } from './record.js';
import type { Session } from './session.js';
import { type Means, standingsOf } from './standings.js';

const texts = defineTexts('bots.summary', {
  games: { en: 'Games', es: 'Partidas' },
  score: { en: 'Score', es: 'Puntos' },
  solved: { en: 'Solved', es: 'Resueltas' },
  attempts: { en: 'Attempts', es: 'Intentos' },
  book: { en: 'in the book', es: 'en el refranero' },
  outside: { en: 'outside it', es: 'fuera de él' },
  met: { en: 'outside, met before', es: 'fuera, ya vistas' },
  means: {
    en: 'Score and attempts are means, counted by the rules.',
    es: 'Puntos e intentos son medias, calculadas según las reglas.',
  },
});

export function renderSummary({ games, stopped }: Session, plan: Plan, look: Look): string {
  const { language, colour } = look;
  const { mode, strategies } = plan;
  const number = (value: number): string => formatNumber(value, language, 1);
  const share = (value: number): string => `${number(100 * value)}${language === 'es' ? ' ' : ''}%`;
  const columns: (readonly [Message, (means: Means) => string])[] = [
    [mode === 'solo' ? texts.games() : headings.seats(), (means) => String(means.games)],
    [texts.score(), (means) => number(means.score)],
    [texts.solved(), (means) => share(means.solved)],
    ...(mode === 'group' ? [[headings.won(), (means: Means) => share(means.won)] as const] : []),
    [texts.attempts(), (means) => number(means.attempts)],
  ];
  const { bold } = picocolors.createColors(colour);
  const row = (title: string, means: Means): string[] => [title, ...columns.map(([, cell]) => cell(means))];
  const rows = standingsOf(games, strategies).flatMap((standing) => [
    row(standing.strategy, standing).map(bold),
    ...ORIGINS.flatMap((origin) => {
      const means = standing.byOrigin[origin];
      return means ? [row(`  ${say(texts[origin](), language)}`, means)] : [];
    }),
  ]);
  return renderGames(
    {
      done: games.length,
      total: plan.games,
      columns: columns.map(([heading]) => heading),
      rows,
      note: texts.means(),
      stoppedBy: stopped?.kind === 'interrupted' ? 'interruption' : (stopped?.messages ?? []),
    },
    look,
  );
}
