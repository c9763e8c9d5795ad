import { defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { isRefusal } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { padTo, sendThenSentinel, sentinelFor } from '../shared/long-messages.js';
import { loss } from '../shared/samples.js';

const check = checksAt('strange');

/** Where the second read begins, for the buffers that servers usually have. */
const BUFFER_ENDS: readonly number[] = [
  100, 128, 249, 250, 255, 256, 349, 350, 500, 511, 512, 800, 1023, 1024,
];

const texts = defineTexts('ruleta.message.overflow', {
  tailRan: {
    en: 'What came after character {length} of a message was run as a command.',
    es: 'Lo que venía tras el carácter {length} de un mensaje se ejecutó como comando.',
  },
  overflow: {
    en: 'After a message of {excess} over the limit, each command still gets its own answer',
    es: 'Tras un mensaje que pasa del límite en {excess}, cada comando sigue recibiendo su propia respuesta',
  },
});

function overflowCase(excess: number): RuletaCase {
  return check(`message.overflow/${excess}-too-many`, texts.overflow({ excess }), async (bench) => {
    const length = bench.figures.messageLimit + excess;
    const { answers, surplus, inStep } = await sendThenSentinel(bench, padTo('', length, 'X'));
    if (surplus > 0) fail(findings.severalAnswers({ length }), ...answers);
    if (!inStep) fail(findings.notServedAfter(), ...answers);
  });
}

export const messageOverflow: readonly RuletaCase[] = [
  ...[1, 60, 900, 5000].map(overflowCase),
  check(
    'message.overflow/resolver',
    {
      en: 'A RESOLVER past the limit is answered, or its connection closed',
      es: 'Un RESOLVER que supera el límite recibe respuesta, o se cierra su conexión',
    },
    async (bench) => {
      const usual = await bench.recall(loss);
      const { client } = await bench.soloGame();
      const room = bench.figures.messageLimit + 1 - client.spell('solve', { phrase: '' }).length;
      const answer = await client.solve('x'.repeat(room), { kind: 'overlong-solve', until: () => true });
      if (answer.closed) return bench.reading('long-message', 'closes', answer);
      if (answer.missing) return bench.warn(findings.silent(), answer);
      const carriedOut =
        answer.reply.lines.some((line) => line.skeleton === usual.skeleton) ||
        !isRefusal(bench, answer, usual);
      if (carriedOut) client.endGame();
      bench.reading('long-message', carriedOut ? 'carried-out' : 'refused', answer);
    },
  ),
  check(
    'message.overflow/tail-is-a-command',
    {
      en: 'A command placed past the limit of a long message is not run',
      es: 'Un comando colocado más allá del límite de un mensaje largo no se ejecuta',
    },
    async (bench) => {
      const { messageLimit } = bench.figures;
      const { skeleton } = await bench.recall(sentinelFor);
      const ends = [-1, 0, 1, 2]
        .map((step) => messageLimit + step)
        .concat(BUFFER_ENDS.filter((end) => end > messageLimit + 2));
      const { client, account } = await bench.registered();
      const command = bench.remote.dialect.commands.user === null ? 'password' : 'user';
      const control = await client.ask(client.spell(command, account), { kind: command });
      if (control.skeleton === skeleton || !control.taken)
        inconclusive(findings.needs({ cause: 'login.user' }), control);
      await bench.dismiss(client);
      // The control's name may count as in use now, and be refused for that.
      const fresh = await bench.registered();
      const tail = client.spell(command, fresh.account);
      await bench.dismiss(fresh.client);
      await bench.each(ends, async (length) => {
        const { answers, inStep } = await sendThenSentinel(bench, padTo('', length, 'X') + tail);
        const ran = answers.some(({ reply }) =>
          reply.lines.some((line) => line.skeleton === control.skeleton),
        );
        if (ran) fail(texts.tailRan({ length }), ...answers);
        if (!inStep && answers.every(({ missing }) => missing)) fail(findings.notServedAfter(), ...answers);
      });
    },
  ),
];
