import type { ReferenceServer } from '../../protocol/reference-server.js';
import type { Figures } from '../../protocol/ruleta/figures.js';
import { defineTexts } from '../../text/messages.js';
import { announcement } from './announcement.js';
import { startServer, startThrowawayServer, type ThrowawayOptions } from './server.js';

const texts = defineTexts('ruleta.serve', {
  fault: {
    en: 'A request failed, and its client was told so: {reason}',
    es: 'Una petición ha fallado, y se ha avisado a su cliente: {reason}',
  },
});

export const server: ReferenceServer<Figures, { data: string }, Pick<ThrowawayOptions, 'proverbs'>> = {
  async serve(
    { figures, flags: { data: dataFile }, files: { proverbs }, seed, warn },
    { address, joinFlags, log },
  ) {
    const onFault = (error: unknown): void => warn(texts.fault({ reason: String(error) }));
    const running = await startServer({ ...address, figures, dataFile, proverbs, seed, log, onFault });
    const holdings = { dataFile, ceiling: figures.ceiling, proverbs: running.proverbs };
    return { ...running, announcement: announcement(running, holdings, joinFlags) };
  },

  startThrowaway: ({ figures, seed, files: { proverbs } }) =>
    startThrowawayServer({ figures, seed, proverbs }),
};
