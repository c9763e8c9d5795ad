import { type Part, type Policy, say } from '../../kit/engine.js';
import { CRITERIA } from './clauses.js';

/** They tell this assignment's server from an earlier exercise that was handed in with it. */
export const SERVER_WORDS: readonly string[] = [
  'consonant',
  'vocal',
  'vowel',
  'solve',
  'password',
  'regist',
  'partida',
  'salir',
];

const BY_HAND: readonly Part[] = [
  { id: 'quality', title: { en: 'Code quality', es: 'Calidad del código' }, outOf: 10, byHand: true },
  { id: 'docs', title: { en: 'Documentation', es: 'Documentación' }, outOf: 10, byHand: true },
];

/** The whole rubric: the criteria as the policy weighs them, then what the teacher judges. */
export function partsUnder({ weights }: Policy): Part[] {
  const judged = CRITERIA.map(({ id, title, weight }) => ({
    id,
    title: { en: say(title, 'en'), es: say(title, 'es') },
    outOf: weights.criteria[id] ?? weight,
    byHand: false,
  }));
  return [...judged, ...BY_HAND];
}
