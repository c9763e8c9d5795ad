// What the teacher is told of appeals and late work, so that none of them acts, or fails to, unseen.
import { isDeepStrictEqual } from 'node:util';
import type { StudentGrade } from '../../../reports/class/model.js';
import { tallyOf } from '../../../reports/teacher-facts.js';
import { allOf, decimal, defineTexts, type Message } from '../../../text/messages.js';
import type { ClassAppeal } from '../override.js';
import type { Effect } from './rulings.js';

const MOST_NAMED = 8;

const texts = defineTexts('grading.rulingRemarks', {
  verdict: {
    en: 'Changed by appeals, out of {outOf}: {names}.',
    es: 'Cambian por reclamaciones, sobre {outOf}: {names}.',
  },
  late: { en: 'Late work, out of {outOf}: {names}.', es: 'Con retraso, sobre {outOf}: {names}.' },
  moved: { en: '{id} ({before} → {after})', es: '{id} ({before} → {after})' },
  idle: {
    en: '{path}: {id} changes nothing. It already has that verdict, does not count, or was never run.',
    es: '{path}: {id} no cambia nada. Ya tiene ese veredicto, no cuenta o no llegó a ejecutarse.',
  },
  leftUnjudged: {
    en: '{path}: what {id} blocked is unjudged, and earns nothing, for {names}. Add "blocked: pass" or "blocked: fail" beside its verdict.',
    es: '{path}: lo que bloqueaba {id} queda sin juzgar, y no puntúa, en {names}. Añade "blocked: pass" o "blocked: fail" junto a su veredicto.',
  },
  isMoot: {
    en: '{path}: {id} moves no points for {names}, since your marks replace its criterion.',
    es: '{path}: {id} no mueve puntos en {names}, porque tus puntos sustituyen a su criterio.',
  },
});

function moves(kind: 'verdict' | 'late', studentGrades: readonly StudentGrade[]): Message[] {
  const moved = studentGrades.flatMap(({ student: { id }, changes }) => {
    const own = changes.filter((change) => change.kind === kind);
    const [first, last] = [own[0], own.at(-1)];
    return first && last && !isDeepStrictEqual(first.before, last.after)
      ? [texts.moved({ id, before: tallyOf(first.before), after: tallyOf(last.after) })]
      : [];
  });
  const outOf = decimal(studentGrades.find(({ teacher }) => teacher)?.teacher?.outOf ?? 0);
  return moved.length > 0 ? [texts[kind]({ outOf, names: allOf(moved, MOST_NAMED) })] : [];
}

/** `effects` has those of every student who was judged here. */
export function rulingRemarks(
  studentGrades: readonly StudentGrade[],
  appeals: ReadonlySet<ClassAppeal>,
  effects: readonly (Effect & { readonly student: string })[],
): Message[] {
  const ofAppeals = [...appeals].flatMap((appeal) => {
    const { path, id } = appeal;
    const own = effects.filter((effect) => effect.appeal === appeal);
    if (own.length === 0) return [texts.idle({ path, id })];
    return (['leftUnjudged', 'isMoot'] as const).flatMap((trait) => {
      const names = own.filter((effect) => effect[trait]).map(({ student }) => student);
      return names.length > 0 ? [texts[trait]({ path, id, names: allOf(names, MOST_NAMED) })] : [];
    });
  });
  return [...moves('verdict', studentGrades), ...ofAppeals, ...moves('late', studentGrades)];
}
