import { readProverbs } from '../../protocol/ruleta/proverb-file.js';
import { parseTarget } from '../../protocol/target.js';
import { announcement } from '../../reference-server/ruleta/announcement.js';
import { LOOPBACK, startServer } from '../../reference-server/ruleta/server.js';
import type { ServeFlags } from '../flags.js';
import { print, printFault, serveUntilStopped } from '../serving.js';
import { loadRuletaPolicy } from './policy.js';

export async function run(_address: undefined, flags: ServeFlags): Promise<void> {
  const { figures } = await loadRuletaPolicy(flags.policy);
  const address = parseTarget(flags.host ?? LOOPBACK, figures.port);
  const server = await startServer({
    figures,
    host: address.host,
    port: flags.port ?? address.port,
    dataFile: flags.data,
    proverbs:
      flags.proverbs === undefined ? undefined : await readProverbs(flags.proverbs, figures.messageLimit),
    seed: flags.seed,
    log: flags.verbose ? print : undefined,
    onFault: printFault,
  });
  const holdings = { dataFile: flags.data, ceiling: figures.ceiling, proverbs: server.proverbs };
  await serveUntilStopped(server, announcement(server, holdings));
}
