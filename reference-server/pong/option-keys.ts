// The keys of the options file: what each takes, and what they must leave true together.
import {
  LEAST_HEIGHT,
  LEAST_WIDTH,
  LONGEST_SIDE,
  SIDE_MARGIN,
  WALL_MARGIN,
} from '../../protocol/pong/figures.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { DEFAULT_RULES } from './engine.js';

const texts = defineTexts('pong.keys', {
  whole: { en: 'a whole number from {least} to {most}', es: 'un número entero de {least} a {most}' },
  number: { en: 'a number from {least} to {most}', es: 'un número de {least} a {most}' },
  colour: { en: 'six hexadecimal digits, such as fa0ba6', es: 'seis cifras hexadecimales, como fa0ba6' },
  key: {
    en: 'a letter, a digit, or an arrow (up, down, left, right)',
    es: 'una letra, una cifra o una flecha (arriba, abajo, izquierda, derecha)',
  },
  image: { en: 'the path of an image, or no', es: 'la ruta de una imagen, o no' },
  address: { en: 'HOST or HOST:PORT, or no', es: 'HOST o HOST:PUERTO, o no' },
  yesOrNo: { en: 'yes or no', es: 'sí o no' },
  tooLow: {
    en: 'the ball would have no room to pass a paddle',
    es: 'la pelota no tendría sitio para pasar junto a un pad',
  },
  tooNarrow: {
    en: 'the ball would have no room between the paddles',
    es: 'la pelota no tendría sitio entre los pads',
  },
  ballTooFast: {
    en: 'the ball would cross the field in under 4 ticks',
    es: 'la pelota cruzaría el campo en menos de 4 fotogramas',
  },
  paddleTooFast: {
    en: 'a paddle would move more than half its height in a tick',
    es: 'un pad se movería más de la mitad de su alto en un fotograma',
  },
  sameKey: { en: 'one key would have two jobs', es: 'una misma tecla serviría para dos cosas' },
});

interface Option<Value> {
  readonly usual: Value;
  readonly takes: Message;
  /** Is given the value in lower case, and as it was written. */
  read(text: string, written: string): Value | undefined;
}

function numberIn(
  least: number,
  most: number,
  usual: number,
  kind: 'whole' | 'number' = 'whole',
): Option<number> {
  const shape = kind === 'whole' ? /^\+?\d+(?:[.,]00?)?$/ : /^\+?\d*[.,]?\d+$/;
  return {
    usual,
    takes: texts[kind]({ least, most }),
    read(text) {
      const number = shape.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
      return number >= least && number <= most ? number : undefined;
    },
  };
}

function colour(usual: string): Option<string> {
  return { usual, takes: texts.colour(), read: (text) => /^(?:#|0x)?([\da-f]{6})$/.exec(text)?.[1] };
}

const ARROWS = [
  ['↑', 'up', 'arriba'],
  ['↓', 'down', 'abajo'],
  ['←', 'left', 'izquierda'],
  ['→', 'right', 'derecha'],
];

function key(usual: string): Option<string> {
  const read = (text: string): string | undefined =>
    /^[\p{L}\d]$/u.test(text) ? text : ARROWS.find((names) => names.includes(text))?.[0];
  return { usual, takes: texts.key(), read };
}

/** A value as it is written in the file, where an arrow goes by its name. */
export function inWords(value: string | number): string {
  return ARROWS.find(([symbol]) => symbol === value)?.[1] ?? String(value);
}

/** As a browser names the key, in lower case. */
export function browserName(key: string): string {
  return inWords(key) === key ? key : `arrow${inWords(key)}`;
}

const YES_OR_NO: Option<string> = {
  usual: 'on',
  takes: texts.yesOrNo(),
  read(text) {
    if (/^(?:s[ií]|yes|on|true|1)$/.test(text)) return 'on';
    return /^(?:no|off|false|0)$/.test(text) ? 'off' : undefined;
  },
};

export const NONE = 'no';

function textOrNone(takes: Message, shape: RegExp): Option<string> {
  const read: Option<string>['read'] = (text, written) =>
    /^(?:no|none|)$/.test(text) ? NONE : shape.exec(written)?.[0];
  return { usual: NONE, takes, read };
}

const IMAGE = textOrNone(texts.image(), /^[^\p{Cc}#]+$/u);

export const OPTIONS = {
  pantalla_ancho: numberIn(LEAST_WIDTH, LONGEST_SIDE, DEFAULT_RULES.width),
  pantalla_alto: numberIn(LEAST_HEIGHT, LONGEST_SIDE, DEFAULT_RULES.height),
  pad_alto: numberIn(4, 4000, DEFAULT_RULES.paddleHeight),
  pad_ancho: numberIn(1, 1000, DEFAULT_RULES.paddleWidth),
  pad_vel: numberIn(0.5, 50, DEFAULT_RULES.paddleSpeed, 'number'),
  pad_color: colour('ffffff'),
  pelota_alto: numberIn(1, 1000, DEFAULT_RULES.ballSize),
  pelota_vel: numberIn(1, 50, DEFAULT_RULES.ballSpeed, 'number'),
  pelota_color: colour('ffffff'),
  tecla_j1_arriba: key('w'),
  tecla_j1_abajo: key('s'),
  tecla_j2_arriba: key('↑'),
  tecla_j2_abajo: key('↓'),
  sonido: YES_OR_NO,
  volumen: numberIn(0, 100, 50),
  pelota_imagen: IMAGE,
  pad_imagen: IMAGE,
  campo_imagen: IMAGE,
  puntuaciones: textOrNone(texts.address(), /^[\p{L}\d.:_[\]-]+$/u),
};

export type Key = keyof typeof OPTIONS;
export type Values = { readonly [Name in Key]: (typeof OPTIONS)[Name]['usual'] };

/** The original program's files have them. */
export const WINDOW_KEYS = ['pantalla_bpp', 'pantalla_completa'];

interface Constraint {
  readonly keys: readonly Key[];
  readonly otherwise: Message;
  holds(values: Values): boolean;
}

function fieldWidth(values: Values): number {
  return values.pantalla_ancho - 2 * (SIDE_MARGIN + values.pad_ancho);
}

const MOVES = ['tecla_j1_arriba', 'tecla_j1_abajo', 'tecla_j2_arriba', 'tecla_j2_abajo'] as const;

/** The defaults meet them all. */
export const CONSTRAINTS: readonly Constraint[] = [
  {
    keys: ['pantalla_alto', 'pad_alto', 'pelota_alto'],
    otherwise: texts.tooLow(),
    holds: (values) => values.pad_alto + 2 * values.pelota_alto < values.pantalla_alto - 2 * WALL_MARGIN,
  },
  {
    keys: ['pantalla_ancho', 'pad_ancho', 'pelota_alto'],
    otherwise: texts.tooNarrow(),
    holds: (values) => fieldWidth(values) > 2 * values.pelota_alto,
  },
  {
    keys: ['pantalla_ancho', 'pad_ancho', 'pelota_alto', 'pelota_vel'],
    otherwise: texts.ballTooFast(),
    holds: (values) => fieldWidth(values) - values.pelota_alto >= 4 * values.pelota_vel,
  },
  {
    keys: ['pad_alto', 'pad_vel'],
    otherwise: texts.paddleTooFast(),
    holds: (values) => 2 * values.pad_vel <= values.pad_alto,
  },
  ...MOVES.flatMap((one, at) =>
    MOVES.slice(at + 1).map((other) => ({
      keys: [one, other],
      otherwise: texts.sameKey(),
      holds: (values: Values) => values[one] !== values[other],
    })),
  ),
];
