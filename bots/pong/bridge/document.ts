import { type ComponentChild, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { DEFAULT_PORT } from '../../../protocol/pong/figures.js';
import { defineTexts, type Language, type Message, say } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import type { PlayerFiles } from '../files/player-files.js';
import { LEVELS, type Level } from '../levels.js';
import type { Preferences } from '../page/messages.js';
import { levelsMenu, levelsScreens, toEditor } from './levels-screens.js';
import { optionsChoice, optionsScreen } from './options-screen.js';
import { back, choice, report, row, screen, type Tell, textField } from './parts.js';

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
  next: { en: 'Next level', es: 'Siguiente nivel' },
  send: { en: 'Send my score…', es: 'Enviar mi puntuación…' },
  readdress: { en: 'Change the address', es: 'Cambiar la dirección' },
  save: { en: 'Save the game', es: 'Guardar la partida' },
  again: { en: 'Play again', es: 'Jugar otra vez' },
  keys: { en: 'Move: {left} or {right}', es: 'Mover: {left} o {right}' },
  pauseKey: { en: 'Space: pause', es: 'Espacio: pausa' },
  leaveKey: { en: 'Esc: menu', es: 'Esc: menú' },
  paused: { en: 'Paused', es: 'En pausa' },
  resume: { en: 'Go on', es: 'Seguir' },
  court: { en: 'The court', es: 'El campo' },
  warnings: { en: 'Some options were not used', es: 'Algunas opciones no se han usado' },
  sound: { en: 'Sound', es: 'Sonido' },
  lost: { en: 'This page has lost its program', es: 'Esta página ha perdido su programa' },
  lostHint: {
    en: 'If it was stopped in the terminal, start it again and open the new address that it prints.',
    es: 'Si se ha detenido en la terminal, arráncalo otra vez y abre la nueva dirección que muestre.',
  },
  full: { en: 'Too many tabs are open', es: 'Hay demasiadas pestañas abiertas' },
  fullHint: {
    en: 'Their games go on. Close one of them to play here.',
    es: 'Sus partidas siguen. Cierra una para jugar aquí.',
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
  readonly files: PlayerFiles;
  /** What the forms start with. */
  readonly level: Level;
  readonly address?: string | undefined;
}

function keyNames({ keys }: Preferences): { left: string; right: string } {
  const [left = '', right = ''] = keys.map(({ up, down }) =>
    [up, down].map((key) => ARROWS[key] ?? key.toUpperCase()).join(' '),
  );
  return { left, right };
}

function menu({ files: { options } }: Contents, tell: Tell): ComponentChild {
  const items = options.warnings.map((warning) => h('li', {}, tell(warning)));
  const matches = [
    choice({ id: 'two' }, tell(texts.two()), tell(texts.twoHint(keyNames(options.preferences)))),
    ...(['computer', 'host', 'join'] as const).map((name) =>
      choice({ 'data-screen': name }, tell(texts[name]()), tell(texts[`${name}Hint`]())),
    ),
  ];
  return screen(
    'menu',
    h('h1', {}, 'PONG'),
    h(
      'div',
      { class: 'columns' },
      h('div', {}, matches, optionsChoice(tell)),
      h('div', {}, levelsMenu(tell)),
    ),
    report('menu'),
    h(
      'div',
      { id: 'warnings', hidden: items.length === 0 },
      h('strong', {}, tell(texts.warnings())),
      h('ul', { id: 'warning-list' }, items),
    ),
  );
}

function submenus({ level: usual, address = '' }: Contents, tell: Tell): ComponentChild[] {
  const form = (name: 'host' | 'join', action: Message, ...fields: ComponentChild[]): ComponentChild => {
    const buttons = row(choice({ type: 'submit' }, tell(action)), back(tell));
    return screen(name, h('h2', {}, tell(texts[name]())), h('form', {}, ...fields, report(name), buttons));
  };
  const levels = LEVELS.map((level) =>
    choice(
      { 'data-level': level, 'data-first': level === usual ? '' : undefined },
      tell(texts.level({ level })),
      tell(texts[`level${level}`]()),
    ),
  );
  const parting = (name: 'lost' | 'full'): ComponentChild =>
    screen(
      name,
      h('h2', {}, tell(texts[name]())),
      h('p', {}, tell(texts[`${name}Hint`]())),
      choice({ 'data-reload': '' }, tell(texts.reload())),
    );
  return [
    screen('computer', h('h2', {}, tell(texts.computer())), levels, back(tell)),
    form(
      'host',
      texts.wait(),
      textField(tell(texts.port()), { id: 'port', value: DEFAULT_PORT }),
      h('label', { class: 'tick' }, h('input', { id: 'network', type: 'checkbox' }), tell(texts.network())),
    ),
    form(
      'join',
      texts.connect(),
      textField(tell(texts.address()), {
        id: 'address',
        value: address,
        placeholder: `192.0.2.7:${DEFAULT_PORT}`,
      }),
    ),
    screen(
      'notice',
      h('h2', { id: 'notice-title', role: 'status' }),
      h('div', { id: 'notice-lines' }),
      row(
        choice({ id: 'next' }, tell(texts.next())),
        choice({ id: 'again' }, tell(texts.again())),
        choice({ id: 'send', 'data-screen': 'scores' }, tell(texts.send())),
        choice({ id: 'readdress', 'data-screen': 'join' }, tell(texts.readdress())),
        toEditor('edit', tell),
      ),
      back(tell),
    ),
    parting('lost'),
    parting('full'),
  ];
}

function game({ files: { options } }: Contents, tell: Tell): ComponentChild {
  return screen(
    'game',
    h(
      'header',
      {},
      h('span', { id: 'left-name' }),
      h('output', { id: 'score' }),
      h('span', { id: 'right-name' }),
    ),
    h('div', { id: 'stage' }, h('canvas', { id: 'court', role: 'img', 'aria-label': tell(texts.court()) })),
    h(
      'div',
      { id: 'paused', hidden: true },
      h('h2', {}, tell(texts.paused())),
      choice({ id: 'resume' }, tell(texts.resume())),
      choice({ id: 'save' }, tell(texts.save())),
      report('game'),
      toEditor('stop-trying', tell),
      back(tell),
    ),
    h(
      'p',
      {},
      `${tell(texts.keys(keyNames(options.preferences)))} · `,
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
      { id: 'sound', type: 'button', role: 'switch' },
      h('i', {}),
      tell(texts.sound()),
      h('kbd', {}, 'M'),
    ),
    h('a', { href: `?lang=${language === 'en' ? 'es' : 'en'}` }, tell(texts.otherLanguage())),
  );
  const { options } = contents.files;
  const screens = [menu, submenus, game].map((part) => part(contents, tell));
  const main = h(
    'main',
    {},
    screens,
    optionsScreen(options, tell),
    levelsScreens(options.scoresAddress ?? '', tell),
  );
  return `<!doctype html>${renderToString(h('html', { lang: language }, head, h('body', {}, main, footer)))}`;
}
