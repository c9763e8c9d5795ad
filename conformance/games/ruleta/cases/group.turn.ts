import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import type { Move, Table } from '../../../../protocol/ruleta/client/table.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { defineTexts, fail, type Text } from '../../../kit/engine.js';
import { isRefusal, mustRefuse } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { mustShowEarned, needsFinalScores } from '../shared/final-scores.js';
import { workOut } from '../shared/group-endings.js';
import { earn, endWithout } from '../shared/points.js';
import { afterALeave, atSomeTable, settleTurn, walk } from '../shared/table.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.group.turn', {
  revealed: {
    en: 'It was refused, but “{letter}” was revealed all the same.',
    es: 'Se rechazó, pero aun así se descubrió «{letter}».',
  },
  turnMoved: {
    en: 'It was refused, but the player on turn could no longer play.',
    es: 'Se rechazó, pero quien tenía el turno ya no pudo jugar.',
  },
});

/** After a refused move out of turn, the player on turn plays as if nothing had happened. */
async function mustBeUnaffected(
  bench: Bench,
  table: Table,
  intrusion: Move['answer'],
  letter?: string,
): Promise<true> {
  const move = await table.attempt(table.turns.holder, table.consonant('miss'));

  if (!move.kind) fail(texts.turnMoved(), intrusion, move.answer);
  if (move.kind === 'consonant-hit' || intrusion.before?.revealed.some((cell) => fold(cell) === letter))
    bench.restsOn('solo.hit/nothing-else');
  if (letter && table.occurrences(letter) > 0) fail(texts.revealed({ letter }), intrusion, move.answer);
  return true;
}

/** A consonant that is refused first proves that the sender is not on turn, however the turn has moved. */
async function mustRefusePhrase(bench: Bench, table: Table, phrase: string): Promise<true> {
  await settleTurn(table);
  const { habits } = bench.remote;
  const intruder = table.turns.bystander ?? table.turns.holder;
  const proof =
    habits.outOfTurn === 'refused' ? await table.attempt(intruder, table.consonant('miss')) : undefined;
  if (proof?.kind) return mustRefusePhrase(bench, table, phrase);
  bench.restsOn('group.pass-turn/after-a-refused-move');
  const { answer } = await table.solve(intruder, phrase, false);
  if (proof && !answer.missing && !isRefusal(bench, answer))
    fail(findings.notRefused(), proof.answer, answer);
  mustRefuse(bench, answer);
  return mustBeUnaffected(bench, table, answer);
}

function intruderCase(id: string, expected: Text, place: number): RuletaCase {
  return check(`group.turn/${id}`, expected, async (bench) => {
    await atSomeTable(bench, async (table) => {
      await settleTurn(table);
      const intruder = table.turns.candidates.at(place) ?? table.turns.holder;
      const letter = table.consonant('hit');
      const { answer } = await table.attempt(intruder, letter);
      mustRefuse(bench, answer, table.moves[0]?.answer);
      return mustBeUnaffected(bench, table, answer, letter);
    });
  });
}

export const groupTurn: readonly RuletaCase[] = [
  checksAt('prelude')(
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
      await atSomeTable(bench, (table) => mustRefusePhrase(bench, table, WRONG_PHRASE));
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
        return mustRefusePhrase(bench, table, bench.remote.notebook.phraseForms.write(phrase));
      });
    },
  ),
  checksAt('leaving')(
    'group.turn/after-a-leave',
    {
      en: 'With two players left, a RESOLVER out of turn is still refused',
      es: 'Con dos jugadores, un RESOLVER fuera de turno se sigue rechazando',
    },
    async (bench) => {
      await afterALeave(bench, (table) => mustRefusePhrase(bench, table, WRONG_PHRASE));
    },
  ),
  check(
    'group.turn/refused-vowel-is-free',
    {
      en: 'A vowel refused out of turn costs nothing',
      es: 'Una vocal rechazada fuera de turno no cuesta nada',
    },
    async (bench) => {
      await needsFinalScores(bench);
      const script = async (table: Table): Promise<true> => {
        const player = await earn(table, 2);
        while (table.turns.holder === player || !table.turns.sure) await table.play(table.consonant('miss'));
        const refusal = await table.attempt(player, 'a');
        const ending = refusal.kind ? undefined : await endWithout(table, player);
        if (ending) mustShowEarned(bench, table, ending.answer, player, refusal.answer);
        return true;
      };
      await atSomeTable(bench, script, { accounts: 'fresh' });
    },
  ),
];
