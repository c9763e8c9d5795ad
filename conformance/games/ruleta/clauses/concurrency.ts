import { defineClauses } from './define-clauses.js';

export const CONCURRENCY_CLAUSES = defineClauses({
  'capacity.fifty': {
    weight: 2.5,
    must: {
      en: 'serve as many clients at once as the ceiling allows',
      es: 'atender a la vez a tantos clientes como permite el máximo',
    },
    hint: {
      en: 'The limit is lower than the statement’s, or clients are served one after another.',
      es: 'El límite es menor que el del enunciado, o los clientes se atienden de uno en uno.',
    },
  },
  'capacity.ceiling': {
    weight: 2,
    must: { en: 'not let one more client play', es: 'impedir que juegue un cliente más' },
    hint: {
      en: 'The clients are not counted, or the count is compared with > for >=.',
      es: 'No se cuentan los clientes, o la cuenta se compara con > en vez de >=.',
    },
  },
  'capacity.release': {
    weight: 1.5,
    must: {
      en: 'free a place on SALIR and on a dropped connection',
      es: 'liberar la plaza con SALIR y al caerse una conexión',
    },
    hint: {
      en: 'The counter is not lowered on every way out: do it in one finally block.',
      es: 'El contador no baja en todas las salidas: hazlo en un único bloque finally.',
    },
  },
  'concurrency.independent': {
    weight: 2,
    must: {
      en: 'keep serving others while one client is idle, stops in mid-message or stops reading',
      es: 'seguir atendiendo a los demás si un cliente calla, deja un mensaje a medias o no lee',
    },
    hint: {
      en: 'A blocking read or write happens in the shared thread, or while holding a shared lock.',
      es: 'Hay una lectura o escritura bloqueante en el hilo común, o con un cerrojo común tomado.',
    },
  },
  'concurrency.isolation': {
    weight: 2,
    must: {
      en: 'keep simultaneous games, and passwords, from other clients',
      es: 'mantener aisladas de otros clientes las partidas simultáneas y las claves',
    },
    hint: {
      en: 'State that belongs to one client or table is static or global.',
      es: 'Hay estado de un cliente o de una mesa en variables estáticas o globales.',
    },
  },
  'concurrency.turn-lock': {
    weight: 1.5,
    must: {
      en: 'apply only those simultaneous moves that some serial order allows',
      es: 'aplicar solo las jugadas simultáneas que algún orden permite',
    },
    hint: {
      en: 'Checking the turn and applying the move are not under one lock.',
      es: 'Comprobar el turno y aplicar la jugada no están bajo el mismo cerrojo.',
    },
  },
  'concurrency.register-race': {
    weight: 0.75,
    must: {
      en: 'give a name asked for by many at once to exactly one',
      es: 'dar a uno solo el nombre que muchos piden a la vez',
    },
    hint: {
      en: 'Looking the name up and storing it are not under one lock.',
      es: 'Buscar el nombre y guardarlo no están bajo el mismo cerrojo.',
    },
  },
  'concurrency.matchmaking': {
    weight: 0.75,
    must: {
      en: 'seat simultaneous requests in full, disjoint tables',
      es: 'repartir las peticiones simultáneas en mesas completas y disjuntas',
    },
    hint: {
      en: 'The queue is changed without a lock, or there is room for one table only.',
      es: 'La cola se modifica sin cerrojo, o solo hay sitio para una mesa.',
    },
  },
  'server.survives': {
    weight: 2,
    must: {
      en: 'stay up through any input and any way of disconnecting',
      es: 'seguir en pie ante cualquier entrada y cualquier forma de desconexión',
    },
    hint: {
      en: 'An uncaught exception, an index out of range, or SIGPIPE on writing to a closed socket.',
      es: 'Una excepción sin capturar, un índice fuera de rango o SIGPIPE al escribir en un socket cerrado.',
    },
  },
});
