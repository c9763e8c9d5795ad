import { defineTexts, fail } from '../../../kit/engine.js';
import { checkAt, type PongCase } from '../bench.js';

const texts = defineTexts('pong.connection.port', {
  otherPort: {
    en: 'It listens on port {found}, not {port}.',
    es: 'Escucha en el puerto {found}, no en el {port}.',
  },
});

export const connectionPort: readonly PongCase[] = [
  checkAt(
    'final',
    'connection.port/listens',
    {
      en: 'The launched host listens on the protocol’s port',
      es: 'El anfitrión lanzado escucha en el puerto del protocolo',
    },
    async ({ run, stand }) => {
      if (run.target.port !== stand.port) fail(texts.otherPort({ found: run.target.port, port: stand.port }));
    },
  ),
];
