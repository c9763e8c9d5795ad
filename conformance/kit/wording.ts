import { defineTexts, type Message, type Text, UserError } from '../../text/messages.js';

/** An author's own words: one string for every language, or `{ en, es }`. They are never read as a template. */
export type Wording = string | Text;

const texts = defineTexts('kit.wording', {
  own: { en: '{en}', es: '{es}' },
  notText: {
    en: '{what} must be a text, or an object with a text under "en" and another under "es".',
    es: '{what} debe ser un texto, o un objeto con un texto en "en" y otro en "es".',
  },
});

function isText(value: unknown): boolean {
  return typeof value === 'string' && value.trim() !== '';
}

/** `what` names the value, should it be no text. */
export function worded(wording: Wording | Message, what: string): Message {
  if (typeof wording === 'object' && wording !== null && 'key' in wording) return wording;
  const { en, es } = typeof wording === 'string' ? { en: wording, es: wording } : { ...wording };
  if (!isText(en) || !isText(es)) throw new UserError(texts.notText({ what }));
  return texts.own({ en, es });
}
