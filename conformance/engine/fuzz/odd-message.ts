import { defineTexts, type Message } from '../../../text/messages.js';
import { lengthOf } from './script.js';

/** With no more padding than this, what a message draws is not down to its length. */
const SHORT = 14;
/** More than this is padding, even where it was typed out in full. */
const LONGEST_COMMAND = 70;

const texts = defineTexts('fuzz.odd', {
  sized: {
    en: 'A message of {characters|# character|# characters}: {message}',
    es: 'Un mensaje de {characters|# carácter|# caracteres}: {message}',
  },
  sizedInBytes: {
    en: 'A message of {characters|# character|# characters} and {bytes|# byte|# bytes}: {message}',
    es: 'Un mensaje de {characters|# carácter|# caracteres} y {bytes|# byte|# bytes}: {message}',
  },
});

/** A message that is no well-formed command. */
export class OddMessage {
  readonly characters: number;

  constructor(
    readonly text: string,
    readonly bytes: Buffer,
    /** The same message without its padding. */
    private readonly bare: string,
  ) {
    this.characters = lengthOf(text);
  }

  get isBlank(): boolean {
    return this.text.trim() === '';
  }

  get isShort(): boolean {
    return this.bytes.length <= Math.min(Buffer.byteLength(this.bare), LONGEST_COMMAND) + SHORT;
  }

  /** Adds its length, where that may matter. */
  describe(message: Message): Message {
    if (this.isShort) return message;
    const sizes = { characters: this.characters, bytes: this.bytes.length, message };
    return (sizes.bytes === sizes.characters ? texts.sized : texts.sizedInBytes)(sizes);
  }
}
