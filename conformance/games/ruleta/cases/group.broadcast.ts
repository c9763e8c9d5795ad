import type { Move } from '../../../../protocol/ruleta/client/table.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { defineTexts, fail, inconclusive, type Text } from '../../../kit/engine.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { vowelBought } from '../shared/points.js';
import { forgets, fullGames } from '../shared/solo.js';
import { afterALeave, walk } from '../shared/table.js';

const check = checksAt('leaving');

const texts = defineTexts('ruleta.group.broadcast', {
  untold: { en: 'Another player was told nothing.', es: 'A otro jugador no se le comunicó nada.' },
  noPanel: { en: 'Another player was not shown the panel.', es: 'A otro jugador no se le mostró el panel.' },
  stale: {
    en: 'Another player was shown a different panel.',
    es: 'A otro jugador se le mostró un panel distinto.',
  },
  revealsOther: {
    en: 'At a table, asking for “{letter}” revealed “{other}”.',
    es: 'En la mesa, al pedir «{letter}» se descubrió «{other}».',
  },
  forgets: {
    en: 'At a table, letters that had been revealed are hidden again.',
    es: 'En la mesa vuelven a ocultarse letras ya descubiertas.',
  },
});

function mustReachAll({ player, answer, heard }: Move): void {
  for (const [seat, pushed] of heard) {
    if (seat === player) continue;
    if (pushed.missing) fail(texts.untold(), answer, pushed);
    if (!pushed.panel) fail(texts.noPanel(), answer, pushed);
    if (answer.panel && !pushed.panel.sameAs(answer.panel)) fail(texts.stale(), answer, pushed);
  }
}

async function forgetsAlone(bench: Bench): Promise<boolean> {
  if (!bench.remote.can('solo.consonant')) return false;
  return (await bench.recall(fullGames)).some(({ steps }) => steps.some(({ answer }) => forgets(answer)));
}

function broadcastCase(kind: NonNullable<Move['kind']>, expected: Text): RuletaCase {
  const isVowel = kind.startsWith('vowel');
  const movesOf = async (bench: Bench): Promise<Move[]> => {
    if (!isVowel) {
      const { table, stall } = await bench.watch(walk);
      const moves = table.moves.filter((move) => move.kind === kind);
      return moves.length === 0 && stall ? Promise.reject(stall) : moves;
    }
    const { purchase } = await bench.watch(vowelBought(kind === 'vowel-hit' ? 'hit' : 'miss'));
    return purchase.kind
      ? [purchase]
      : inconclusive(findings.stopped({ setback: findings.refused() }), purchase.answer);
  };
  return checksAt(isVowel ? 'ordinary' : 'prelude')(`group.broadcast/${kind}`, expected, async (bench) => {
    const moves = await movesOf(bench);
    if (moves.length === 0) inconclusive(findings.nothingSeen());
    // A panel that the player is not shown either is one fault, wherever it is played.
    if (moves.some(({ answer }) => !answer.panel)) bench.restsOn('solo.miss/consonant', 'solo.hit/consonant');
    for (const move of moves) mustReachAll(move);
  });
}

export const groupBroadcast: readonly RuletaCase[] = [
  broadcastCase('consonant-hit', {
    en: 'The others are shown the panel after a consonant hits',
    es: 'Los demás ven el panel tras acertar una consonante',
  }),
  broadcastCase('consonant-miss', {
    en: 'The others are shown the panel after a consonant misses',
    es: 'Los demás ven el panel tras fallar una consonante',
  }),
  broadcastCase('vowel-hit', {
    en: 'The others are shown the panel after a vowel hits',
    es: 'Los demás ven el panel tras acertar una vocal',
  }),
  broadcastCase('vowel-miss', {
    en: 'The others are shown the panel after a vowel misses',
    es: 'Los demás ven el panel tras fallar una vocal',
  }),
  checksAt('ordinary')(
    'group.broadcast/true-panel',
    {
      en: 'At a table, a letter reveals no other, and what was revealed stays',
      es: 'En la mesa, una letra no descubre otras, y lo descubierto se mantiene',
    },
    async (bench) => {
      const { table } = await bench.watch(walk);
      for (const { letter, answer } of table.moves) {
        const other = answer.gains.find((cell) => /[a-z]/i.test(cell) && !table.tried.has(fold(cell)));
        if (other) bench.restsOn('solo.hit/nothing-else');
        if (other) fail(texts.revealsOther({ letter, other }), answer);
        if (!forgets(answer)) continue;
        if (await forgetsAlone(bench)) bench.restsOn('solo.hit/keeps-revealed', 'solo.miss/consonant');
        fail(texts.forgets(), answer);
      }
    },
  ),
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
];
