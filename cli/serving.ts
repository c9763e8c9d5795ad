import { keepMemoryFlat } from '../reference-server/memory.js';
import { defineTexts, type Message } from '../text/messages.js';
import { tell } from './language.js';

const texts = defineTexts('serving', {
  fault: {
    en: 'A request failed, and its client was told so: {reason}',
    es: 'Una petición ha fallado, y se ha avisado a su cliente: {reason}',
  },
  stopped: { en: 'Stopped.', es: 'Servidor detenido.' },
});

export function print(message: Message): void {
  process.stdout.write(`${tell(message)}\n`);
}

export function printFault(error: unknown): void {
  process.stderr.write(`${tell(texts.fault({ reason: String(error) }))}\n`);
}

/** Says where the server is, and closes it on SIGINT or SIGTERM. */
export async function serveUntilStopped(
  server: { close(): Promise<void> },
  announcement: readonly Message[],
): Promise<void> {
  keepMemoryFlat();
  // The handlers stay on: under `npm run`, one Ctrl-C arrives twice.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  announcement.forEach(print);
  await stopped;
  await server.close();
  print(texts.stopped());
}
