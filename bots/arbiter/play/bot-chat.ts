import type { TableState } from '../../../protocol/arbiter/table-state.js';
import { defineTexts, type Language, type Message, say } from '../../../text/messages.js';
import { isLoopback } from '../chat/addresses.js';
import { Chat, type Utterance } from '../chat/chat.js';
import type { PlayerSession } from '../player-session.js';

/** Two bots that answered each other would never stop. */
const BOT_NAME = /^bot\d+(?:-\d+)?$/;
const GREETING = /^\W*(?:hi|hello|hey|hola|buenas|salut|bonjour|ol[aá])(?!\p{L})/iu;

const texts = defineTexts('arbiter.smallTalk', {
  hello: { en: 'Hello, {name}. Good luck!', es: 'Hola, {name}. ¡Suerte!' },
  over: { en: 'Good game, {name}.', es: 'Buena partida, {name}.' },
  question: {
    en: 'I am only a bot, {name}. I could not say.',
    es: 'Solo soy un bot, {name}. No sabría decirte.',
  },
  yours: { en: 'I hear you, {name}. It is your move.', es: 'Te leo, {name}. Te toca.' },
  thinking: { en: 'I hear you, {name}. Let me think.', es: 'Te leo, {name}. Déjame pensar.' },
});

function answerTo({ from: name, text }: Utterance, { phase, position, players }: TableState): Message {
  if (GREETING.test(text)) return texts.hello({ name });
  if (text.endsWith('?')) return texts.question({ name });
  if (phase === 'lobby') return texts.over({ name });
  return (position.turn.some((seat) => players.get(seat)?.name === name) ? texts.yours : texts.thinking)({
    name,
  });
}

/** Answers people briefly; the table's first bot speaks for all. Off loopback it opens no socket. */
export async function openBotChat(session: PlayerSession, language: Language): Promise<Chat | undefined> {
  const { state, addresses } = session;
  if (!isLoopback(addresses.local)) return undefined;
  const chat: Chat | undefined = await Chat.open(session, 0, (heard) => {
    const bots = [...state.players].filter(([, { name }]) => BOT_NAME.test(name)).map(([seat]) => seat);
    if (BOT_NAME.test(heard.from) || (!heard.isPrivate && Math.min(...bots) !== state.seat)) return;
    void chat?.say(say(answerTo(heard, state), language), heard.isPrivate ? heard.from : undefined);
  }).catch(() => undefined);
  return chat;
}
