import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { Exchange, Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { fail, NotApplicable } from '../../../engine/case.js';
import { mustAnswer } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { wasTakenAsRight, workOut } from '../scenes/endings.js';
import { consonantsPaid } from '../scenes/points.js';
import { atSomeTable } from '../scenes/turns.js';

const check = checksAt('leaving');

const texts = defineTexts('ruleta.leave', {
  untold: { en: 'A player who stayed was not told.', es: 'No se avisó a un jugador que se quedó.' },
  stalls: {
    en: 'After the SALIR, no remaining player could move.',
    es: 'Tras el SALIR, ninguno de los que quedaban pudo jugar.',
  },
  turnMoved: {
    en: 'The player on turn lost it because another one left.',
    es: 'Quien tenía el turno lo perdió porque se fue otro jugador.',
  },
  skips: {
    en: 'After the SALIR, the turn no longer goes round those who stayed.',
    es: 'Tras el SALIR, el turno ya no recorre a los que quedan.',
  },
  cannotPlay: {
    en: 'The last player’s move was not accepted.',
    es: 'No se aceptó la jugada del último jugador.',
  },
  cannotSolve: {
    en: 'The last player’s right phrase was not taken.',
    es: 'No se dio por acertada la frase correcta del último jugador.',
  },
});

async function playOn(
  table: Table,
  after: Exchange,
  hope: 'hit' | 'miss',
  stalls = texts.stalls(),
): Promise<Move> {
  return table.play(table.consonant(hope)).catch((error: unknown) => {
    const since = table.moves
      .slice(-1)
      .filter(({ answer }) => (answer.events[0]?.at ?? 0) > (after.answer.events[0]?.at ?? 0));
    if (error instanceof Setback)
      fail(stalls, after.answer, ...since.map(({ answer }) => answer), ...error.answers);
    throw error;
  });
}

/** Plays until the turn has passed so many times and is known for certain. */
async function advance(table: Table, passes: number): Promise<void> {
  const passed = (): number =>
    table.moves.filter((move) => !table.turns.keepsAfter[move.kind ?? 'consonant-hit']).length;
  const canPass = !table.turns.keepsAfter['consonant-miss'];
  while (!table.turns.sure || table.moves.length === 0 || (canPass && passed() < passes))
    await table.play(table.consonant('miss'));
}

function needsSurvivors(bench: Bench): void {
  if (bench.remote.habits.tableSize < 3) throw new NotApplicable();
}

/** `place` counts from the player on turn, after the turn has passed so many times. */
function leaveCase(id: string, expected: Text, passes: number, place: number): RuletaCase {
  return check(`group.leave/${id}`, expected, async (bench) => {
    needsSurvivors(bench);
    bench.restsOn('quit.anytime/on-turn', 'quit.anytime/off-turn', 'group.pass-turn');
    await atSomeTable(bench, async (table) => {
      await advance(table, passes);
      const { holder, candidates } = table.turns;
      const leaver = candidates.at(place) ?? holder;
      const leaving = await table.quit(leaver);
      let move = await playOn(table, leaving, 'miss');
      const turnIsVisible = bench.remote.habits.outOfTurn !== 'played' || move.announced;
      if (leaver !== holder && move.player !== holder && turnIsVisible)
        fail(texts.turnMoved(), leaving.answer, move.answer);

      const players = new Set<Client>([move.player]);
      for (let misses = 0; misses < table.seats.length; misses += move.kind === 'consonant-miss' ? 1 : 0) {
        move = await playOn(table, leaving, 'miss');
        players.add(move.player);
      }
      if (players.size < table.seats.length && bench.remote.habits.outOfTurn !== 'played')
        fail(texts.skips(), leaving.answer, move.answer);
      return true;
    });
  });
}

/** Everyone but one leaves. */
async function leaveOne(bench: Bench, table: Table, holderStays: boolean): Promise<Exchange> {
  bench.restsOn('quit.anytime/on-turn', 'quit.anytime/off-turn', 'group.pass-turn/round-the-table');
  await advance(table, 0);
  const [holder, ...others] = table.turns.candidates;
  const leavers = holderStays || !holder ? others : [holder, ...others.slice(0, -1)];
  let last: Exchange | undefined;
  for (const leaver of leavers) last = await table.quit(leaver);
  if (!last) throw new NotApplicable();
  return last;
}

async function survivorPlays(
  bench: Bench,
  table: Table,
  leaving: Exchange,
  hope: 'hit' | 'miss',
): Promise<Move> {
  const move = await table.attempt(table.seats[0], table.consonant(hope));
  if (move.kind) return move;
  bench.restsOn('group.leave/holder-leaves', 'group.leave/next-player-leaves');
  return fail(texts.cannotPlay(), leaving.answer, move.answer);
}

export const groupLeaveCases: readonly RuletaCase[] = [
  check(
    'group.leave/others-are-told',
    {
      en: 'The players who stay are told of a SALIR',
      es: 'Se avisa de un SALIR a los jugadores que se quedan',
    },
    async (bench) => {
      bench.restsOn('quit.anytime/off-turn');
      await atSomeTable(bench, async (table) => {
        await advance(table, 1);
        const routine = new Set(
          table.seats
            .flatMap((seat) => seat.history)
            .flatMap(({ reply }) => reply.lines.map((line) => line.skeleton)),
        );
        const { player, answer, heard } = await table.quit(table.turns.bystander ?? table.turns.holder);
        for (const [seat, pushed] of heard) {
          const news = [
            ...pushed.reply.lines.filter((line) => !routine.has(line.skeleton)),
            ...pushed.reply.notices,
          ];
          if (seat !== player && news.length === 0) fail(texts.untold(), answer, pushed);
        }
        return true;
      });
    },
  ),
  leaveCase(
    'holder-leaves',
    {
      en: 'When the player on turn leaves, the others go on',
      es: 'Si se va quien tiene el turno, los demás continúan',
    },
    0,
    0,
  ),
  leaveCase(
    'last-seat-leaves-on-turn',
    {
      en: 'When the last seat leaves on its turn, the others go on',
      es: 'Si se va el último de la mesa con el turno, los demás continúan',
    },
    2,
    0,
  ),
  leaveCase(
    'next-player-leaves',
    {
      en: 'When the next player leaves, the turn stays and later skips them',
      es: 'Si se va el jugador siguiente, el turno no cambia y después lo salta',
    },
    0,
    1,
  ),
  leaveCase(
    'previous-player-leaves',
    {
      en: 'When the previous player leaves, the turn stays where it is',
      es: 'Si se va el jugador anterior, el turno se queda donde está',
    },
    1,
    -1,
  ),

  check(
    'group.last-player/plays-on',
    {
      en: 'The last player keeps playing, after a miss too',
      es: 'El último jugador sigue jugando, también tras fallar',
    },
    async (bench) => {
      await atSomeTable(bench, async (table) => {
        const leaving = await leaveOne(bench, table, false);
        while ((await survivorPlays(bench, table, leaving, 'miss')).kind !== 'consonant-miss');
        return survivorPlays(bench, table, leaving, 'hit');
      });
    },
  ),
  check(
    'group.last-player/solves',
    { en: 'The last player can solve the phrase', es: 'El último jugador puede resolver la frase' },
    async (bench) => {
      bench.restsOn('group.solve/right-phrase');
      bench.requires('table.solve');
      const { ending: wrong } = await bench.recall(consonantsPaid);
      await atSomeTable(bench, async (table) => {
        const phrase = await workOut(table);
        if (phrase === undefined) return undefined;
        const leaving = await leaveOne(bench, table, true);
        const [solver] = table.seats;
        const exchange = await table.solve(solver, bench.remote.notebook.phraseForms.write(phrase));
        if (wasTakenAsRight({ table, solver, exchange, points: new Map() }, wrong)) return true;
        bench.restsOn('group.leave/holder-leaves', 'group.leave/next-player-leaves');
        mustAnswer(exchange.answer);
        const certain =
          exchange.answer.solveOutcome === 'refused' ||
          table.revealed !== undefined ||
          bench.remote.notebook.wonPhrases.has(phrase);
        return certain ? fail(texts.cannotSolve(), leaving.answer, exchange.answer) : undefined;
      });
    },
  ),
];
