import { type ComponentChild, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { DEFAULT_PORT } from '../../../protocol/pong/figures.js';
import { defineTexts, type Language, type Message, say } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import { LEVELS, type Level } from '../levels.js';
import type { Preferences } from '../page/messages.js';

export const LONGEST_FIELD = 300;

const texts = defineTexts('pong.page', {
  two: { en: 'Two players', es: 'Dos jugadores' },
  twoHint: { en: 'On one keyboard: {left} against {right}', es: 'En un teclado: {left} contra {right}' },
  computer: { en: 'Against the computer', es: 'Contra el ordenador' },
  computerHint: { en: 'Five levels', es: 'Cinco niveles' },
  host: { en: 'Host a game', es: 'Crear una partida' },
  hostHint: { en: 'Wait for someone to join you', es: 'Espera a que alguien se una' },
  join: { en: 'Join a game', es: 'Unirse a una partida' },
  joinHint: { en: 'Connect to someone who is hosting', es: 'Conéctate con quien la ha creado' },
  level: { en: 'Level {level}', es: 'Nivel {level}' },
  level1: { en: 'Reacts at the last moment', es: 'Reacciona en el último momento' },
  level2: { en: 'Reacts late', es: 'Reacciona tarde' },
  level3: { en: 'Can be beaten in the corners', es: 'Se le gana por las esquinas' },
  level4: { en: 'Seldom misses', es: 'Casi nunca falla' },
  level5: { en: 'Reacts at once, and adds spin', es: 'Reacciona al instante y le da efecto' },
  port: { en: 'Port', es: 'Puerto' },
  network: {
    en: 'Let other machines on the network join',
    es: 'Permitir que se unan otras máquinas de la red',
  },
  wait: { en: 'Wait for a guest', es: 'Esperar a un invitado' },
  address: { en: 'Address: HOST or HOST:PORT', es: 'Dirección: HOST o HOST:PUERTO' },
  connect: { en: 'Connect', es: 'Conectar' },
  back: { en: 'Back to the menu', es: 'Volver al menú' },
  again: { en: 'Play again', es: 'Jugar otra vez' },
  keys: { en: 'Move: {left} or {right}', es: 'Mover: {left} o {right}' },
  pauseKey: { en: 'Space: pause', es: 'Espacio: pausa' },
  leaveKey: { en: 'Esc: menu', es: 'Esc: menú' },
  paused: { en: 'Paused', es: 'En pausa' },
  resume: { en: 'Press Space to go on', es: 'Pulsa Espacio para seguir' },
  court: { en: 'The court', es: 'El campo' },
  warnings: { en: 'Some options were not used', es: 'Algunas opciones no se han usado' },
  soundOn: { en: 'Sound: on', es: 'Sonido: sí' },
  soundOff: { en: 'Sound: off', es: 'Sonido: no' },
  lost: { en: 'This page has lost its program', es: 'Esta página ha perdido su programa' },
  lostHint: {
    en: 'It was stopped in the terminal, or too many tabs are open.',
    es: 'Se ha detenido en la terminal, o hay demasiadas pestañas abiertas.',
  },
  reload: { en: 'Try again', es: 'Reintentar' },
  otherLanguage: { en: 'Español', es: 'English' },
});

const ARROWS: Readonly<Record<string, string>> = {
  arrowup: '↑',
  arrowdown: '↓',
  arrowleft: '←',
  arrowright: '→',
};

export interface Contents {
  readonly preferences: Preferences;
  readonly warnings: readonly Message[];
  /** What the forms start with. */
  readonly level: Level;
  readonly address?: string | undefined;
}

type Tell = (message: Message) => string;

function keyNames({ keys }: Preferences): { left: string; right: string } {
  const [left = '', right = ''] = keys.map(({ up, down }) =>
    [up, down].map((key) => ARROWS[key] ?? key.toUpperCase()).join(' '),
  );
  return { left, right };
}

function screen(id: string, ...children: ComponentChild[]): ComponentChild {
  return h('section', { id, hidden: true, tabindex: -1 }, ...children);
}

function choice(attributes: object, label: string, hint?: string): ComponentChild {
  return h('button', { class: 'choice', type: 'button', ...attributes }, label, hint && h('small', {}, hint));
}

function textField(id: string, label: string, value: string): ComponentChild {
  const input = { id, type: 'text', value, maxlength: LONGEST_FIELD, autocomplete: 'off', spellcheck: false };
  return h('label', {}, label, h('input' as string, input));
}

function menu({ preferences, warnings }: Contents, tell: Tell): ComponentChild {
  const items = warnings.map((warning) => h('li', {}, tell(warning)));
  return screen(
    'menu',
    h('h1', {}, 'PONG'),
    choice({ id: 'two' }, tell(texts.two()), tell(texts.twoHint(keyNames(preferences)))),
    ...(['computer', 'host', 'join'] as const).map((name) =>
      choice({ 'data-screen': name }, tell(texts[name]()), tell(texts[`${name}Hint`]())),
    ),
    items.length > 0 &&
      h('div', { id: 'warnings' }, h('strong', {}, tell(texts.warnings())), h('ul', {}, items)),
  );
}

function submenus({ level: usual, address = '' }: Contents, tell: Tell): ComponentChild[] {
  const back = choice({ class: 'choice back', 'data-screen': 'menu' }, tell(texts.back()));
  const form = (name: 'host' | 'join', action: Message, ...fields: ComponentChild[]): ComponentChild => {
    const problem = h('p', { id: `${name}-problem`, class: 'problem', role: 'alert' });
    const body = h('form', {}, ...fields, problem, choice({ type: 'submit' }, tell(action)));
    return screen(name, h('h2', {}, tell(texts[name]())), body, back);
  };
  const levels = LEVELS.map((level) =>
    choice(
      { 'data-level': level, 'data-first': level === usual ? '' : undefined },
      tell(texts.level({ level })),
      tell(texts[`level${level}`]()),
    ),
  );
  return [
    screen('computer', h('h2', {}, tell(texts.computer())), levels, back),
    form(
      'host',
      texts.wait(),
      textField('port', tell(texts.port()), String(DEFAULT_PORT)),
      h('label', { class: 'tick' }, h('input', { id: 'network', type: 'checkbox' }), tell(texts.network())),
    ),
    form('join', texts.connect(), textField('address', tell(texts.address()), address)),
    screen(
      'notice',
      h('h2', { id: 'notice-title', role: 'status' }),
      h('div', { id: 'notice-lines' }),
      choice({ id: 'again' }, tell(texts.again())),
      back,
    ),
    screen(
      'lost',
      h('h2', {}, tell(texts.lost())),
      h('p', {}, tell(texts.lostHint())),
      h('a', { href: '' }, tell(texts.reload())),
    ),
  ];
}

function game({ preferences }: Contents, tell: Tell): ComponentChild {
  return screen(
    'game',
    h(
      'div',
      {},
      h('span', { id: 'left-name' }),
      h('output', { id: 'score' }),
      h('span', { id: 'right-name' }),
    ),
    h('canvas', { id: 'court', role: 'img', 'aria-label': tell(texts.court()) }),
    choice({ id: 'paused', hidden: true }, tell(texts.paused()), tell(texts.resume())),
    h(
      'p',
      {},
      `${tell(texts.keys(keyNames(preferences)))} · `,
      h('span', { class: 'local' }, `${tell(texts.pauseKey())} · `),
      tell(texts.leaveKey()),
    ),
  );
}

/** Every screen, hidden. The page's script shows one at a time. */
export function renderDocument(contents: Contents, language: Language): string {
  const tell: Tell = (message) => plainText(say(message, language));
  const head = h(
    'head',
    {},
    h('meta', { charset: 'utf-8' }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', {}, 'Pong'),
    h('link', { rel: 'icon', href: 'data:,' }),
    h('link', { rel: 'stylesheet', href: 'styles.css' }),
    h('script', { type: 'module', src: 'main.js' }),
  );
  const footer = h(
    'footer',
    {},
    h(
      'button',
      { id: 'sound', type: 'button' },
      h('span', { id: 'sound-on' }, tell(texts.soundOn())),
      h('span', { id: 'sound-off', hidden: true }, tell(texts.soundOff())),
    ),
    h('a', { href: `?lang=${language === 'en' ? 'es' : 'en'}` }, tell(texts.otherLanguage())),
  );
  const main = h('main', {}, menu(contents, tell), submenus(contents, tell), game(contents, tell));
  return `<!doctype html>${renderToString(h('html', { lang: language }, head, h('body', {}, main, footer)))}`;
}
