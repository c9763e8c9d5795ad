// The runner's side of a suite for a line protocol.

import type { WireEvent } from '../../protocol/transcript.js';
import { defineTexts } from '../../text/messages.js';
import type { PlainGame, Run } from '../engine/plain-suite.js';
import type { Finished } from '../engine/results.js';
import type { Rubric } from '../engine/run.js';
import { Bench } from './bench.js';
import type { Check } from './check.js';
import { LineClient } from './line-client.js';
import type { LineProtocol } from './line-protocol.js';
import { freshName } from './login.js';
import { OwnCommands } from './own-commands.js';

const LANES = 4;

const texts = defineTexts('kit.lineGame', {
  mute: {
    en: 'The server sent nothing in the whole run, so this case shows nothing.',
    es: 'El servidor no envió nada en toda la ejecución, así que este caso no demuestra nada.',
  },
});

function hasText({ direction }: WireEvent): boolean {
  return direction === 'received';
}

/** A case may ask only that something does not happen, and a server that does nothing must not pass it. */
function withNoPassForSilence(finished: readonly Finished[]): readonly Finished[] {
  if (finished.some(({ settled }) => settled.log.some(hasText))) return finished;
  const causes = finished.map(({ id }) => id);
  const conclusion = { verdict: 'blocked', causes, message: texts.mute(), evidence: [] } as const;
  return finished.map((each) =>
    each.settled.conclusion?.verdict === 'pass'
      ? { ...each, settled: { ...each.settled, conclusion } }
      : each,
  );
}

/** One run of these cases. */
export function lineGame(protocol: LineProtocol, rubric: Rubric, cases: readonly Check[]) {
  /** What a new client has sent to get an answer. Until one has, silence is no sign of a hang. */
  let opening: readonly Buffer[] | undefined;
  const commands = new OwnCommands();

  function learnOpening(log: readonly WireEvent[]): void {
    const answer = log.find(hasText);
    const before = answer && log.slice(0, log.indexOf(answer));
    opening ??= before?.flatMap(({ client, direction, bytes }) =>
      client === answer?.client && direction === 'sent' ? [bytes] : [],
    );
  }

  function connect({ target, setup: { timeoutMs } }: Run, log: WireEvent[] = []): Promise<LineClient> {
    return LineClient.connect({ ...protocol.format, target, timeoutMs, name: freshName(), log });
  }

  /** Whether a new client gets a word from the server, after this opening. */
  async function isAnswered(client: LineClient, lines: readonly Buffer[]): Promise<boolean> {
    for (const bytes of lines) client.sendRaw(bytes);
    const { line, partial } = await client.next();
    return line !== undefined || partial !== '';
  }

  const answers = (run: Run, log: WireEvent[], lines: readonly Buffer[] | undefined): Promise<boolean> =>
    connect(run, log).then(async (client) => {
      const answered = !lines || (await isAnswered(client, lines));
      await client.close();
      return answered;
    });

  return {
    rubric,
    cases: cases.map((each) => ({
      ...each,
      run: (bench: Bench) => bench.supervise(() => each.run(bench)).finally(() => learnOpening(bench.log)),
    })),
    async meet(run) {
      const log: WireEvent[] = [];
      const { greeting, steps } = protocol.login ?? {};
      const [first] = greeting === undefined ? (steps?.(freshName())[0] ?? []) : [];
      const client = await connect(run, log);
      if (first !== undefined) client.send(first);
      if (first !== undefined || greeting !== undefined) await client.next();
      await client.close();
      learnOpening(log);
      return [];
    },
    openBench: (run, _caseId, careful) => new Bench(run, protocol, careful, commands),
    // A server that is dying may still take one connection, so one that does not answer is tried again.
    async health(run, log) {
      try {
        return (await answers(run, log, opening)) || (await answers(run, log, opening)) ? 'alive' : 'hung';
      } catch {
        return 'died';
      }
    },
    lanes: () => LANES,
    review: (finished) => ({ finished: withNoPassForSilence(commands.review(finished)) }),
  } satisfies PlainGame<Bench>;
}
