import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { MoveKind } from '../../../../protocol/ruleta/client/profile.js';
import type { Bench, RuletaScene } from '../bench.js';
import { loss, naming, passwordFirst, wrongPassword } from '../shared/samples.js';
import { fullGames } from '../shared/solo.js';
import { type Command, Syntax } from './syntax.js';

/** How this server answers in ordinary play, which is what a script's answers are read by. */
export class Baseline {
  readonly syntax: Syntax;
  /** The answer to a short wrong phrase. */
  loss: Answer | undefined;
  readonly keepsTurnAfter: Readonly<Record<MoveKind, boolean>>;
  /** An answer that took each command, to tell a refusal in unknown words from. */
  readonly controls = new Map<Command, Answer>();
  /** The refusals that take several lines even for a short message, and how many. */
  readonly refusalLines = new Map<string, number>();
  /** An account has worked after its owner's `SALIR`, which a server may take to delete it. */
  accountsOutlastLogins = false;
  private loginRefusals: readonly (string | undefined)[] = [undefined];

  private constructor(private readonly bench: Bench) {
    const { remote } = bench;
    const missing = {
      ...(!remote.can('solo.consonant') && { solo: null }),
      ...(!remote.can('table.consonant') && { group: null }),
    };
    this.syntax = new Syntax(
      { ...remote.dialect.commands, ...missing },
      remote.dialect.letterCase,
      remote.figures,
    );
    this.keepsTurnAfter = bench.remote.habits.keepsTurnAfter;
  }

  /** In a graded run these scenes have been played already, and cost nothing. */
  static async gather(bench: Bench): Promise<Baseline> {
    const baseline = new Baseline(bench);
    const [names, wrong, early] = [
      await baseline.recall(naming),
      await baseline.recall(wrongPassword),
      await baseline.recall(passwordFirst),
    ];
    baseline.loginRefusals = [names?.unknown, wrong?.answer, early?.answer].map((answer) => answer?.skeleton);
    if (baseline.syntax.has('solo')) {
      baseline.loss = await baseline.recall(loss);
      await baseline.recall(fullGames);
    }

    return baseline;
  }

  /** A server that tries a login from a client who is in may log that client out, even as it refuses. */
  mayHaveLoggedOut({ skeleton }: Answer): boolean {
    return this.loginRefusals.some((refusal) => refusal === undefined || refusal === skeleton);
  }

  /** What keeps a scene from being played is for the scripts to find. */
  private async recall<T>(scene: RuletaScene<T>): Promise<T | undefined> {
    const { journal } = this.bench.remote;
    const { monitor } = this.bench.run;
    if (monitor.fatal) return undefined;
    const losses = journal.losses;
    const result = await this.bench.recall(scene).catch(() => undefined);
    if (journal.losses > losses) await monitor.check(null);
    return result;
  }
}
