import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import { defineTexts } from '../../../../kit/engine.js';
import { loseTrack, Stop } from '../../../../kit/fuzz.js';
import { frame, SEAMS, TERMINATORS } from '../../../../kit/wire.js';
import type { Run } from '../../bench.js';
import type { RuletaSession } from '../session.js';
import type { Player } from '../state.js';

const PAUSE_MS = 30;

const texts = defineTexts('ruleta.fuzz.seams', {
  differs: {
    en: 'The answers change when a message is split across writes, or two share one.',
    es: 'Las respuestas cambian si un mensaje se parte en varias escrituras, o si dos van en una.',
  },
  hint: {
    en: 'The server takes one read for one message. Keep the bytes until the terminator comes.',
    es: 'El servidor toma cada lectura por un mensaje. Guarda los bytes hasta que llegue el terminador.',
  },
});

/** A policy that does not pass "one read is one message" asks that the terminator be what ends one. */
export function seamsMatter({ remote, policy }: Pick<Run, 'remote' | 'policy'>): boolean {
  const { send } = remote.dialect.framing;
  return TERMINATORS[send] !== '' && !send.endsWith('block') && policy.openPoints.terminator?.none !== 'pass';
}

function wordsOf(answers: readonly Answer[]): string {
  return answers.flatMap(({ reply }) => reply.lines.map(({ skeleton }) => skeleton)).join('\n');
}

/** Sends the messages one by one, and then with their seams. They must be ones that are refused. */
export async function sendSeamed(
  session: RuletaSession,
  { client }: Player,
  text: string,
  encode: (text: string) => Buffer,
): Promise<void> {
  const { remote, run } = session.bench;
  const controls: Answer[] = [];
  for (const message of text.replaceAll(SEAMS.pause, '').split(SEAMS.end))
    controls.push(await client.ask(message, { kind: 'odd' }, encode(message)));
  if (!controls.every((answer) => session.refuses(answer)) || !client.open) loseTrack();

  const framed = (part: string): Buffer => frame(encode(part), remote.dialect.framing);
  const writes = text.split(SEAMS.pause);
  for (const [at, write] of writes.entries()) {
    const parts = write.split(SEAMS.end);
    const open = at < writes.length - 1 ? parts.splice(-1) : [];
    const bytes = Buffer.concat([...parts.map(framed), ...open.map(encode)]);
    if (at === 0) client.write(text, 'seamed', bytes);
    else client.connection.write(bytes);
    if (open.length > 0) await remote.waits.pause(PAUSE_MS);
  }
  const answer = await client.hear({ kind: 'seamed', optional: true, linger: true }, text);
  session.tests('message.limit');
  if (wordsOf([answer]) === wordsOf(controls)) return;
  throw new Stop({
    clause: 'message.limit',
    symptom: 'seams',
    message: texts.differs(),
    hint: texts.hint(),
    evidence: [...controls, answer],
    ...(run.policy.openPoints.terminator?.none !== 'fail' && { verdict: 'warn' }),
  });
}
