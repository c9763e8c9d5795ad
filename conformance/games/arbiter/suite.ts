import {
  blocked,
  type Conclusion,
  clauseOf,
  defineTexts,
  fail,
  type OwnCase,
  OwnCommands,
  type PlainGame,
  type Run,
} from '../../kit/engine.js';
import { explainConnectError, isSocketError } from '../../kit/wire.js';
import { type ArbiterCase, Bench, type Session } from './bench.js';
import { health, meet } from './first-contact.js';
import { blockedOnlyByLacks } from './lacks.js';
import type { Game } from './model/match.js';
import { overLines } from './own-cases.js';
import { Quirks } from './quirks.js';
import { type ClauseId, rubricFor } from './rubric.js';
import { Overtaken, Undecided, Untracked } from './violation.js';

/** Few enough to stay under the 50 clients that every server takes. */
const LANES = 7;
const STRANGER: ClauseId = 'connection.protocol';

const texts = defineTexts('arbiter.suite', {
  overtaken: {
    en: 'The server is too slow for this case: its timer ran out before the case was set up.',
    es: 'El servidor es demasiado lento para este caso: su temporizador venció antes de prepararlo.',
  },
  undecided: {
    en: 'The rules leave so much to hidden chance that the bench cannot tell whether this position is right.',
    es: 'Las reglas dejan tanto a un azar oculto que el banco no puede saber si esta posición es correcta.',
  },
  company: {
    en: 'Another client was waiting for this game. The bench needs the server to itself.',
    es: 'Otro cliente esperaba para este juego. El banco necesita el servidor para él solo.',
  },
});

function explain(error: unknown, _caseId: string, { target }: Run): Conclusion | undefined {
  if (error instanceof Undecided)
    return { verdict: 'inconclusive', message: texts.undecided(), evidence: [] };
  if (error instanceof Untracked) {
    const message = error instanceof Overtaken ? texts.overtaken() : texts.company();
    return { verdict: 'inconclusive', message, evidence: [] };
  }
  if (!isSocketError(error)) return undefined;
  const causes = ['server.survives', 'capacity.fifty'];
  return { verdict: 'blocked', causes, message: explainConnectError(error, target), evidence: [] };
}

/** Nothing is tried on a server that is no arbiter of this game. */
function guarded(testCase: ArbiterCase): ArbiterCase {
  return {
    ...testCase,
    async run(bench) {
      const { stranger } = bench.session.quirks;
      if (!stranger) return testCase.run(bench);
      if (clauseOf(testCase.id) !== STRANGER) blocked([STRANGER], stranger.message);
      bench.log.push(...stranger.evidence.events);
      fail(stranger.message, stranger.evidence);
    },
  };
}

/** One run of these cases, for `runPlainSuite`. */
export function arbiterGame(
  game: Game,
  cases: readonly ArbiterCase[],
  own: readonly OwnCase[] = [],
): PlainGame<Bench> {
  const commands = new OwnCommands();
  let session: Session | undefined;
  let failed: ReadonlySet<string> = new Set();
  const sessionOf = (run: Run): Session => {
    failed = run.failed;
    session ??= { game, quirks: new Quirks(run.setup.timeoutMs), sightings: [] };
    return session;
  };
  return {
    rubric: rubricFor(game),
    cases: [...cases, ...own.map((each) => overLines(each, commands))].map(guarded),
    meet: (run) => meet(run, game.name, sessionOf(run).quirks),
    openBench: (run, caseId, careful) => new Bench(run, sessionOf(run), caseId, careful),
    health: (run, log) => health(run, sessionOf(run).quirks, log),
    explain,
    review: (finished) => ({
      finished: commands.review(session ? blockedOnlyByLacks(finished, session.quirks) : finished),
    }),
    lanes: () => ([...failed].some((id) => /^(?:concurrency|capacity)\./.test(id)) ? 1 : LANES),
  };
}
