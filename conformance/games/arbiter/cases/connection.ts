import { setTimeout as sleep } from 'node:timers/promises';
import { LEAST_CLIENTS } from '../../../../protocol/arbiter/figures.js';
import { blocked, defineTexts, fail, listensOnPort, NotApplicable } from '../../../kit/engine.js';
import { type ArbiterCase, checksAt } from '../bench.js';
import { quoted } from '../charges.js';
import { eventWords } from '../compare.js';
import { firstOf } from '../model/post.js';
import { crowd, SETTLING_MS } from '../shared/crowd.js';

const BEYOND_FIFTY = 15;

const texts = defineTexts('arbiter.connection', {
  noHello: { en: 'A new client got nothing.', es: 'Un cliente nuevo no recibió nada.' },
  otherHello: {
    en: 'A new client got “{got}” in place of “* HELLO nejagar 1”.',
    es: 'Un cliente nuevo recibió «{got}» en lugar de «* HELLO nejagar 1».',
  },
  noBye: {
    en: 'With {count|# client|# clients} connected, the server closed the next connection without “* BYE”.',
    es: 'Con {count|# cliente conectado|# clientes conectados}, el servidor cerró la siguiente conexión sin «* BYE».',
  },
  noByeOnStop: {
    en: 'Asked to stop, the server closed a connection without “* BYE”.',
    es: 'Al pedirle que parara, el servidor cerró una conexión sin «* BYE».',
  },
});

export const connectionCases: readonly ArbiterCase[] = [
  checksAt('prelude')(
    'connection.protocol/offers-the-game',
    {
      en: 'The server answers as an arbiter of this game',
      es: 'El servidor responde como un árbitro de este juego',
    },
    // A server that is something else is failed here by the suite, and is tried no further.
    (bench) => bench.guest(),
  ),
  checksAt('prelude')(
    'connection.hello/first-line',
    {
      en: 'Each new client is greeted before it sends anything',
      es: 'Cada cliente nuevo recibe el saludo antes de enviar nada',
    },
    async (bench) => {
      const { quirks } = bench.session;
      for (const { reader } of [await bench.guest(), await bench.guest()]) {
        const first = () => reader.inbox.misspelt[0] ?? reader.inbox.strays[0] ?? reader.inbox.lines[0];
        await reader.listen(quirks.patienceFor('HELLO'), () => first() !== undefined);
        const greeting = first();
        if (!greeting) fail(texts.noHello(), reader.inbox);
        const [mended] = reader.inbox.lines;
        if (!mended || eventWords(mended).join(' ') !== 'HELLO nejagar 1' || reader.inbox.strays.length > 0)
          fail(texts.otherHello({ got: quoted(greeting.raw) }), reader.inbox);
      }
    },
  ),
  listensOnPort,
  checksAt('crowd')(
    'connection.bye/when-full',
    { en: 'A client that is turned away is told BYE', es: 'Un cliente al que no se admite recibe BYE' },
    async (bench) => {
      const { served, next } = await crowd(bench, LEAST_CLIENTS + BEYOND_FIFTY);
      if (next && !next.reader.client.isOpen && !firstOf(next.reader.inbox.lines, 'BYE')) {
        // A reset may have destroyed it on the way.
        if (next.reader.client.connection.state === 'closed')
          fail(texts.noBye({ count: served }), next.reader.inbox);
      }
      await bench.leave();
      if (next) await sleep(SETTLING_MS);
    },
  ),
  checksAt('rough')(
    'connection.bye/when-stopped',
    {
      en: 'A launched server that is asked to stop says BYE',
      es: 'Un servidor lanzado al que se pide parar dice BYE',
    },
    async (bench) => {
      const { run } = bench;
      if (!run.setup.restart || process.platform === 'win32') throw new NotApplicable();
      const { reader } = await bench.member();
      const target = await run.setup.restart();
      if (!target) blocked(['server.survives'], texts.noHello());
      run.target = target;
      run.journal.startOver();
      await reader.listen(bench.session.quirks.briefMs);
      // The protocol does not say how a server is stopped, so a signal that simply kills it is allowed.
      if (!firstOf(reader.inbox.lines, 'BYE'))
        bench.outcome = { verdict: 'warn', message: texts.noByeOnStop(), evidence: [reader.inbox] };
    },
  ),
];
