import type { Move } from '../../../../protocol/ruleta/client/table.js';
import type { Walk } from '../../../../protocol/ruleta/client/walk.js';
import { blocked, defineTexts, fail, failConclusively } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';

const texts = defineTexts('ruleta.turn-order', {
  passed: {
    en: 'After the hit, the turn went to another player.',
    es: 'Tras el acierto, el turno pasó a otro jugador.',
  },
  kept: {
    en: 'After the miss, the same player still had the turn.',
    es: 'Tras el fallo, el mismo jugador seguía teniendo el turno.',
  },
});

/** Where every move is accepted, only an announcement shows who has the turn. */
export function needsVisibleTurn(bench: Bench, next: Move): void {
  if (bench.remote.habits.outOfTurn === 'played' && !next.announced)
    blocked(['group.turn/consonant'], findings.needs({ cause: 'group.turn' }));
}

export function mustFollow(bench: Bench, move: Move, next: Move): void {
  needsVisibleTurn(bench, next);
  const hit = move.kind?.endsWith('hit');
  if (hit !== (next.player === move.player))
    (bench.remote.habits.outOfTurn === 'refused' ? failConclusively : fail)(
      hit ? texts.passed() : texts.kept(),
      move.answer,
      next.answer,
    );
}

/** After each consonant of this kind in a walk round the table, the turn must have gone where it should. */
export function mustFollowEach(bench: Bench, { steps, stall }: Walk, kind: Move['kind']): void {
  const own = steps.filter(({ move }) => move.kind === kind);
  for (const { move, next } of own) mustFollow(bench, move, next);
  if (own.length === 0 && stall) throw stall;
}
