import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { inconclusive } from '../../../kit/engine.js';
import type { Bench, RuletaScene } from '../bench.js';
import { findings } from '../findings.js';
import { junkInLobby } from './samples.js';

function answerCount(answers: readonly Answer[]): number {
  const lines = answers.flatMap((answer) => answer.reply.lines);
  return lines.some((line) => line.prefix) ? lines.filter((line) => line.prefix).length : lines.length;
}

/** Without a terminator, only a pause keeps the next command from joining the tail of this one. */
export function pausing(bench: Bench): { linger: boolean } {
  return { linger: bench.careful || bench.remote.dialect.framing.send === 'none' };
}

export function padTo(text: string, length: number, filler = 'x'): string {
  return text + filler.repeat(Math.max(0, length - [...text].length));
}

interface Sentinel {
  readonly text: string;
  readonly lines: number;
  readonly skeleton: string;
}

const unknownName: RuletaScene<Answer> = async (bench) =>
  (await bench.guest()).introduce(bench.remote.accounts.invent());

/** A short command that a guest gets an answer to, and how many lines that takes: the yardstick for a long one. */
export async function sentinelFor(bench: Bench): Promise<Sentinel> {
  const unknown = await bench.recall(unknownName);
  const answer = unknown.missing
    ? await (await bench.guest()).register((await bench.returning()).account)
    : unknown;
  if (answer.missing) inconclusive(findings.silent(), unknown, answer);
  return { text: answer.sent, lines: answerCount([answer]), skeleton: answer.skeleton };
}

/** Sends junk as a guest, then the sentinel. The answers before the sentinel's belong to the junk. */
export async function sendThenSentinel(
  bench: Bench,
  text: string,
): Promise<{ answers: Answer[]; surplus: number; inStep: boolean }> {
  const junk = (await bench.recall(junkInLobby)).answer;
  const sentinel = await bench.recall(sentinelFor);
  const client = await bench.guest();
  const first = await client.ask(text, { kind: 'long', ...pausing(bench) });
  const answers = [first, client.catchUp()];
  if (!client.open) return { answers, surplus: 0, inStep: true };
  const isAnsweredAs = (skeleton: string): boolean =>
    answers.slice(2).some(({ reply }) => reply.lines.some((line) => line.skeleton === skeleton));
  answers.push(await client.ask(sentinel.text, { kind: 'user' }));
  if (!isAnsweredAs(sentinel.skeleton)) answers.push(await client.hear({ kind: 'long-rest', linger: true }));
  const usual = Math.max(1, answerCount([junk]));
  let inStep = isAnsweredAs(sentinel.skeleton) || !client.open;
  await bench.dismiss(client);
  if (!inStep) {
    // The yardstick may have been taken on a session that an earlier client left behind.
    const control = await (await bench.guest()).ask(sentinel.text, { kind: 'user' });
    inStep = !control.missing && control.skeleton !== junk.skeleton && isAnsweredAs(control.skeleton);
  }
  return { answers, surplus: answerCount(answers) - sentinel.lines - usual, inStep };
}
