import { formatTarget, parseTarget } from '../../protocol/target.js';
import { howToJoin } from '../../reference-server/announcement.js';
import { loadGame } from '../../reference-server/arbiter/load-game.js';
import { writeOptions } from '../../reference-server/arbiter/options.js';
import { startArbiter } from '../../reference-server/arbiter/server.js';
import { shellWord } from '../../reports/rerun.js';
import { defineTexts } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import type { ServeFlags } from '../flags.js';
import { tell } from '../language.js';
import { print, serveUntilStopped } from '../serving.js';
import { portFor } from './port.js';

const texts = defineTexts('arbiter.serve', {
  listening: {
    en: 'Arbitrating {game} on {target}, with {options}.',
    es: 'Arbitrando {game} en {target}, con {options}.',
  },
  fault: { en: 'A match was aborted by this error:', es: 'Se ha cancelado una partida por este error:' },
});

/** The stack is for the author of a game. */
function printFault(error: unknown): void {
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  process.stderr.write(`${[tell(texts.fault()), ...trace.split('\n').map(plainText)].join('\n')}\n`);
}

export async function run(
  _address: undefined,
  flags: ServeFlags & { readonly option?: readonly string[] },
): Promise<void> {
  const game = await loadGame(flags.game);
  const address = parseTarget(flags.host ?? '127.0.0.1', await portFor(flags));
  const server = await startArbiter({
    game,
    options: flags.option,
    host: address.host,
    port: flags.port ?? address.port,
    seed: flags.seed,
    log: flags.verbose ? print : undefined,
    onFault: printFault,
  });
  await serveUntilStopped(server, [
    texts.listening({
      game: game.name,
      target: formatTarget(server),
      options: writeOptions(server.defaults),
    }),
    ...howToJoin(server, ` --game ${shellWord(flags.game)}`),
  ]);
}
