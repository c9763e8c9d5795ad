import { defineTexts, fail, inconclusive, NotApplicable } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { vowelBought } from '../shared/points.js';
import { afterALeave, atSomeTable, TURN_CASES, walk } from '../shared/table.js';
import { mustFollow, mustFollowEach } from '../shared/turn-order.js';

const check = checksAt('ordinary');

const texts = defineTexts('ruleta.group.keep-turn', {
  passed: {
    en: 'With two players left, the turn passed after a hit.',
    es: 'Con dos jugadores, el turno pasó tras un acierto.',
  },
});

export const groupKeepTurn: readonly RuletaCase[] = [
  checksAt('prelude')(
    'group.keep-turn/consonant',
    { en: 'A player who hits a consonant plays again', es: 'Quien acierta una consonante vuelve a jugar' },
    async (bench) => {
      mustFollowEach(bench, await bench.watch(walk), 'consonant-hit');
    },
  ),
  check(
    'group.keep-turn/single-occurrence',
    {
      en: 'A consonant that occurs only once keeps the turn too',
      es: 'Una consonante que aparece una sola vez también conserva el turno',
    },
    async (bench) => {
      if (!bench.remote.habits.keepsTurnAfter['consonant-hit']) throw new NotApplicable();
      bench.requiresQuickTable();
      await atSomeTable(bench, async (table) => {
        let hit = await table.play(table.consonant('single'));
        while (hit.occurrences !== 1) hit = await table.play(table.consonant('single'));
        mustFollow(bench, hit, await table.play(table.consonant('miss')));
        return true;
      });
    },
  ),
  check(
    'group.keep-turn/vowel',
    { en: 'A player who hits a vowel plays again', es: 'Quien acierta una vocal vuelve a jugar' },
    async (bench) => {
      const { purchase, next } = await bench.watch(vowelBought('hit'));
      if (!next) inconclusive(findings.stopped({ setback: findings.refused() }), purchase.answer);
      mustFollow(bench, purchase, next);
    },
  ),
  checksAt('leaving')(
    'group.keep-turn/after-a-leave',
    {
      en: 'With two players left, a hit still keeps the turn',
      es: 'Con dos jugadores, un acierto sigue conservando el turno',
    },
    async (bench) => {
      if (bench.remote.habits.outOfTurn === 'played') throw new NotApplicable();
      bench.restsOn('group.keep-turn/consonant', ...TURN_CASES);
      await afterALeave(bench, async (table) => {
        const hit = await table.playUntil('hit');
        const next = await table.play(table.consonant('miss'), [hit.player, ...table.seats]);
        if (next.player !== hit.player) fail(texts.passed(), hit.answer, next.answer);
      });
    },
  ),
];
