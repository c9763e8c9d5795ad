import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { type Blanks, fill, JUNK, type Spelt, stated } from '../../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { type Conversation, defineTexts, type Message } from '../../../kit/engine.js';
import { LineClient, type Target, type WireEvent } from '../../../kit/wire.js';

/** The reference server is given no other. */
export const PROVERB = 'Año de nieves, año de bienes';
const WRONG_PROVERB = 'Año de lluvias, año de bienes';
const NAMES = ['ana', 'bea', 'eva', 'gil', 'leo', 'luz', 'mar', 'noa', 'pol', 'rut'] as const;
const PASSWORD = 'secreto';
const TIMEOUT_MS = 10_000;
/** The server is in this process, and writes to every player at once. */
const SETTLING_MS = 5;

const texts = defineTexts('ruleta.handout.samples', {
  login: { en: 'Registering and logging in', es: 'Registrarse y entrar' },
  solo: {
    en: 'Two individual games, one won and one lost',
    es: 'Dos partidas individuales, una ganada y otra perdida',
  },
  wrong: {
    en: 'A group game that ends on a wrong phrase',
    es: 'Una partida en grupo que acaba con una frase errónea',
  },
  leaving: {
    en: 'A group game that a player leaves, and another solves',
    es: 'Una partida en grupo que un jugador abandona y otro resuelve',
  },
  quit: { en: 'Leaving', es: 'Salir' },
});

/** Sends one message at a time, and keeps all that goes either way. */
class Recorder {
  readonly conversations: Conversation[] = [];
  private readonly log: WireEvent[] = [];
  private readonly clients = new Map<string, LineClient>();

  constructor(
    private readonly target: Target,
    private readonly figures: Figures,
  ) {}

  async connect(name: string): Promise<void> {
    const client = await LineClient.connect({
      target: this.target,
      name,
      log: this.log,
      timeoutMs: TIMEOUT_MS,
    });
    this.clients.set(name, client);
    await client.next();
  }

  async say(name: string, text: string): Promise<void> {
    await this.clients.get(name)?.ask(text);
    await sleep(SETTLING_MS);
    await setImmediate();
    for (const client of this.clients.values()) client.drain();
  }

  async send(name: string, command: Spelt, blanks: Blanks = {}): Promise<void> {
    if (this.figures.commands?.[command] === null) return;
    await this.say(name, fill(stated(this.figures, command), { user: name, password: PASSWORD, ...blanks }));
  }

  /** Ends a conversation. With no title, it was only a preparation. */
  cut(title?: Message): void {
    const events = this.log.splice(0);
    if (title) this.conversations.push({ title, events });
  }

  async close(): Promise<void> {
    await Promise.all([...this.clients.values()].map((client) => client.close()));
  }
}

async function logIn(recorder: Recorder): Promise<void> {
  await recorder.connect('ana');
  await recorder.say('ana', JUNK);
  await recorder.send('ana', 'register');
  await recorder.send('ana', 'register', { password: 'otra' });
  await recorder.send('ana', 'user', { user: 'nadie' });
  await recorder.send('ana', 'user');
  await recorder.send('ana', 'password', { password: 'otra' });
  await recorder.send('ana', 'password');
  recorder.cut(texts.login());
}

async function playAlone(recorder: Recorder): Promise<void> {
  await recorder.send('ana', 'solo');
  await recorder.send('ana', 'consonant', { letter: 'n' });
  await recorder.send('ana', 'consonant', { letter: 't' });
  await recorder.send('ana', 'vowel', { letter: 'a' });
  await recorder.send('ana', 'vowel', { letter: 'b' });
  await recorder.send('ana', 'solve', { phrase: PROVERB.toLowerCase() });
  await recorder.send('ana', 'consonant', { letter: 's' });
  await recorder.send('ana', 'solo');
  await recorder.send('ana', 'solve', { phrase: WRONG_PROVERB });
  recorder.cut(texts.solo());
}

async function playAtATable(recorder: Recorder, { tableSize, vowelCost }: Figures): Promise<void> {
  const players = NAMES.slice(0, tableSize);
  for (const name of players.slice(1)) {
    await recorder.connect(name);
    for (const command of ['register', 'user', 'password'] as const) await recorder.send(name, command);
  }
  recorder.cut();

  for (const name of players) await recorder.send(name, 'group');
  await recorder.send('bea', 'consonant', { letter: 's' });
  if (vowelCost > 0) await recorder.send('ana', 'vowel', { letter: 'e' });
  await recorder.send('ana', 'consonant', { letter: 's' });
  await recorder.send('ana', 'vowel', { letter: 'e' });
  await recorder.send('ana', 'consonant', { letter: 't' });
  await recorder.send('bea', 'solve', { phrase: WRONG_PROVERB });
  recorder.cut(texts.wrong());

  for (const name of players) await recorder.send(name, 'group');
  await recorder.send('ana', 'quit');
  await recorder.send('bea', 'solve', { phrase: PROVERB });
  recorder.cut(texts.leaving());
}

export async function converse(
  target: Target,
  figures: Figures,
  games: { solo: boolean; group: boolean },
): Promise<Conversation[]> {
  const recorder = new Recorder(target, figures);
  try {
    await logIn(recorder);
    if (games.solo) await playAlone(recorder);
    if (games.group) await playAtATable(recorder, figures);
    else {
      await recorder.send('ana', 'quit');
      recorder.cut(texts.quit());
    }
    return recorder.conversations;
  } finally {
    await recorder.close();
  }
}
