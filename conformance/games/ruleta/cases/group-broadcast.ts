import type { Move } from '../../../../protocol/ruleta/client/table.js';
import { defineTexts, type Text } from '../../../../text/messages.js';
import { fail, inconclusive } from '../../../engine/case.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { vowelBought } from '../scenes/points.js';
import { walk } from '../scenes/turns.js';

const texts = defineTexts('ruleta.broadcast', {
  untold: { en: 'Another player was told nothing.', es: 'A otro jugador no se le comunicó nada.' },
  noPanel: { en: 'Another player was not shown the panel.', es: 'A otro jugador no se le mostró el panel.' },
  stale: {
    en: 'Another player was shown a different panel.',
    es: 'A otro jugador se le mostró un panel distinto.',
  },
});

export function mustReachAll({ player, answer, heard }: Move): void {
  for (const [seat, pushed] of heard) {
    if (seat === player) continue;
    if (pushed.missing) fail(texts.untold(), answer, pushed);
    if (!pushed.panel) fail(texts.noPanel(), answer, pushed);
    if (answer.panel && !pushed.panel.sameAs(answer.panel)) fail(texts.stale(), answer, pushed);
  }
}

function broadcastCase(kind: NonNullable<Move['kind']>, expected: Text): RuletaCase {
  const isVowel = kind.startsWith('vowel');
  const movesOf = async (bench: Bench): Promise<Move[]> => {
    if (!isVowel) return (await bench.watch(walk)).table.moves.filter((move) => move.kind === kind);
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

export const groupBroadcastCases: readonly RuletaCase[] = [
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
];
