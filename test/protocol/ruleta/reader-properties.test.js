import { once } from 'node:events';
import net from 'node:net';
import fc from 'fast-check';
import t from 'tap';
import { Connection, MAX_UNREAD_BYTES } from '#protocol/connection';
import { decode, encode } from '#protocol/encoding';
import { frame, sniffFraming, Unframer } from '#protocol/framing';
import { letterOutcomeOf, solveOutcomeOf, stanceOf } from '#protocol/ruleta/meaning';
import { countsIn } from '#protocol/ruleta/numbers';
import { outlineOf } from '#protocol/ruleta/outline';
import { readReply } from '#protocol/ruleta/reply';
import { Vocabulary } from '#protocol/ruleta/vocabulary';
import { scoreboardIn, winnersIn } from '#protocol/ruleta/winner';

const SEEDED = { seed: 2050, numRuns: 400 };
const vocabulary = new Vocabulary();
const { panel } = readReply('--- -- ------, ---', { vocabulary }).opening;

function eventsOf(chunks, framing) {
  const unframer = new Unframer(framing);
  const reply = readReply(decode(Buffer.concat(chunks.map((chunk) => unframer.push(chunk)))), {
    vocabulary,
    panel,
  });
  return {
    lines: reply.lines.map(({ prefix, text }) => [prefix?.text, text]),
    panels: reply.panels.map(({ text }) => text),
    opening: reply.opening?.panel.text,
    meaning: [stanceOf(reply), letterOutcomeOf(reply, panel), solveOutcomeOf(reply)],
    numbers: [countsIn(reply), scoreboardIn(reply), winnersIn(reply)],
    outline: outlineOf(reply),
  };
}

function cut(bytes, places) {
  const ends = [0, ...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.slice(1).map((end, at) => bytes.subarray(ends[at], end));
}

const FRAMINGS = [
  ...['lf', 'crlf', 'nul', 'none'].map((send) => ({ send, receive: 'stream', blockSize: 250 })),
  { send: 'block', receive: 'stream', blockSize: 64 },
  { send: 'block', receive: 'block', blockSize: 64 },
  { send: 'write-utf', receive: 'write-utf', blockSize: 250 },
];
const framings = fc.constantFrom(...FRAMINGS);
const messages = fc.constantFrom(
  '+Ok. Existe la consonante',
  '–Err. Mensaje no válido',
  '-ñ- -- -----s, --s',
  '\x1b[32m+0k.\x1b[0m Puntos: 150',
  'Gana el jugador 2',
  '----- -- ----',
);
const places = fc.array(fc.nat(), { maxLength: 40 });
const holds = (t, name, property) => t.doesNotThrow(() => fc.assert(property, SEEDED), name);

holds(
  t,
  'any split of a conversation gives the same events',
  fc.property(
    fc.array(messages),
    framings,
    fc.constantFrom('utf-8', 'windows-1252'),
    places,
    (texts, framing, encoding, at) => {
      const bytes = Buffer.concat(texts.map((text) => frame(encode(text, encoding), framing)));
      return JSON.stringify(eventsOf(cut(bytes, at), framing)) === JSON.stringify(eventsOf([bytes], framing));
    },
  ),
);

const noise = fc
  .array(
    fc.oneof(
      fc.uint8Array({ maxLength: 12 }),
      messages,
      fc.constantFrom('\0', '\r', '\n', '-', '_ ', '@', '('),
    ),
    { maxLength: 30 },
  )
  .map((pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece))));

holds(
  t,
  'no bytes crash the reader, and their split changes nothing',
  fc.property(noise, framings, places, (bytes, framing, at) => {
    sniffFraming(bytes);
    return JSON.stringify(eventsOf(cut(bytes, at), framing)) === JSON.stringify(eventsOf([bytes], framing));
  }),
);

