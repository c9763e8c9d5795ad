import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Table } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts } from '../../../../text/messages.js';
import { aside, fail, NotApplicable } from '../../../engine/case.js';
import { mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { earned } from '../scenes/points.js';
import { showsGameGoesOn } from '../scenes/samples.js';
import { atSomeTable } from '../scenes/turns.js';
import { mustReachAll } from './group-broadcast.js';

// The rules of the table, tried again once a seat is empty.

const check = checksAt('leaving');

const texts = defineTexts('ruleta.after-leave', {
  wiped: {
    en: 'After the SALIR, letters that had been revealed are hidden again.',
    es: 'Tras el SALIR vuelven a ocultarse letras ya descubiertas.',
  },
  goesOn: {
    en: 'After a player had left, a wrong phrase did not end the game.',
    es: 'Tras irse un jugador, una frase errónea no terminó la partida.',
  },
  untold: {
    en: 'The last player was not told of the second SALIR.',
    es: 'No se avisó al último jugador del segundo SALIR.',
  },
  passed: {
    en: 'With two players left, the turn passed after a hit.',
    es: 'Con dos jugadores, el turno pasó tras un acierto.',
  },
  pointsLost: {
    en: 'After the SALIR, a player who had points was refused a vowel.',
    es: 'Tras el SALIR, se negó una vocal a un jugador que tenía puntos.',
  },
});

const TURNS = ['group.turn/consonant', 'group.pass-turn/round-the-table'] as const;

/** Runs the script at a table where a letter has been revealed and a player who was not on turn has left. */
function afterALeave(bench: Bench, script: (table: Table) => Promise<void>): Promise<true> {
  bench.requiresQuickTable();
  if (bench.remote.habits.tableSize !== 3) throw new NotApplicable();
  bench.restsOn('group.leave/holder-leaves', 'group.leave/previous-player-leaves', 'quit.anytime/off-turn');
  return atSomeTable(bench, async (table) => {
    await table.playUntil('hit');
    while (!table.turns.sure) await table.play(table.consonant('miss'));
    await table.quit(table.turns.candidates.at(-1) ?? table.turns.holder);
    await script(table);
    return true as const;
  });
}

export const afterLeaveCases: readonly RuletaCase[] = [
  check(
    'group.broadcast/after-a-leave',
    {
      en: 'The two who stay still see each other’s moves',
      es: 'Los dos que se quedan siguen viendo las jugadas del otro',
    },
    async (bench) => {
      bench.restsOn('group.broadcast');
      await afterALeave(bench, async (table) => mustReachAll(await table.play(table.consonant('hit'))));
    },
  ),
  check(
    'group.solve-wrong/after-a-leave',
    {
      en: 'A wrong phrase ends a game that someone has left',
      es: 'Una frase errónea termina una partida de la que alguien se ha ido',
    },
    async (bench) => {
      bench.restsOn('group.solve-wrong');
      await afterALeave(bench, async (table) => {
        const { player } = await table.playUntil('hit');
        await table.passTurnTo(player);
        const letter = table.consonant('miss');
        const { answer } = await table.solve(player, WRONG_PHRASE);
        for (const seat of table.over ? table.seats : []) {
          const next = await table.attempt(seat, letter);
          if (next.kind && (await showsGameGoesOn(bench, next.answer)))
            fail(texts.goesOn(), answer, next.answer);
        }
      });
    },
  ),
  check(
    'group.leave/panel-is-kept',
    { en: 'A SALIR leaves the panel as it was', es: 'Un SALIR deja el panel como estaba' },
    async (bench) => {
      bench.restsOn('group.broadcast/true-panel', 'solo.hit/keeps-revealed', 'solo.miss/consonant');
      await afterALeave(bench, async (table) => {
        const { answer } = await table.play(table.consonant('hit'));
        if (answer.panel && answer.before?.gainsOver(answer.panel).length) fail(texts.wiped(), answer);
      });
    },
  ),
  check(
    'group.leave/second-leaver-is-announced',
    { en: 'The last player is told of the second SALIR', es: 'Se avisa al último jugador del segundo SALIR' },
    async (bench) => {
      bench.restsOn('group.leave/others-are-told');
      await afterALeave(bench, async (table) => {
        const { player } = await table.play(table.consonant('miss'));
        const { answer, heard } = await table.quit(player);
        const pushed = heard.get(table.seats[0]);
        if (pushed?.missing === 'silent' && pushed.reply.notices.length === 0)
          fail(texts.untold(), answer, pushed);
      });
    },
  ),
  check(
    'group.keep-turn/after-a-leave',
    {
      en: 'With two players left, a hit still keeps the turn',
      es: 'Con dos jugadores, un acierto sigue conservando el turno',
    },
    async (bench) => {
      if (bench.remote.habits.outOfTurn === 'played') throw new NotApplicable();
      bench.restsOn('group.keep-turn/consonant', ...TURNS);
      await afterALeave(bench, async (table) => {
        const hit = await table.playUntil('hit');
        const next = await table.play(table.consonant('miss'), [hit.player, ...table.seats]);
        if (next.player !== hit.player) fail(texts.passed(), hit.answer, next.answer);
      });
    },
  ),
  check(
    'group.turn/after-a-leave',
    {
      en: 'With two players left, a RESOLVER out of turn is still refused',
      es: 'Con dos jugadores, un RESOLVER fuera de turno se sigue rechazando',
    },
    async (bench) => {
      bench.restsOn(...TURNS);
      await afterALeave(bench, async (table) => {
        const { player } = await table.playUntil('miss');
        mustRefuse(bench, (await table.solve(player, WRONG_PHRASE, false)).answer);
      });
    },
  ),
  check(
    'group.leave/points-are-kept',
    { en: 'A SALIR leaves the others their points', es: 'Un SALIR no quita sus puntos a los demás' },
    async (bench) => {
      bench.restsOn('group.consonant-points/each-occurrence', 'group.vowel-funds/just-enough', ...TURNS);
      await afterALeave(bench, async (table) => {
        const { figures } = bench;
        const player = table.seats.find(
          (seat) => earned(table, seat, 'per-occurrence', figures) >= figures.vowelCost,
        );
        if (!player) aside(findings.nothingSeen());
        await table.passTurnTo(player);
        const { kind, answer } = await table.attempt(player, 'a');
        if (!kind && answer.skeleton !== bench.remote.habits.outOfTurnHeadline)
          fail(texts.pointsLost(), answer);
      });
    },
  ),
];
