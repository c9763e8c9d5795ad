import { decode } from '../../encoding.js';
import { type Framing, frame, preambleOf, type SendFraming, sniffFraming } from '../../framing.js';
import { BLOCK, STREAM_HEADER } from '../../java-stream.js';
import type { Answer } from '../client/answer.js';
import { hasMeaning } from '../client/channel.js';
import type { Client } from '../client/client.js';
import type { Party } from '../client/party.js';
import type { Remote } from '../client/remote.js';
import { orSetback, Setback } from '../client/setback.js';
import { assumeDialect } from './assume.js';

/** The sizes of the buffers that a server may insist on filling. */
const USUAL_BLOCKS: readonly number[] = [100, 128, 200, 201, 250, 256, 350, 500, 512, 800, 1024];

/** Bytes that keep coming for this long, with no pause, are not a message. */
const LONGEST_MESSAGE_MS = 5000;

const CONTROLS_OF_TEXT = Buffer.from('\0\t\n\r\x1b');

export interface FirstContact {
  readonly greeting: Answer;
  /** The answer to an unknown user's name. */
  readonly probe: Answer;
  /** Worth trying, likeliest first. Empty where nothing drew an answer. */
  readonly framings: readonly SendFraming[];
  /** What it sends cannot be a conversation of this game. */
  readonly babble?: 'floods' | 'noise' | 'arbiter';
}

/** Finds how the server frames what it sends, and what it takes to make it answer at all. */
export async function firstContact(party: Party, aftercare: () => Promise<unknown>): Promise<FirstContact> {
  const contact = await approach(party, aftercare);
  const babble = babbleIn(contact.greeting) ?? babbleIn(contact.probe);
  return babble ? { ...contact, framings: [], babble } : contact;
}

function babbleIn({ connection, reply, events }: Answer): FirstContact['babble'] {
  const received = events.filter((event) => event.direction === 'received');
  const spanMs = (received.at(-1)?.at ?? 0) - (received[0]?.at ?? 0);
  if (connection === 'flooded' || spanMs > LONGEST_MESSAGE_MS) return 'floods';
  if (/^\* HELLO nejagar\b/.test(reply.text)) return 'arbiter';
  const words = reply.text.match(/[A-Za-z]{3,}/g)?.join('').length ?? 0;
  const bytes = Buffer.concat(received.map((event) => event.bytes));
  const controls = bytes.filter((byte) => byte < 0x20 && !CONTROLS_OF_TEXT.includes(byte)).length;
  const unreadable =
    controls > 2 && bytes.indexOf(STREAM_HEADER) !== 0 && words < reply.text.length / 4 && !hasMeaning(reply);
  return unreadable ? 'noise' : undefined;
}

async function approach(party: Party, aftercare: () => Promise<unknown>): Promise<FirstContact> {
  const { remote } = party;
  const plain = await converse(await party.stranger());
  const { greeting, probe } = plain;
  const isRead = plain.framings.length > 0 && !(probe.missing && greeting.missing);
  if (isRead || !greeting.missing || greeting.closed || remote.given.framing?.receive) return plain;

  // A Java server that reads first and does not greet shows nothing until it is spoken to in its own way.
  const before = remote.profile;
  for (const send of ['write-object', 'write-utf'] as const) {
    await party.clients.at(-1)?.hangUp();
    if (party.clients.at(-1)?.history.at(-1)?.closed) await aftercare();
    adopt(remote, { send });
    const client = await orSetback(party.stranger());
    const java = client instanceof Setback ? undefined : await converse(client, send);
    if (java && remote.dialect.framing.receive !== 'stream' && !java.probe.missing) return java;
    remote.profile = before;
  }
  return plain;
}

async function converse(client: Client, tried?: SendFraming): Promise<FirstContact> {
  const { remote } = client;
  const { timeoutMs, briefMs } = remote.pace;
  let greeting = await hearUnframed(client, 'greeting', tried === 'write-utf' ? briefMs : timeoutMs);
  if (remote.dialect.framing.receive === 'object-stream' && !preambleOf(remote.dialect.framing)) {
    // It sends its stream's header, and may say nothing more until it has the client's.
    client.connection.write(STREAM_HEADER);
    if (greeting.missing) greeting = await client.hear({ kind: 'greeting', linger: true });
  }
  assumeDialect(remote, { greets: !greeting.missing });
  if (greeting.closed || babbleIn(greeting)) return { greeting, probe: greeting, framings: [] };

  const name = remote.dialect.commands.user === null ? 'password' : 'user';
  const [probe, framings] = await climb(
    client,
    client.spell(name, remote.accounts.invent()),
    greeting,
    tried,
  );
  const [likeliest] = framings;
  if (likeliest) adopt(remote, { send: likeliest });
  return { greeting, probe, framings };
}

