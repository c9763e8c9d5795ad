import { decode } from '../../../protocol/encoding.js';
import { type Framing, frame, type SendFraming, sniffFraming } from '../../../protocol/framing.js';
import type { Answer } from '../answer.js';
import { hasMeaning } from '../channel.js';
import type { Client } from '../client.js';
import type { Party } from '../party.js';
import type { Remote } from '../remote.js';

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
export async function firstContact(party: Party): Promise<FirstContact> {
  const contact = await approach(party);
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
  const unreadable = controls > 2 && words < reply.text.length / 4 && !hasMeaning(reply);
  return unreadable ? 'noise' : undefined;
}

async function approach(party: Party): Promise<FirstContact> {
  const { remote } = party;
  const client = await party.stranger();
  const greeting = await hearUnframed(client, 'greeting', remote.pace.timeoutMs);
  remote.dialect.greets = !greeting.missing;
  if (greeting.closed || babbleIn(greeting)) return { greeting, probe: greeting, framings: [] };

  const text = client.spell(
    remote.dialect.commands.user === null ? 'password' : 'user',
    remote.accounts.invent(),
  );
  const [probe, framings] = await climb(client, text, greeting);
  const [likeliest] = framings;
  if (likeliest) adopt(remote, { send: likeliest });
  if (likeliest || remote.given.framing?.receive) return { greeting, probe, framings };

  // A server that reads with readUTF and does not greet shows nothing until it is spoken to so.
  await client.hangUp();
  const second = await party.stranger();
  second.write(text, 'probe', frame(second.encode(text), { ...remote.dialect.framing, send: 'write-utf' }));
  const answer = await hearUnframed(second, 'probe', remote.pace.timeoutMs, text);
  const speaksUtf = remote.dialect.framing.receive === 'write-utf' && !answer.missing;
  if (speaksUtf) adopt(remote, { send: 'write-utf' });
  return speaksUtf ? { greeting, probe: answer, framings: ['write-utf'] } : { greeting, probe, framings };
}

/** Adds to one message, a little at a time, until the server takes it as ended. No terminator comes first: LF kills some. */
async function climb(client: Client, text: string, greeting: Answer): Promise<[Answer, SendFraming[]]> {
  const { remote } = client;
  const { timeoutMs, briefMs } = remote.pace;
  const { receive } = remote.dialect.framing;
  const send = async (bytes: Buffer, patienceMs: number): Promise<Answer> => {
    client.write(text, 'probe', bytes);
    return hearUnframed(client, 'probe', patienceMs, text);
  };

  const given = remote.given.framing?.send;
  const known: SendFraming[] = given ? [given] : receive === 'write-utf' ? ['write-utf'] : [];
  if (!given && receive === 'block') known.push('block', 'lf-block', 'none', 'lf');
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
    adopt(remote, { blockSize });
    return [answer, answer.missing ? [] : ['block', 'lf-block']];
  }
  return [bare, []];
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
  if (bytes.length > 0 && !isEcho) {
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
  if (found.send && found.send !== remote.dialect.framing.send) remote.pace.forgetSilences();
  remote.dialect.framing = { ...remote.dialect.framing, ...found, ...remote.given.framing };
}
