// The first conversation with a server: whether it is an arbiter of this game at all, and how to talk to it.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Answer, Client } from '../../../protocol/arbiter/client.js';
import { type Death, defineTexts, type Message, type Run } from '../../kit/engine.js';
import type { WireEvent } from '../../kit/wire.js';
import { quoted } from './charges.js';
import { optionWords } from './model/games.js';
import { firstOf } from './model/post.js';
import { BARRIERS, type Quirks } from './quirks.js';
import { freshName } from './referee.js';

const SECOND_TRY_MS = 1000;
const RETRY_MS = 100;

const texts = defineTexts('arbiter.contact', {
  silent: {
    en: 'The server accepts a connection, and answers no command.',
    es: 'El servidor acepta la conexión y no responde a ningún comando.',
  },
  foreign: {
    en: 'This server does not speak the arbiter protocol. Its first words are “{got}”.',
    es: 'Este servidor no habla el protocolo del árbitro. Sus primeras palabras son «{got}».',
  },
  refusesAll: {
    en: 'The server refuses every command, PING, GAMES and NAME included.',
    es: 'El servidor rechaza todos los comandos, incluidos PING, GAMES y NAME.',
  },
  acceptsAll: {
    en: 'The server accepts every command, even one that does not exist, and carries out none.',
    es: 'El servidor acepta todos los comandos, incluso uno que no existe, y no ejecuta ninguno.',
  },
  otherGame: {
    en: 'This arbiter does not offer {game}. It offers: {games}. Choose the game with --game.',
    es: 'Este árbitro no ofrece {game}. Ofrece: {games}. Elige el juego con --game.',
  },
  met: { en: 'An arbiter of {game}, with {options}.', es: 'Un árbitro de {game}, con {options}.' },
});

type Reach = Pick<Run, 'target' | 'setup' | 'journal'>;

function connect({ target, setup, journal }: Reach, log: WireEvent[]): Promise<Client> {
  return Client.connect({ target, timeoutMs: setup.timeoutMs, name: freshName(), log, journal });
}

function ask(client: Client, line: string, { lineEnd }: Quirks, patienceMs?: number): Promise<Answer> {
  client.send(line, Buffer.from(line + lineEnd));
  return client.answer(patienceMs);
}

async function findBarrier(client: Client, quirks: Quirks): Promise<boolean> {
  const tries = [
    ...BARRIERS.map((barrier) => ({ barrier, lineEnd: '\n' })),
    { barrier: 'PING', lineEnd: '\r\n' },
  ];
  for (const [at, way] of tries.entries()) {
    Object.assign(quirks, way);
    const patience = at === 0 ? quirks.timeoutMs : Math.min(quirks.timeoutMs, SECOND_TRY_MS);
    const { reply, accepted } = await ask(client, way.barrier, quirks, patience);
    quirks.barrierIsAccepted = accepted;
    if (reply) return true;
  }
  return false;
}

async function strangeness(
  client: Client,
  game: string,
  quirks: Quirks,
  log: WireEvent[],
): Promise<Message | undefined> {
  const { found: greeting } = await client.hear(() => true, Math.min(quirks.timeoutMs, SECOND_TRY_MS));
  quirks.greets = greeting !== undefined;
  const foreign = (): Message | undefined => {
    const got = log
      .find(({ direction }) => direction === 'received')
      ?.bytes.toString()
      .trim();
    return got === undefined || /nejagar/i.test(got)
      ? undefined
      : texts.foreign({ got: quoted(got.split(/[\r\n]/)[0] ?? '') });
  };
  if (!(await findBarrier(client, quirks))) return foreign() ?? texts.silent();

  const answers: Answer[] = [];
  for (const line of ['GAMES', `NAME ${freshName()}`, `CREATE ${game}`, quirks.barrier])
    answers.push(await ask(client, line, quirks));
  const lines = answers.flatMap((answer) => answer.lines);
  const offered = lines.flatMap((line) => (line.kind === 'GAME' ? [line.game] : []));
  const listed = firstOf(lines, 'GAME', (line) => line.game === game);
  const seated = firstOf(lines, 'SEATED', (line) => line.game === game);
  quirks.defaults = seated && { ...listed?.options, ...seated.options };
  if (seated || listed) return undefined;
  if (offered.length > 0) return texts.otherGame({ game, games: quoted(offered.join(', ')) });
  if (!answers.slice(0, -1).some(({ accepted }) => accepted))
    return (greeting && foreign()) ?? texts.refusesAll();
  const isEventless = lines.every(({ kind }) => kind === 'ok');
  return isEventless && (await ask(client, 'NOOP', quirks)).accepted ? texts.acceptsAll() : undefined;
}

/** Fills in `quirks`. Rejects with the socket's error. */
export async function meet(run: Reach, game: string, quirks: Quirks): Promise<Message[]> {
  const log: WireEvent[] = [];
  const client = await connect(run, log);
  const message = await strangeness(client, game, quirks, log);
  if (!message) await ask(client, 'LEAVE', quirks, quirks.briefMs);
  await client.close();
  quirks.stranger = message && { message, evidence: { events: log } };
  if (message) return [message];
  return quirks.defaults
    ? [texts.met({ game, options: quoted(optionWords(quirks.defaults).join(' ')) })]
    : [];
}

/** A server that turns the bench away may only need a moment to free its places. */
export async function health(run: Reach, quirks: Quirks, log: WireEvent[]): Promise<'alive' | Death['kind']> {
  if (quirks.stranger) return 'alive';
  const deadline = performance.now() + quirks.timeoutMs;
  for (;;) {
    const client = await connect(run, log).catch(() => undefined);
    if (!client) return 'died';
    const { reply, lines } = await ask(client, quirks.barrier, quirks);
    const wasDropped = !client.isOpen;
    await client.close();
    if (reply) return 'alive';
    if (!wasDropped) return 'hung';
    if (performance.now() > deadline) return firstOf(lines, 'BYE') ? 'full' : 'hung';
    await sleep(RETRY_MS);
  }
}
