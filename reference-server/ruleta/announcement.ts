import { resolve } from 'node:path';
import { formatTarget, type Target } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { howToJoin } from '../announcement.js';

const texts = defineTexts('ruleta.announcement', {
  listening: {
    en: 'Listening on {target}. Clients at once: {ceiling}. Proverbs: {proverbs}.',
    es: 'Escuchando en {target}. Clientes a la vez: {ceiling}. Refranes: {proverbs}.',
  },
  accounts: { en: 'Accounts are saved in {path}', es: 'Las cuentas se guardan en {path}' },
  open: {
    en: 'Open to the network. The protocol sends passwords unencrypted: tell players not to use a real one.',
    es: 'Abierto a la red. El protocolo envía las claves sin cifrar: avisa de que nadie use una de verdad.',
  },
});

interface Holdings {
  readonly dataFile: string;
  readonly ceiling: number;
  readonly proverbs: number;
}

/** What the server says as it starts. */
export function announcement(
  target: Target,
  { dataFile, ceiling, proverbs }: Holdings,
  joinFlags: string,
): Message[] {
  return [
    texts.listening({ target: formatTarget(target), ceiling, proverbs }),
    texts.accounts({ path: resolve(dataFile) }),
    ...howToJoin(target, joinFlags, texts.open()),
  ];
}
