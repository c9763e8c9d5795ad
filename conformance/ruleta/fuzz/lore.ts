import type { Answer } from '../../../bots/ruleta/answer.js';
import type { MoveKind } from '../../../bots/ruleta/remote.js';
import type { Bench, RuletaScene } from '../bench.js';
import { loss, naming, passwordFirst, playAsGuest, wrongPassword } from '../scenes/samples.js';
import { fullGames } from '../scenes/solo.js';
import { walk } from '../scenes/turns.js';
import { type Command, Phrasebook } from './orders.js';

/** Discovery leaves it open where logging in works after registering, as it may for a client who is in. */
const registeringLogsIn: RuletaScene<boolean | undefined> = async (bench) => {
  if ((await bench.recall(playAsGuest)).answer.opening) return undefined;
  const client = await bench.guest();
  await bench.register(client);
  return !!(await client.startSolo()).opening;
};

/** How this server talks, as seen in ordinary play and as scripts go by. The model reads answers by it. */
export class Lore {
  readonly phrasebook: Phrasebook;
  /** The answer to a short wrong phrase. */
  loss: Answer | undefined;
  keepsTurnAfter: Readonly<Record<MoveKind, boolean>>;
  /** An answer that took each command, to tell a refusal in unknown words from. */
  readonly controls = new Map<Command, Answer>();
  /** The refusals that take several lines even for a short message, and how many. */
  readonly refusalLines = new Map<string, number>();
  /** An account has worked after its owner's `SALIR`, which a server may take to delete it. */
  accountsOutlastLogins = false;
  private loginRefusals: readonly (string | undefined)[] = [undefined];

  private constructor(private readonly bench: Bench) {
    this.phrasebook = new Phrasebook(bench.remote.dialect.commands, bench.remote.dialect.letterCase);
    this.keepsTurnAfter = bench.remote.habits.keepsTurnAfter;
  }

  /** In a graded run these scenes have been played already, and cost nothing. */
  static async gather(bench: Bench): Promise<Lore> {
    const lore = new Lore(bench);
    const [names, wrong, early] = [
      await lore.recall(naming),
      await lore.recall(wrongPassword),
      await lore.recall(passwordFirst),
    ];
    lore.loginRefusals = [names?.unknown, wrong?.answer, early?.answer].map((answer) => answer?.skeleton);
    if (lore.phrasebook.has('solo')) {
      lore.loss = await lore.recall(loss);
      await lore.recall(fullGames);
      if (lore.phrasebook.has('register'))
        bench.remote.dialect.registerLogsIn ??= await lore.recall(registeringLogsIn);
    }
    if (lore.phrasebook.has('group')) await lore.recall(walk);
    lore.keepsTurnAfter = { ...bench.remote.habits.keepsTurnAfter };
    return lore;
  }

  /** A server that tries a login from a client who is in may log that client out, even as it refuses. */
  mayHaveLoggedOut({ skeleton }: Answer): boolean {
    return this.loginRefusals.some((refusal) => refusal === undefined || refusal === skeleton);
  }

  /** What keeps a scene from being played is for the scripts to find. */
  private async recall<T>(scene: RuletaScene<T>): Promise<T | undefined> {
    const { journal } = this.bench.remote;
    const { lifeline } = this.bench.run;
    if (lifeline.fatal) return undefined;
    const losses = journal.losses;
    const result = await this.bench.recall(scene).catch(() => undefined);
    if (journal.losses > losses) await lifeline.check(null);
    return result;
  }
}