/** The framings that go with what the server has sent, likeliest first. */
function framingsLike({ remote, history }: Client): SendFraming[] {
  const { receive } = remote.dialect.framing;
  if (receive === 'block') return ['block', 'lf-block', 'none', 'lf'];
  if (receive !== 'object-stream') return receive === 'write-utf' ? ['write-utf'] : [];
  const events = history
    .flatMap((answer) => answer.events)
    .filter(({ direction }) => direction === 'received');
  const usesBlocks = Buffer.concat(events.map(({ bytes }) => bytes))[STREAM_HEADER.length] === BLOCK;
  return usesBlocks ? ['object-utf', 'write-object'] : ['write-object', 'object-utf'];
}

/** Adds to one message, a little at a time, until the server takes it as ended. No terminator comes first: LF kills some. */
async function climb(
  client: Client,
  text: string,
  greeting: Answer,
  tried: SendFraming | undefined,
): Promise<[Answer, SendFraming[]]> {
  const { remote } = client;
  const { timeoutMs, briefMs } = remote.pace;
  const send = async (bytes: Buffer, patienceMs: number): Promise<Answer> => {
    client.write(text, 'probe', bytes);
    return hearUnframed(client, 'probe', patienceMs, text);
  };

  const given = remote.given.framing?.send;
  const like = framingsLike(client);
  const known = given ? [given] : like.length > 0 || !tried ? like : [tried];
  if (known[0]) {
    return [
      await send(frame(client.encode(text), { ...remote.dialect.framing, send: known[0] }), timeoutMs),
      known,
    ];
  }

  const greetedAfterMs = (greeting.events.at(-1)?.at ?? 0) - (greeting.events[0]?.at ?? 0);
  const bare = await send(client.encode(text), Math.min(timeoutMs, Math.max(briefMs, 2 * greetedAfterMs)));
  if (bare.missing !== 'silent') return [bare, ['none', 'lf', 'nul', 'crlf', 'lf-block']];

  const rungs: readonly (readonly [string, SendFraming[]])[] = [
    ['\n', ['lf', 'crlf', 'none', 'lf-block']],
    ['\r\n', ['crlf']],
    ['\0', ['nul', 'block', 'lf-block']],
  ];
  let length = text.length;
  for (const [ending, framings] of rungs) {
    const answer = await send(Buffer.from(ending), timeoutMs);
    length += ending.length;
    if (answer.missing !== 'silent') return [answer, framings];
  }
  for (const blockSize of USUAL_BLOCKS) {
    const answer = await send(Buffer.alloc(blockSize - length), briefMs);
    length = blockSize;
    if (answer.missing === 'silent') continue;
    // To close on so much padding says nothing of how it reads.
    if (answer.missing === 'closed') break;
    // The first block may have been ignored, and the answer be to the next. Its own length then tells.
    const own = remote.dialect.framing;
    if (own.receive !== 'block' || blockSize % own.blockSize !== 0) adopt(remote, { blockSize });
    return [answer, answer.missing ? [] : ['block', 'lf-block']];
  }
  // One that greets may only be ignoring an unknown name, which a registration will show.
  return [bare, greeting.missing ? [] : ['lf', 'none', 'crlf', 'nul']];
}

/** Waits for bytes and for quiet, and only then decides how to read them. */
async function hearUnframed(client: Client, kind: string, patienceMs: number, sent = ''): Promise<Answer> {
  const { connection, remote } = client;
  const received = (): Buffer =>
    Buffer.concat(
      connection.inbox.events.flatMap((event) => (event.direction === 'received' ? [event.bytes] : [])),
    );
  const start = performance.now();
  let deadline = start + patienceMs;
  while (client.open && (await connection.changed(deadline))) {
    deadline = Math.min(performance.now() + remote.pace.quietMs, start + patienceMs + LONGEST_MESSAGE_MS);
    if (deadline < performance.now()) break;
  }

  const bytes = received();
  const isEcho = sent !== '' && decode(bytes).includes(sent);
  // An object stream is told by its first bytes, and read on from there.
  if (
    bytes.length > 0 &&
    !isEcho &&
    (kind === 'greeting' || remote.dialect.framing.receive !== 'object-stream')
  ) {
    const sniffed = sniffFraming(bytes);
    const { receive, blockSize } = remote.dialect.framing;
    // Blocks of varying size cannot be counted off, but their padding still ends each message.
    const varies = receive === 'block' && bytes.length % blockSize !== 0;
    if (varies) adopt(remote, { receive: 'stream' });
    else if (kind === 'greeting' || !remote.dialect.greets) adopt(remote, sniffed);
    connection.reframe(remote.dialect.framing);
  }
  if (bytes.length === 0 && client.open) connection.markSilence();
  return client.takeAsAnswer(sent);
}

export function adopt(remote: Remote, found: Partial<Framing>): void {
  assumeDialect(remote, { framing: { ...remote.dialect.framing, ...found, ...remote.given.framing } });
}
