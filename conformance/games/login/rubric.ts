import { defineRubric, defineTexts } from '../../kit/engine.js';
import { CONCURRENCY_CLAUSES } from '../ruleta/clauses/concurrency.js';
import { PROTOCOL_CLAUSES } from '../ruleta/clauses/protocol.js';

const texts = defineTexts('login.rubric', {
  protocol: { en: 'Accounts and messages', es: 'Cuentas y mensajes' },
  concurrency: { en: 'Concurrency', es: 'Concurrencia' },
});

// Only a game's command could show these.
const { 'login.required': _required, ...protocol } = PROTOCOL_CLAUSES;
const {
  'concurrency.turn-lock': _turnLock,
  'concurrency.matchmaking': _matchmaking,
  ...concurrency
} = CONCURRENCY_CLAUSES;

export const RUBRIC = defineRubric({
  protocol: { title: texts.protocol(), weight: 20, clauses: protocol },
  concurrency: {
    title: texts.concurrency(),
    weight: 10,
    clauses: {
      ...concurrency,
      'capacity.ceiling': {
        ...concurrency['capacity.ceiling'],
        must: { en: 'not let one more client log in', es: 'impedir que entre un cliente más' },
      },
      'concurrency.isolation': {
        ...concurrency['concurrency.isolation'],
        must: {
          en: 'keep each client’s login, and its password, from the others',
          es: 'aislar de los demás la identificación de cada cliente y su clave',
        },
      },
    },
  },
});
