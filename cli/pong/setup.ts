// What serve, play and bots all start with.

import { loadOptions, type Options } from '../../reference-server/pong/options-file.js';
import { defineTexts } from '../../text/messages.js';
import { tell } from '../language.js';
import { policyFor } from './policy.js';

const texts = defineTexts('pong.setup', {
  read: { en: 'Options read from {path}.', es: 'Opciones leídas de {path}.' },
});

/** Says which file it read, and what it could not use. */
export async function readOptions(config: string | undefined): Promise<Options> {
  const options = await loadOptions(config);
  if (options.path === undefined) return options;
  for (const message of [texts.read({ path: options.path }), ...options.warnings])
    process.stderr.write(`${tell(message)}\n`);
  return options;
}

export async function usualPort(policy: string | undefined): Promise<number> {
  return (await policyFor('pong', policy)).figures.port;
}
