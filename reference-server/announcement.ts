import { networkInterfaces } from 'node:os';
import { resolve } from 'node:path';
import { formatTarget, type Target } from '../protocol/target.js';
import { defineTexts, type Message } from '../protocol/text.js';

const texts = defineTexts('announcement', {
  listening: {
    en: 'Listening on {target}. Clients at once: {ceiling}. Proverbs: {proverbs}.',
    es: 'Escuchando en {target}. Clientes a la vez: {ceiling}. Refranes: {proverbs}.',
  },
  accounts: { en: 'Accounts are saved in {path}', es: 'Las cuentas se guardan en {path}' },
  closed: {
    en: 'Only this machine can connect. For a classroom, add --host 0.0.0.0 (IPv4) or --host :: (IPv4 and IPv6).',
    es: 'Solo puede conectarse esta máquina. Para un aula, añade --host 0.0.0.0 (IPv4) o --host :: (IPv4 e IPv6).',
  },
  open: {
    en: 'Open to the network. The protocol sends passwords unencrypted: tell players not to use a real one.',
    es: 'Abierto a la red. El protocolo envía las claves sin cifrar: avisa de que nadie use una de verdad.',
  },
  join: { en: '  To join: ruleta-bench play {target}', es: '  Para jugar: ruleta-bench play {target}' },
  stop: { en: 'Ctrl-C stops the server.', es: 'Ctrl-C detiene el servidor.' },
});

export interface Holdings {
  readonly dataFile: string;
  readonly ceiling: number;
  readonly proverbs: number;
}

/** Link-local IPv6 addresses are left out: they need a zone that differs on each machine. */
function reachableAt(host: string): string[] {
  if (host !== '0.0.0.0' && host !== '::') return [host];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ internal, family, scopeid }) => !internal && !scopeid && (family === 'IPv4' || host === '::'))
    .map(({ address }) => address);
}

/** What a server says as it starts: where it is, and who can reach it. */
export function announcement({ host, port }: Target, { dataFile, ceiling, proverbs }: Holdings): Message[] {
  const isLoopback = host === '::1' || /^(?:::ffff:)?127\./.test(host);
  const joins = reachableAt(host).map((address) =>
    texts.join({ target: formatTarget({ host: address, port }) }),
  );
  return [
    texts.listening({ target: formatTarget({ host, port }), ceiling, proverbs }),
    texts.accounts({ path: resolve(dataFile) }),
    isLoopback ? texts.closed() : texts.open(),
    ...joins,
    texts.stop(),
  ];
}
