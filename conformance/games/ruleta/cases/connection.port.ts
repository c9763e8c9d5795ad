import { defineTexts, failConclusively } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';

const check = checksAt('final');

const texts = defineTexts('ruleta.connection.port', {
  otherPort: {
    en: 'It listens on port {found}, not {port}.',
    es: 'Escucha en el puerto {found}, no en el {port}.',
  },
});

export const connectionPort: readonly RuletaCase[] = [
  check(
    'connection.port/listens',
    {
      en: 'The launched server listens on the statement’s port',
      es: 'El servidor lanzado escucha en el puerto del enunciado',
    },
    async ({ remote, figures, run, borrowedLogs }) => {
      const { greeting } = run.discovery.contact;
      borrowedLogs.push(greeting.events);
      if (remote.target.port !== figures.port)
        failConclusively(texts.otherPort({ found: remote.target.port, port: figures.port }), greeting);
    },
  ),
];
