import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { blocked, fail, failConclusively, inconclusive } from '../../../engine/case.js';
import { mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import type { CaseId } from '../clauses.js';
import { findings } from '../findings.js';
import { workOut } from '../scenes/endings.js';
import { earn, vowelBought } from '../scenes/points.js';
import { cased } from '../scenes/samples.js';
import { atSomeTable, walk } from '../scenes/turns.js';

const check = checksAt('ordinary');
const checkFirst = checksAt('prelude');

const texts = defineTexts('ruleta.turn', {
  passed: {
    en: 'After the hit, the turn went to another player.',
    es: 'Tras el acierto, el turno pasó a otro jugador.',
  },
  kept: {
    en: 'After the miss, the same player still had the turn.',
    es: 'Tras el fallo, el mismo jugador seguía teniendo el turno.',
  },
  notRound: {
    en: 'The turn does not go round all the players in one order.',
    es: 'El turno no recorre a todos los jugadores en un mismo orden.',
  },
  revealed: {
    en: 'It was refused, but “{letter}” was revealed all the same.',
    es: 'Se rechazó, pero aun así se descubrió «{letter}».',
  },
  turnMoved: {
    en: 'It was refused, but the player on turn could no longer play.',
    es: 'Se rechazó, pero quien tenía el turno ya no pudo jugar.',
  },
});

/** Where every move is accepted, only an announcement shows who has the turn. */
function needsVisibleTurn(bench: Bench, next: Move): void {
  if (bench.remote.habits.outOfTurn === 'played' && !next.announced)
    blocked(['group.turn/consonant'], findings.needs({ cause: 'group.turn' }));
}

function mustFollow(bench: Bench, move: Move, next: Move): void {
  needsVisibleTurn(bench, next);
  const hit = move.kind?.endsWith('hit');
  if (hit !== (next.player === move.player))
    (bench.remote.habits.outOfTurn === 'refused' ? failConclusively : fail)(
      hit ? texts.passed() : texts.kept(),
      move.answer,
      next.answer,
    );
}

function afterConsonant(id: CaseId, expected: Text, kind: Move['kind']): RuletaCase {
  return checkFirst(id, expected, async (bench) => {
    const { steps, stall } = await bench.watch(walk);
    const own = steps.filter(({ move }) => move.kind === kind);
    for (const { move, next } of own) mustFollow(bench, move, next);
    if (own.length === 0 && stall) throw stall;
  });
}

function afterVowel(id: CaseId, expected: Text, hope: 'hit' | 'miss'): RuletaCase {
  return check(id, expected, async (bench) => {
    const { purchase, next } = await bench.watch(vowelBought(hope));
    if (!next) inconclusive(findings.stopped({ setback: findings.refused() }), purchase.answer);
    mustFollow(bench, purchase, next);
  });
}

/** The turn is known for certain, and so is a player who does not have it. */
async function settle(table: Table): Promise<void> {
  while (!table.turns.sure || table.moves.length === 0) await table.play(table.consonant('miss'));
}

/** After a refused move out of turn, the player on turn plays as if nothing had happened. */
async function mustBeUnaffected(
  bench: Bench,
  table: Table,
  intrusion: Move['answer'],
  letter?: string,
): Promise<true> {
  const move = await table.attempt(table.turns.holder, table.consonant('miss'));

  if (!move.kind) fail(texts.turnMoved(), intrusion, move.answer);
  bench.restsOn('solo.hit/nothing-else');
  if (letter && table.occurrences(letter) > 0) fail(texts.revealed({ letter }), intrusion, move.answer);
  return true;
}

function intruderCase(id: string, expected: Text, place: number): RuletaCase {
  return check(`group.turn/${id}`, expected, async (bench) => {
    await atSomeTable(bench, async (table) => {
      await settle(table);
      const intruder = table.turns.candidates.at(place) ?? table.turns.holder;
      const letter = table.consonant('hit');
      const { answer } = await table.attempt(intruder, letter);
      mustRefuse(bench, answer, table.moves[0]?.answer);
      return mustBeUnaffected(bench, table, answer, letter);
    });
  });
}

export const groupTurnCases: readonly RuletaCase[] = [
  checkFirst(
    'group.turn/consonant',
    { en: 'A consonant out of turn is refused', es: 'Una consonante fuera de turno se rechaza' },
    async (bench) => {
      const { intrusion, table } = await bench.watch(walk);
      mustRefuse(bench, intrusion.answer, table.moves[0]?.answer);
    },
  ),
  intruderCase(
    'from-the-next-player',
    {
      en: 'A consonant from the next player is refused, with no effect',
      es: 'Una consonante del jugador siguiente se rechaza, sin efecto',
    },
    1,
  ),
  intruderCase(
    'from-the-previous-player',
    {
      en: 'A consonant from the previous player is refused, with no effect',
      es: 'Una consonante del jugador anterior se rechaza, sin efecto',
    },
    -1,
  ),
  check(
    'group.turn/vowel',
    {
      en: 'A vowel out of turn is refused, with no effect, even if the player can pay',
      es: 'Una vocal fuera de turno se rechaza, sin efecto, aunque el jugador pueda pagarla',
    },
    async (bench) => {
      await atSomeTable(bench, async (table) => {
        const earner = await earn(table, 2);
        while (table.turns.holder === earner || !table.turns.sure) await table.play(table.consonant('miss'));
        // The server may look at the balance of the player on turn, so that one must be able to pay too.
        await earn(table, 1, table.turns.holder);
        while (table.turns.holder === earner || !table.turns.sure) await table.play(table.consonant('miss'));
        const { answer } = await table.attempt(earner, 'a');
        mustRefuse(bench, answer, table.moves[0]?.answer);
        return mustBeUnaffected(bench, table, answer, 'a');
      });
    },
  ),
  check(
    'group.turn/wrong-phrase',
    {
      en: 'A wrong RESOLVER out of turn is refused, and the game goes on',
      es: 'Un RESOLVER erróneo fuera de turno se rechaza, y la partida sigue',
    },
    async (bench) => {
      await atSomeTable(bench, async (table) => {
        await settle(table);
        const { answer } = await table.solve(
          table.turns.bystander ?? table.turns.holder,
          WRONG_PHRASE,
          false,
        );
        mustRefuse(bench, answer);
        return mustBeUnaffected(bench, table, answer);
      });
    },
  ),
  check(
    'group.turn/right-phrase',
    {
      en: 'The right RESOLVER out of turn is refused, and the game goes on',
      es: 'El RESOLVER correcto fuera de turno se rechaza, y la partida sigue',
    },
    async (bench) => {
      await atSomeTable(bench, async (table) => {
        const phrase = await workOut(table);
        if (phrase === undefined) return undefined;
        await settle(table);
        const { answer } = await table.solve(
          table.turns.bystander ?? table.turns.holder,
          bench.remote.notebook.phraseForms.write(phrase),
          false,
        );
        mustRefuse(bench, answer);
        return mustBeUnaffected(bench, table, answer);
      });
    },
  ),

  afterConsonant(
    'group.keep-turn/consonant',
    { en: 'A player who hits a consonant plays again', es: 'Quien acierta una consonante vuelve a jugar' },
    'consonant-hit',
  ),
  afterVowel(
    'group.keep-turn/vowel',
    { en: 'A player who hits a vowel plays again', es: 'Quien acierta una vocal vuelve a jugar' },
    'hit',
  ),
  afterConsonant(
    'group.pass-turn/consonant',
    {
      en: 'After a missed consonant another player is on turn',
      es: 'Tras fallar una consonante juega otro jugador',
    },
    'consonant-miss',
  ),
  afterVowel(
    'group.pass-turn/vowel',
    { en: 'After a missed vowel another player is on turn', es: 'Tras fallar una vocal juega otro jugador' },
    'miss',
  ),
  checkFirst(
    'group.pass-turn/round-the-table',
    {
      en: 'The turn goes round all the players in a fixed order',
      es: 'El turno recorre a todos los jugadores en un orden fijo',
    },
    async (bench) => {
      bench.restsOn('group.pass-turn/consonant');
      const { steps, order, table, stall } = await bench.watch(walk);
      if (stall) throw stall;
      const passes = steps.filter(({ move, next }) => move.player !== next.player);
      for (const { next } of passes) needsVisibleTurn(bench, next);
      if (order === 'none')
        fail(texts.notRound(), ...(passes.length > 0 ? passes : steps).map(({ move }) => move.answer));
      bench.reading(
        'turn-order',
        order === 'arrival' && table.moves[0]?.player === table.seats[0] ? 'arrival' : 'other',
      );
    },
  ),
  checksAt('junk')(
    'group.pass-turn/after-a-refused-move',
    {
      en: 'After an invalid letter from the player on turn, someone is still on turn',
      es: 'Tras una letra no válida de quien tiene el turno, alguien sigue teniéndolo',
    },
    async (bench) => {
      await atSomeTable(bench, async (table) => {
        await settle(table);
        const { holder } = table.turns;
        const answer = await holder.move('consonant', cased(bench, '7'), 'invalid-letter');
        table.turns.loseTrack();
        const next = await table.play(table.consonant('miss'));
        if (!answer.played)
          bench.reading(
            'refused-move',
            next.player === holder ? 'keeps-turn' : 'passes-turn',
            answer,
            next.answer,
          );
        return true;
      });
    },
  ),
];
