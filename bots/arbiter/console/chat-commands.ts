import { allOf, defineTexts, type Message } from '../../../text/messages.js';
import { Chat, type Utterance } from '../chat/chat.js';
import { TEXT_LIMIT } from '../chat/datagram.js';
import type { PlayerSession } from '../player-session.js';
import type { Dialogue } from './lobby.js';

/** Parts of an emoji that show nothing by themselves, and would be spelt out. */
const EMOJI_JOINERS = /\u200d|\ufe0f/g;

const texts = defineTexts('arbiter.talk', {
  said: { en: '<{from}> {text}', es: '<{from}> {text}' },
  told: { en: '<{from}, to you alone> {text}', es: '<{from}, solo para ti> {text}' },
  ownSaid: { en: '<you> {text}', es: '<tú> {text}' },
  ownTold: { en: '<you, to {to}> {text}', es: '<tú, a {to}> {text}' },
  otherPort: {
    en: 'UDP port {wanted} is taken, so the chat uses {port}.',
    es: 'El puerto UDP {wanted} está ocupado, así que el chat usa el {port}.',
  },
  noPort: {
    en: 'There is no chat: no UDP port could be opened.',
    es: 'No hay chat: no se ha podido abrir ningún puerto UDP.',
  },
  usage: { en: 'Write /say TEXT, or /tell NAME TEXT.', es: 'Escribe /di TEXTO, o /dile NOMBRE TEXTO.' },
  tooLong: {
    en: 'Not sent: a chat line has at most {limit} characters.',
    es: 'No se ha enviado: una línea de chat tiene como mucho {limit} caracteres.',
  },
  alone: { en: 'Nobody else is at your table.', es: 'No hay nadie más en tu mesa.' },
  unknown: {
    en: '{name} is not at your table. You can write to: {names}.',
    es: '{name} no está en tu mesa. Puedes escribir a: {names}.',
  },
  undelivered: {
    en: 'Your line did not reach {names}. They may have no chat, or UDP may not pass between you.',
    es: 'Tu línea no ha llegado a {names}. Puede que no tengan chat o que no pase UDP entre vosotros.',
  },
});

/** The chat, as a person uses it. */
export class ChatCommands {
  private chat: Chat | undefined;

  constructor(
    private readonly dialogue: Dialogue,
    private readonly show: (message: Message) => void,
  ) {}

  async open(session: PlayerSession, wanted: number): Promise<void> {
    const hear = ({ from, text, isPrivate }: Utterance): void =>
      this.show((isPrivate ? texts.told : texts.said)({ from, text: text.replace(EMOJI_JOINERS, '') }));
    this.chat = await Chat.open(session, wanted, hear).catch(() => undefined);
    if (!this.chat) this.dialogue.complain(texts.noPort());
    else if (wanted !== 0 && this.chat.port !== wanted)
      this.dialogue.complain(texts.otherPort({ wanted, port: this.chat.port }));
  }

  /** `words` begin with a name if the line is private. It resolves once the line has arrived or been given up. */
  async send(words: string, isPrivate: boolean): Promise<void> {
    const { chat, dialogue } = this;
    const [name = '', ...rest] = words.split(' ');
    const text = isPrivate ? rest.join(' ') : words;
    if (!chat) return dialogue.complain(texts.noPort());
    if (text === '') return dialogue.complain(texts.usage());
    if ([...text].length > TEXT_LIMIT) return dialogue.complain(texts.tooLong({ limit: TEXT_LIMIT }));
    const company = await chat.company();
    if (company.length === 0) return dialogue.complain(texts.alone());
    const to = isPrivate ? company.find((each) => each.toLowerCase() === name.toLowerCase()) : undefined;
    if (isPrivate && !to) return dialogue.complain(texts.unknown({ name, names: allOf(company) }));
    const echo = text.replace(EMOJI_JOINERS, '');
    if (!dialogue.isInteractive)
      this.show(to ? texts.ownTold({ to, text: echo }) : texts.ownSaid({ text: echo }));
    const missed = await chat.say(text, to);
    if (missed.length > 0) dialogue.complain(texts.undelivered({ names: allOf(missed) }));
  }

  close(): void {
    this.chat?.close();
  }
}
