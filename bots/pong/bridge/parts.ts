// What the page's screens are made of.
import { type ComponentChild, h } from 'preact';
import { z } from 'zod';
import { defineTexts, type Message } from '../../../text/messages.js';

const LONGEST_FIELD = 300;
export const FIELD = z.string().max(LONGEST_FIELD);

const texts = defineTexts('pong.parts', { back: { en: 'Back to the menu', es: 'Volver al menú' } });

export type Tell = (message: Message) => string;

export function screen(id: string, ...children: ComponentChild[]): ComponentChild {
  return h('section', { id, hidden: true, tabindex: -1 }, ...children);
}

export function choice(attributes: object, label: string, hint?: string): ComponentChild {
  return h('button', { class: 'choice', type: 'button', ...attributes }, label, hint && h('small', {}, hint));
}

export function back(tell: Tell): ComponentChild {
  return choice({ class: 'choice back', 'data-screen': 'menu' }, tell(texts.back()));
}

export function input(attributes: object): ComponentChild {
  return h('input' as string, { autocomplete: 'off', ...attributes });
}

export function textField(label: string, attributes: object): ComponentChild {
  return h(
    'label',
    {},
    label,
    input({ type: 'text', maxlength: LONGEST_FIELD, spellcheck: false, ...attributes }),
  );
}

export function row(...children: ComponentChild[]): ComponentChild {
  return h('div', { class: 'row' }, ...children);
}

/** Where a screen says how a step went. */
export function report(screenId: string): ComponentChild {
  return h('p', { id: `${screenId}-problem`, class: 'problem', role: 'alert' });
}