holds(
  t,
  'any phrase is read back from its panels',
  fc.property(
    fc
      .array(fc.stringMatching(/^[a-zñá]{1,9}$/), { minLength: 4, maxLength: 9 })
      .filter((words) => new Set(words.map((word) => word.length)).size > 1),
    fc.constantFrom('-', '_', '*'),
    fc.constantFrom('', '+Ok. Frase: ', '+Ok. Existe\n'),
    (words, hole, label) => {
      const phrase = words.join(' ');
      const opened = readReply(`${label}${phrase.replace(/\S/g, hole)}\n`, { vocabulary }).opening.panel;
      return readReply(`${label}${phrase}\n`, { vocabulary, panel: opened }).panels.at(-1).text === phrase;
    },
  ),
);

holds(
  t,
  'a label whose words are as long as the phrase’s is not taken for part of the panel',
  fc.property(
    fc
      .array(fc.stringMatching(/^[a-z]{3,5}$/), { minLength: 3, maxLength: 4 })
      .filter((words) => new Set(words.map((word) => word.length)).size > 1),
    fc.constantFrom('Refrán: «', 'Panel: ', 'la frase es ', 'No hay w. ', 'Frase: "'),
    fc.constantFrom('', ','),
    fc.constantFrom('', 'a', 'aeo'),
    (words, label, mark, letters) => {
      const phrase = `${words.slice(0, -1).join(' ')}${mark} ${words.at(-1)}`;
      const showing = (shown) =>
        phrase.replace(/[a-z]/g, (letter) => (shown.includes(letter) ? letter : '-'));
      const panel = readReply(`${showing('')}\n`, { vocabulary }).opening.panel;
      const { panels } = readReply(`+Ok. ${label}${showing(letters)} (van 3)\n`, { vocabulary, panel });
      const isMostlyHidden = showing(letters).split('-').length > phrase.length / 2;
      return (
        !isMostlyHidden || panels.map(({ text }) => text).join() === showing(letters).replaceAll('-', '_')
      );
    },
  ),
);

t.test('framing is told from one message', async (t) => {
  const greeting = Buffer.from('+Ok. Usuario conectado');
  const sniffed = (framing, count = 1) =>
    sniffFraming(Buffer.concat(Array(count).fill(frame(greeting, framing))));
  t.strictSame(sniffed({ send: 'nul' }), { receive: 'stream' });
  t.strictSame(sniffed({ send: 'write-utf' }, 2), { receive: 'write-utf' });
  t.strictSame(sniffed({ send: 'block', blockSize: 250 }, 3), { receive: 'block', blockSize: 250 });
  const dirty = Buffer.concat([Buffer.from('+Ok.\0-Err. old text'), Buffer.alloc(45), Buffer.from('next\0')]);
  t.equal(
    new Unframer({ receive: 'block', blockSize: 64 }).push(dirty).toString(),
    '+Ok.\nnext\n',
    'old text is dropped',
  );
});

t.test('a connection tells closed, reset and flooded apart', async (t) => {
  const endings = {
    closed: (socket) => socket.end('bye'),
    reset: (socket) => socket.resetAndDestroy(),
    flooded: (socket) => socket.write(Buffer.alloc(2 * MAX_UNREAD_BYTES, 'x')),
  };
  for (const [state, end] of Object.entries(endings)) {
    const server = net
      .createServer((socket) => socket.on('error', () => {}).once('data', () => end(socket)))
      .listen(0, '127.0.0.1');
    await once(server, 'listening');
    const log = [];
    const options = { name: 'A', framing: FRAMINGS[0], timeoutMs: 5000, record: (event) => log.push(event) };
    const connection = await Connection.open({ host: '127.0.0.1', port: server.address().port }, options);
    connection.write(Buffer.from('hola'));
    while (connection.state === 'open') await connection.changed(performance.now() + 5000);
    t.equal(connection.state, state);
    t.strictSame(
      log.slice(0, 2).map(({ direction }) => direction),
      ['opened', 'sent'],
    );
    await connection.leave(0);
    server.close();
  }
});
