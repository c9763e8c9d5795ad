import { JUNK, SHORTEST_JUNK } from '../../../../protocol/ruleta/client/dialect.js';
import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import { frame, ignoreAvoided } from '../../../kit/wire.js';
import type { Bench, RuletaScene } from '../bench.js';
import type { Chatter } from '../load/bad-clients.js';

const texts = defineTexts('ruleta.others-served', {
  heldUp: {
    en: 'Meanwhile another client was not served.',
    es: 'Mientras tanto no se atendió a otro cliente.',
  },
});

/** Someone else connects, logs in and starts a game. */
export async function mustServeAnother(bench: Bench): Promise<void> {
  try {
    const client = await bench.member();
    if (bench.remote.can('solo.consonant')) await (await bench.soloGame(client)).play('n');
    await bench.dismiss(client);
  } catch (error) {
    if (!(error instanceof Setback) || error.step === 'account') throw error;
    if (!error.answers.some((answer) => answer.missing === 'silent') && !error.cause) throw error;
    fail(texts.heldUp(), ...error.answers);
  }
}

/** A command that this server answers, and whether two of it in one write get two answers. */
export const chatter: RuletaScene<Chatter> = async (bench) => {
  const { framing } = bench.remote.dialect;
  if (framing.send === 'none') return { text: SHORTEST_JUNK, joined: false, answerBytes: 0 };
  const client = await bench.guest();
  const junk = await client.ask(JUNK, { kind: 'unknown' }).catch(ignoreAvoided);
  const single = !junk || junk.missing === 'silent' ? await client.probe() : junk;
  const text = single === junk ? SHORTEST_JUNK : single.sent;
  const received = single.events.filter(({ direction }) => direction === 'received');
  const answerBytes = received.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (single.missing) return { text, joined: false, answerBytes };

  const one = frame(client.encode(single.sent), framing);
  const twice = ({ lines }: typeof single.reply): boolean =>
    lines.filter((line) => line.skeleton === single.skeleton).length === 2;
  const { reply } = await client.askRaw(
    single.sent,
    { kind: 'joined', until: twice, linger: true, patienceMs: bench.remote.pace.briefMs },
    Buffer.concat([one, one]),
  );
  return { text, joined: twice(reply), answerBytes };
};
