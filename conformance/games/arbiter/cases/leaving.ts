import { setTimeout as sleep } from 'node:timers/promises';
import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import type { LiveMatch } from '../live-match.js';
import { COARSE_CLOCK_MS } from '../referee.js';
import { hastyMove } from '../tactics.js';
import { Overtaken } from '../violation.js';

const check = checksAt('leaving');
export const SHORT_TIMERS = [1, 3, 8];
const PESTERING_MS = 200;

const texts = defineTexts('arbiter.leaving', {
  keptAlive: {
    en: 'With clock={seconds}, a player who kept sending SYNC and illegal moves was still there after {tookMs} ms.',
    es: 'Con clock={seconds}, un jugador que seguía enviando SYNC y jugadas ilegales continuaba allí a los {tookMs} ms.',
  },
});

/** The stage's slowest cases, which go first so that the others overlap with them. */
export const clockCases: readonly ArbiterCase[] = [
  check(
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
  check(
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
  check(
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
  check(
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
        await sleep(1000 * clock + 300);
        bench.probe();
        await live.move();
        await ana.says('LEAVE');
      }),
  ),
  checksAt('leaving', ['morpion'])(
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
  checksAt('leaving', ['morpion'])(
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

/** The clock has run out, which is what the case hoped for. */
function unlessOvertaken(error: unknown): undefined {
  if (!(error instanceof Overtaken)) throw error;
}

async function underWay(bench: Bench, players = 2): Promise<LiveMatch> {
  const live = await bench.match({ players });
  await live.play(2);
  return live;
}

export const leavingCases: readonly ArbiterCase[] = [
  checksAt('ordinary')(
    'table.leave/alone',
    {
      en: 'A table goes with its last player, who is in the lobby',
      es: 'Una mesa desaparece con su último jugador, que queda en el vestíbulo',
    },
    async (bench) => {
      const ana = await bench.host();
      const { id } = ana.table;
      await ana.saysEach('LEAVE', `JOIN ${id}`, bench.create());
    },
  ),
  checksAt('leaving', ['memory', 'morpion'])(
    'table.leave/others-wait-on',
    {
      en: 'Those who stay are told, and wait for one more',
      es: 'Quienes se quedan reciben el aviso y esperan a uno más',
    },
    async (bench) => {
      const { table } = await bench.host({ players: 3 });
      await (await bench.member()).saysEach(`JOIN ${table.id}`, 'LEAVE', `JOIN ${table.id}`, 'QUIT');
    },
  ),
  checksAt('ordinary')(
    'match.leave/on-turn',
    {
      en: 'The player on turn leaves, and the other wins by forfeit',
      es: 'Se va el jugador que tiene el turno y el otro gana por abandono',
    },
    async (bench) => (await underWay(bench)).onTurn.saysEach('LEAVE', bench.create()),
  ),
  check(
    'match.leave/off-turn',
    {
      en: 'The other player leaves, and the table is gone',
      es: 'Se va el otro jugador y la mesa desaparece',
    },
    async (bench) => {
      const { onTurn, offTurn, table, someMove } = await underWay(bench);
      await offTurn.says('LEAVE');
      bench.probe();
      await onTurn.saysEach(`MOVE ${someMove}`, `JOIN ${table.id}`, bench.create());
    },
  ),
  check(
    'match.leave/quit',
    { en: 'QUIT in a match is leaving it', es: 'QUIT en una partida es abandonarla' },
    async (bench) => (await underWay(bench)).onTurn.says('QUIT'),
  ),
  checksAt('leaving', ['rps'])(
    'match.leave/while-ahead',
    { en: 'A player who leaves while ahead does not win', es: 'Quien se va cuando va ganando no gana' },
    async (bench) => {
      const live = await bench.match();
      await live.play(['paper', 'rock']);
      await live.players[0].says('LEAVE');
    },
  ),
  checksAt('leaving', ['memory'])(
    'match.leave/names-the-leaders',
    {
      en: 'A forfeit names those who stay with the highest score',
      es: 'Un abandono nombra a quienes se quedan con la puntuación más alta',
    },
    async (bench) => {
      for (const leaderLeaves of [false, true]) {
        await bench.startOver();
        const live = await bench.match({ players: 3 });
        while (live.match.leaders.length > 1) await live.move(hastyMove(live.match));
        await (leaderLeaves ? live.onTurn : live.offTurn).says('LEAVE');
      }
    },
  ),
  checksAt('leaving', ['morpion'])(
    'match.leave/the-rest-go-on',
    {
      en: 'The match goes on without a leaver, whose pieces stay, until one is left',
      es: 'La partida sigue sin quien se va, cuyas fichas se quedan, hasta que solo queda uno',
    },
    async (bench) => {
      const live = await bench.match({ players: 4 });
      await live.play(7);
      await live.onTurn.says('LEAVE');
      await live.play(2);
      await live.players[1].says('LEAVE');
      bench.probe();
      await live.play(3);
      await live.onTurn.says('LEAVE');
    },
  ),
  check(
    'match.disconnect/close',
    { en: 'A player who closes the socket has left', es: 'Quien cierra el socket se ha ido' },
    async (bench) => {
      const { onTurn, offTurn } = await underWay(bench);
      await offTurn.hangsUp('close');
      await onTurn.says(bench.create());
    },
  ),
  check(
    'match.disconnect/close-on-turn',
    {
      en: 'A player who closes the socket on their turn has left',
      es: 'Quien cierra el socket en su turno se ha ido',
    },
    async (bench) => (await underWay(bench)).onTurn.hangsUp('close'),
  ),
  checksAt('leaving', ['memory', 'morpion'])(
    'match.disconnect/while-waiting',
    {
      en: 'A waiting player who hangs up frees the seat',
      es: 'Un jugador en espera que se desconecta libera el asiento',
    },
    async (bench) => {
      const ana = await bench.host({ players: 3 });
      const { id } = ana.table;
      await (await bench.member()).says(`JOIN ${id}`);
      await ana.hangsUp('close');
      await (await bench.member()).says(`JOIN ${id}`);
    },
  ),
  checksAt('rough')(
    'match.disconnect/reset',
    {
      en: 'A player whose connection is reset has left',
      es: 'Un jugador cuya conexión se corta de golpe se ha ido',
    },
    async (bench) => (await underWay(bench)).onTurn.hangsUp('reset'),
  ),
];
