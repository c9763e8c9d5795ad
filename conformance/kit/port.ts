import { defineTexts } from '../../text/messages.js';
import { failConclusively } from '../engine/case.js';
import type { Run } from '../engine/plain-suite.js';
import { check } from './check.js';

const texts = defineTexts('kit.port', {
  otherPort: {
    en: 'It listens on port {found}, not {port}.',
    es: 'Escucha en el puerto {found}, no en el {port}.',
  },
});

/** It is judged only where the bench has launched the server, and found its port. */
export const listensOnPort = check<{ readonly run: Run }>(
  'connection.port/listens',
  {
    en: 'The launched server listens on the port of the protocol',
    es: 'El servidor lanzado escucha en el puerto del protocolo',
  },
  { stage: 'final' },
  async ({ run: { target, setup } }) => {
    const port = 'port' in setup.policy.figures ? Number(setup.policy.figures.port) : 0;
    if (target.port !== port) failConclusively(texts.otherPort({ found: target.port, port }));
  },
);
