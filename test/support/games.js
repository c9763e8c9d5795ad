import { familyOf } from '#cli/games';
import { policyFor } from '#conformance/engine/suite';

export const suiteOf = (game) => familyOf(game).suite(game);

/** What `--game GAME --policy FILE` gives. */
export const gamePolicy = async (game, fileOrStrict) => policyFor(await suiteOf(game), fileOrStrict);

export const loadRuletaPolicy = (fileOrStrict) => gamePolicy('ruleta', fileOrStrict);

/** The server that `command` runs against when it is given no address. */
export async function startThrowaway(game, command) {
  const { server, figures } = await suiteOf(game);
  return (await server()).startThrowaway(
    { game, figures, flags: {}, files: {}, seed: 1, warn() {} },
    command,
  );
}
