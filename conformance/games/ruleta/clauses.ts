import { defineRubric, defineTexts } from '../../kit/engine.js';
import { CONCURRENCY_CLAUSES } from './clauses/concurrency.js';
import { GROUP_CLAUSES } from './clauses/group.js';
import { PROTOCOL_CLAUSES } from './clauses/protocol.js';
import { SOLO_CLAUSES } from './clauses/solo.js';

const texts = defineTexts('ruleta.rubric', {
  protocol: { en: 'Protocol and messages', es: 'Protocolo y mensajes' },
  solo: { en: 'Individual game', es: 'Juego individual' },
  group: { en: 'Group game', es: 'Juego colectivo' },
  concurrency: { en: 'Concurrency', es: 'Concurrencia' },
  connection: { en: 'Connection', es: 'Conexión' },
  accounts: { en: 'Accounts', es: 'Cuentas' },
  replies: { en: 'Replies and bad input', es: 'Respuestas y errores' },
  quality: {
    en: 'Structure and quality of the code (10 points)',
    es: 'Estructura y calidad del código (10 puntos)',
  },
  docs: { en: 'Documentation and user guide (10 points)', es: 'Documentación y guía de uso (10 puntos)' },
  qualityColumn: { en: 'Code quality', es: 'Calidad del código' },
  docsColumn: { en: 'Documentation', es: 'Documentación' },
  threads: { en: 'The server uses threads', es: 'El servidor usa hilos' },
  client: {
    en: 'The console client takes an IP as its argument',
    es: 'El cliente de consola recibe una IP como argumento',
  },
});

/** Concurrency follows, as a criterion. */
export const MILESTONES = [
  { title: texts.connection(), cases: ['connection.*'] },
  // That case is the one failure of a server that only greets and refuses.
  { title: texts.accounts(), cases: ['register.*', 'login.*', 'command.spelling/usuario'] },
  { title: texts.solo(), cases: ['solo.*'] },
  { title: texts.group(), cases: ['group.*'] },
  { title: texts.replies(), cases: ['reply.*', 'command.*', 'message.*', 'quit.*'] },
];

export const HAND_CRITERIA = [
  { id: 'quality', title: texts.qualityColumn(), weight: 10 },
  { id: 'docs', title: texts.docsColumn(), weight: 10 },
];

export const {
  criteria: CRITERIA,
  clauses: CLAUSES,
  byHand: BY_HAND,
} = defineRubric(
  {
    protocol: { title: texts.protocol(), weight: 20, clauses: PROTOCOL_CLAUSES },
    solo: { title: texts.solo(), weight: 20, clauses: SOLO_CLAUSES },
    group: { title: texts.group(), weight: 25, clauses: GROUP_CLAUSES },
    concurrency: { title: texts.concurrency(), weight: 15, clauses: CONCURRENCY_CLAUSES },
  },
  [texts.quality(), texts.docs(), texts.threads(), texts.client()],
);

export type ClauseId =
  | keyof typeof PROTOCOL_CLAUSES
  | keyof typeof SOLO_CLAUSES
  | keyof typeof GROUP_CLAUSES
  | keyof typeof CONCURRENCY_CLAUSES;

export type CaseId = `${ClauseId}/${string}`;
