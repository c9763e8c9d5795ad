import Table from 'cli-table3';
import picocolors from 'picocolors';
import { formatNumber } from '../../../text/locale.js';
import { defineTexts, type Language, type Message, say } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import type { Plan } from './plan.js';
import { ORIGINS } from './record.js';
import type { Session } from './session.js';
import { type Means, standingsOf } from './standings.js';

const texts = defineTexts('bots.summary', {
  strategy: { en: 'Strategy', es: 'Estrategia' },
  games: { en: 'Games', es: 'Partidas' },
  seats: { en: 'Seats', es: 'Asientos' },
  score: { en: 'Score', es: 'Puntos' },
  solved: { en: 'Solved', es: 'Resueltas' },
  won: { en: 'Won', es: 'Ganadas' },
  attempts: { en: 'Attempts', es: 'Intentos' },
  book: { en: 'in the book', es: 'en el refranero' },
  outside: { en: 'outside it', es: 'fuera de él' },
  met: { en: 'outside, met before', es: 'fuera, ya vistas' },
  played: { en: 'Games finished: {done} of {total}.', es: 'Partidas terminadas: {done} de {total}.' },
  means: {
    en: 'Score and attempts are means, counted by the rules.',
    es: 'Puntos e intentos son medias, calculadas según las reglas.',
  },
  interrupted: { en: 'Interrupted.', es: 'Interrumpido.' },
});

export interface Look {
  readonly language: Language;
  readonly colour: boolean;
}

function tableOf({ games }: Session, { mode, strategies }: Plan, { language, colour }: Look): string {
  const tell = (message: Message): string => say(message, language);
  const number = (value: number): string => formatNumber(value, language, 1);
  const share = (value: number): string => `${number(100 * value)}${language === 'es' ? ' ' : ''}%`;
  const columns: (readonly [Message, (means: Means) => string])[] = [
    [mode === 'solo' ? texts.games() : texts.seats(), (means) => String(means.games)],
    [texts.score(), (means) => number(means.score)],
    [texts.solved(), (means) => share(means.solved)],
    ...(mode === 'group' ? [[texts.won(), (means: Means) => share(means.won)] as const] : []),
    [texts.attempts(), (means) => number(means.attempts)],
  ];
  const { bold } = picocolors.createColors(colour);
  const row = (title: string, means: Means): string[] => [title, ...columns.map(([, cell]) => cell(means))];
  const table = new Table({
    head: [texts.strategy(), ...columns.map(([title]) => title)].map((title) => bold(tell(title))),
    colAligns: ['left', ...columns.map(() => 'right' as const)],
    style: { head: [], border: [], compact: true },
  });
  for (const standing of standingsOf(games, strategies)) {
    table.push(row(standing.strategy, standing).map(bold));
    for (const origin of ORIGINS) {
      const means = standing.byOrigin[origin];
      if (means) table.push(row(`  ${tell(texts[origin]())}`, means));
    }
  }
  return table.toString();
}

/** The table by strategy, and last of all why the games stopped, if they did. */
export function renderSummary(session: Session, plan: Plan, look: Look): string {
  const { games, stopped } = session;
  const tell = (message: Message): string => plainText(say(message, look.language));
  const { red } = picocolors.createColors(look.colour);
  const played = tell(texts.played({ done: games.length, total: plan.games }));
  const results =
    games.length > 0 ? [tableOf(session, plan, look), `${played} ${tell(texts.means())}`] : [played];
  const reasons = stopped?.kind === 'interrupted' ? [texts.interrupted()] : (stopped?.messages ?? []);
  return ['', ...results, ...reasons.map((reason) => red(tell(reason))), ''].join('\n');
}
