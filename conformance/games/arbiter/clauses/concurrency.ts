import type { ClauseRow } from '../../../kit/index.js';

export const CONCURRENCY_CLAUSES = {
  'capacity.fifty': {
    weight: 3,
    must: { en: 'serve 50 clients at once', es: 'atender a 50 clientes a la vez' },
    hint: {
      en: 'Look at the size of the thread pool or of the array of clients.',
      es: 'Revisa el tamaño del grupo de hilos o del vector de clientes.',
    },
  },
  'concurrency.turn-lock': {
    weight: 3,
    must: {
      en: 'take moves that arrive together one at a time',
      es: 'tratar de una en una las jugadas que llegan juntas',
    },
    hint: {
      en: 'Hold the table’s lock from the check of the turn to the last event.',
      es: 'Mantén el cerrojo de la mesa desde que compruebas el turno hasta el último evento.',
    },
  },
  'concurrency.isolation': {
    weight: 3,
    must: {
      en: 'send a table’s events to its players only',
      es: 'enviar los eventos de una mesa solo a sus jugadores',
    },
    hint: {
      en: 'Send to the table’s seats, not to every client.',
      es: 'Envía a los asientos de la mesa, no a todos los clientes.',
    },
  },
  'concurrency.independent': {
    weight: 3,
    must: {
      en: 'run many matches at once, none waiting for another client',
      es: 'llevar muchas partidas a la vez, sin que ninguna espere a otro cliente',
    },
    hint: {
      en: 'Keep each match’s state in its table, and never read from a socket while holding a shared lock.',
      es: 'Guarda el estado de cada partida en su mesa y no leas de un socket con un cerrojo compartido tomado.',
    },
  },
  'concurrency.matchmaking': {
    weight: 3,
    must: {
      en: 'give a name or a seat to one client only when several ask at once',
      es: 'dar un nombre o un asiento a un solo cliente cuando lo piden varios a la vez',
    },
    hint: { en: 'Check and take under the same lock.', es: 'Comprueba y asigna bajo el mismo cerrojo.' },
  },
} satisfies Record<string, ClauseRow>;
