import { networkInterfaces } from 'node:os';
import { formatTarget, type Target } from '../protocol/target.js';
import { defineTexts, type Message } from '../text/messages.js';

const texts = defineTexts('announcement', {
  closed: {
    en: 'Only this machine can connect. For a classroom, add --host 0.0.0.0 (IPv4) or --host :: (IPv4 and IPv6).',
    es: 'Solo puede conectarse esta máquina. Para un aula, añade --host 0.0.0.0 (IPv4) o --host :: (IPv4 e IPv6).',
  },
  open: { en: 'Open to the network.', es: 'Abierto a la red.' },
  join: {
    en: '  To join: ruleta-bench play {target}{flags}',
    es: '  Para jugar: ruleta-bench play {target}{flags}',
  },
  stop: { en: 'Ctrl-C stops the server.', es: 'Ctrl-C detiene el servidor.' },
});

/** Link-local IPv6 addresses are left out: they need a zone that differs on each machine. */
export function reachableAt(host: string): string[] {
  if (host !== '0.0.0.0' && host !== '::') return [host];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ internal, family, scopeid }) => !internal && !scopeid && (family === 'IPv4' || host === '::'))
    .map(({ address }) => address);
}

/** Who can reach a server, and how. `flags` end the command that joins it. */
export function howToJoin(
  { host, port }: Target,
  flags: string,
  whenOpen: Message = texts.open(),
): Message[] {
  const isLoopback = host === '::1' || /^(?:::ffff:)?127\./.test(host);
  const joins = reachableAt(host).map((address) =>
    texts.join({ target: formatTarget({ host: address, port }), flags }),
  );
  return [isLoopback ? texts.closed() : whenOpen, ...joins, texts.stop()];
}
