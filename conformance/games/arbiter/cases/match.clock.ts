import { setTimeout as sleep } from 'node:timers/promises';
import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, checksAt } from '../bench.js';
import { COARSE_CLOCK_MS } from '../referee.js';
import { SHORT_TIMERS } from '../shared/leaving.js';
import { Overtaken } from '../violation.js';

const leaving = checksAt('leaving');
const PESTERING_MS = 200;

const texts = defineTexts('arbiter.match.clock', {
  keptAlive: {
    en: 'With clock={seconds}, a player who kept sending SYNC and illegal moves was still there after {tookMs} ms.',
    es: 'Con clock={seconds}, un jugador que seguía enviando SYNC y jugadas ilegales continuaba allí a los {tookMs} ms.',
  },
});

/** The clock has run out, which is what the case hoped for. */
function unlessOvertaken(error: unknown): undefined {
  if (!(error instanceof Overtaken)) throw error;
}

export const matchClock: readonly ArbiterCase[] = [
  leaving(
    'match.clock/starts-with-each-turn',
    { en: 'Each turn gets the whole clock', es: 'Cada turno dispone del reloj entero' },
    (bench) =>
      bench.withTimer([2, 5, 12], async (clock) => {
        const live = await bench.match({ clock });
        await sleep(650 * clock);
        await live.play(bench.game.name === 'rps' ? 2 : 1);
        if (bench.game.name === 'memory') await live.move();
        await bench.referee.letRunOut(live.table, 'clock');
      }),
  ),
  leaving(
    'match.clock/runs-out',
    {
      en: 'A player who does not move in time is removed, and is in the lobby',
      es: 'Quien no juega a tiempo es expulsado y queda en el vestíbulo',
    },
    (bench) =>
      bench.withTimer(SHORT_TIMERS, async (clock) => {
        const live = await bench.match({ clock });
        if (bench.game.name === 'rps') await live.move();
        const idler = live.onTurn;
        await bench.referee.letRunOut(live.table, 'clock');
        await idler.says(bench.create());
      }),
  ),
  leaving(
    'match.clock/not-restarted',
    {
      en: 'SYNC and refused moves do not restart the clock',
      es: 'SYNC y las jugadas rechazadas no reinician el reloj',
    },
    async (bench) => {
      const live = await bench.match({ clock: 1 }).catch(unlessOvertaken);
      const start = performance.now();
      const patienceMs = 1000 + COARSE_CLOCK_MS + bench.session.quirks.timeoutMs / 2;
      while (live) {
        const tookMs = Math.round(performance.now() - start);
        const said = await live.onTurn
          .says(bench.referee.history.length % 2 ? 'SYNC' : 'MOVE 99 99')
          .catch(unlessOvertaken);
        if (!said) return;
        if (tookMs > patienceMs) bench.fail(texts.keptAlive({ seconds: 1, tookMs }), said);
        await sleep(PESTERING_MS);
      }
    },
  ),
  leaving(
    'match.clock/not-running',
    {
      en: 'No clock runs with clock=0, at a waiting table or after the match',
      es: 'No corre ningún reloj con clock=0, en una mesa en espera ni tras la partida',
    },
    (bench) =>
      bench.withTimer(SHORT_TIMERS, async (clock) => {
        const live = await bench.match({ clock: 0 });
        const ana = await bench.host({ clock });
        const over = await bench.match({ clock });
        await over.offTurn.says('LEAVE');
        // A user's own game may go on with one player.
        for (const player of over.players) if (player.state === 'playing') await player.says('LEAVE');
        await sleep(1000 * clock + 300);
        bench.probe();
        await live.move();
        await ana.says('LEAVE');
      }),
  ),
  checksAt('leaving', ['leaving'])(
    'match.clock/after-a-leaver',
    {
      en: 'Who gets the turn from a leaver gets the whole clock',
      es: 'Quien recibe el turno de alguien que se va dispone del reloj entero',
    },
    (bench) =>
      bench.withTimer([2, 5, 12], async (clock) => {
        const live = await bench.match({ clock, players: 3 });
        await sleep(650 * clock);
        await live.onTurn.says('LEAVE');
        await bench.referee.letRunOut(live.table, 'clock');
      }),
  ),
  checksAt('leaving', ['leaving'])(
    'match.clock/the-rest-go-on',
    {
      en: 'With three players, the turn passes from the one who is removed',
      es: 'Con tres jugadores, el turno pasa del expulsado al siguiente',
    },
    (bench) =>
      bench.withTimer([2, 5, 12], async (clock) => {
        const live = await bench.match({ clock, players: 3 });
        await bench.referee.letRunOut(live.table, 'clock');
        await live.play(2);
      }),
  ),
];
