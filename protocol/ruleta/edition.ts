// A policy's `commands` and `texts`: what they may be, and how the bench's sentences come to use them.

import { z } from 'zod';
import type { Edition } from '../../settings/policy-file.js';
import { complain } from '../../settings/settings-file.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import {
  JUNK,
  keywordOf,
  openingOf,
  SHORTEST_JUNK,
  SPELT,
  type Spelt,
  STATEMENT_COMMANDS,
  stated,
} from './client/dialect.js';
import { template } from './client/dialect-file.js';
import { type Figures, type OwnCommands, type OwnTexts, TEXT_IDS, type TextId } from './figures.js';
import { coreOf, fixedText, STATEMENT_TEXTS } from './fixed-texts.js';
import { fold } from './letters.js';
import { canBeEarned } from './model/points.js';

/** Under the lowest message limit, it leaves room for an account or a proverb. */
const LONGEST_TEMPLATE = 60;
const PREFIX_LENGTH = '-Err. '.length;
const BLANK = /\{\w*\}/g;

const texts = defineTexts('ruleta.edition', {
  unprintable: {
    en: 'It must be one line, with no control or invisible characters.',
    es: 'Debe ser una sola línea, sin caracteres de control ni invisibles.',
  },
  noName: {
    en: 'A command must open with its name, in letters, before any argument.',
    es: 'Un comando debe empezar por su nombre, en letras, antes de cualquier argumento.',
  },
  strayBrace: {
    en: 'Braces only enclose an argument, with no spaces, as in {{letter}}.',
    es: 'Las llaves solo encierran un argumento, sin espacios, como en {{letter}}.',
  },
  twice: { en: '{blank} is there twice.', es: '{blank} aparece dos veces.' },
  runTogether: {
    en: 'An argument needs a space or a mark between it and whatever is beside it.',
    es: 'Cada argumento necesita un espacio o un signo que lo separe de lo que tiene al lado.',
  },
  reserved: {
    en: 'The bench sends "{keyword}" as an unknown command. Choose another name.',
    es: 'El banco envía "{keyword}" como comando desconocido. Elige otro nombre.',
  },
  collision: {
    en: 'A server could not tell "{command}" from {other}, "{otherCommand}". Give each its own name.',
    es: 'Un servidor no podría distinguir "{command}" de {other}, "{otherCommand}". Da a cada uno su nombre.',
  },
  oneStep: {
    en: 'With "user: null" the login is one step, so "password" needs {{user}} too.',
    es: 'Con "user: null" se entra en un solo paso, así que "password" necesita también {{user}}.',
  },
  twoSteps: {
    en: 'With {{user}} here the login is one step: add "user: null".',
    es: 'Con {{user}} aquí se entra en un solo paso: añade "user: null".',
  },
  noGame: {
    en: 'To drop a game, list "solo.*" or "group.*" under "without".',
    es: 'Para quitar un juego, pon "solo.*" o "group.*" en "without".',
  },
  prefixed: {
    en: 'Write the text without its prefix: +Ok. and -Err. do not change.',
    es: 'Escribe el texto sin su prefijo: +Ok. y -Err. no cambian.',
  },
  noBlanks: {
    en: 'A fixed text is always the same, so it cannot have {blank}.',
    es: 'Un texto fijo es siempre el mismo, así que no puede llevar {blank}.',
  },
  noWords: { en: 'A text needs a letter or a digit.', es: 'Un texto necesita alguna letra o cifra.' },
  sameText: {
    en: 'It is also the text of {other}, and a client could not tell the two apart.',
    es: 'Es también el texto de {other}, y un cliente no podría distinguirlos.',
  },
  tooLong: {
    en: 'With its prefix it has {length} characters, and messageLimit is {limit}.',
    es: 'Con su prefijo tiene {length} caracteres, y messageLimit es {limit}.',
  },
});

/** Answers that mean the same to a client, and so may share a text. */
const ALIKE: readonly (readonly TextId[])[] = [
  ['known-user', 'right-password'],
  ['unknown-user', 'wrong-password'],
  ['consonant-hit', 'vowel-hit'],
  ['consonant-miss', 'vowel-miss'],
  ['invalid-letter', 'unknown-command'],
];

/** As a student would copy it from the page: plain spaces, and no invisible mark after an emoji. */
const line = z.string().transform((text) =>
  text
    .normalize('NFC')
    .replaceAll('\ufe0f', '')
    .replace(/\p{Zs}+/gu, ' ')
    .trim(),
);

function refusing(mistakeIn: (text: string) => Message | undefined) {
  return (text: string, context: z.RefinementCtx): void => {
    const mistake = plainText(text) === text ? mistakeIn(text) : texts.unprintable();
    if (mistake) complain(context, mistake);
  };
}

function mistakeInCommand(command: string): Message | undefined {
  const blanks: readonly string[] = command.match(BLANK) ?? [];
  const blank = blanks.find((each, at) => blanks.indexOf(each) !== at);
  if (/[{}]/.test(command.replace(BLANK, ''))) return texts.strayBrace();
  if (!/\p{L}/u.test(keywordOf(command))) return texts.noName();
  if (blank) return texts.twice({ blank });
  if (/[\p{L}\d}]\{|\}[\p{L}\d]/u.test(command)) return texts.runTogether();
  return [JUNK, SHORTEST_JUNK].includes(command.toUpperCase())
    ? texts.reserved({ keyword: command })
    : undefined;
}

function mistakeInText(text: string): Message | undefined {
  const blank = /\{\w+(?:\|[^{}]*)?\}/.exec(text)?.[0];
  if (/^(?:\+ ?[o0]k|[-–—] ?err(?:or)?)\b/i.test(text)) return texts.prefixed();
  if (blank) return texts.noBlanks({ blank });
  return /[\p{L}\d]/u.test(text) ? undefined : texts.noWords();
}

function command(needed: readonly string[], optional: readonly string[] = []): z.ZodType<string> {
  return line.pipe(template(needed, optional).max(LONGEST_TEMPLATE).superRefine(refusing(mistakeInCommand)));
}

/** What differs from the statement, if anything does. */
function changesTo(statement: Readonly<Record<string, string | null>>) {
  return (given: object | null | undefined): object | undefined => {
    const changes = Object.entries(given ?? {}).filter(([key, value]) => value !== statement[key]);
    return changes.length > 0 ? Object.fromEntries(changes) : undefined;
  };
}

const game = z
  .unknown()
  .superRefine((template, context) => {
    if (template === null) complain(context, texts.noGame());
  })
  .pipe(command([]));

const COMMANDS = z.strictObject({
  register: command(['user', 'password']),
  user: command(['user']).nullable(),
  password: command(['password'], ['user']),
  solo: game,
  group: game,
  consonant: command(['letter']),
  vowel: command(['letter']),
  solve: command(['phrase']),
  quit: command([]),
} satisfies Record<Spelt, unknown>);

const TEXTS = z.strictObject(
  Object.fromEntries(TEXT_IDS.map((id) => [id, line.superRefine(refusing(mistakeInText))])),
);

/** It has the other's name, or a name that the other would take for itself and an argument. */
function isTakenFor(command: string, other: string): boolean {
  const [own, others] = [fold(keywordOf(command)), fold(keywordOf(other))];
  return own === others || (other.includes('{') && fold(command).startsWith(fold(openingOf(other))));
}

function checkCommands(commands: OwnCommands, context: z.RefinementCtx): void {
  const spelling = (name: Spelt): string => stated({ commands }, name);
  const isOneStep = commands.user === null;
  if (isOneStep && !spelling('password').includes('{user}'))
    complain(context, texts.oneStep(), ['commands', 'user']);
  if (!isOneStep && spelling('password').includes('{user}'))
    complain(context, texts.twoSteps(), ['commands', 'password']);

  const names = SPELT.filter((name) => commands[name] !== null);
  for (const [at, first] of names.entries()) {
    for (const second of names.slice(at + 1)) {
      const [name, other] = commands[second] ? [second, first] : [first, second];
      const [command, otherCommand] = [spelling(name), spelling(other)];
      if (isTakenFor(command, otherCommand) || isTakenFor(otherCommand, command))
        complain(context, texts.collision({ command, other, otherCommand }), ['commands', name]);
    }
  }
}

function checkTexts(own: OwnTexts, limit: number, context: z.RefinementCtx): void {
  const gist = (id: TextId): string => fold(coreOf(fixedText({ texts: own }, id)));
  for (const [at, id] of TEXT_IDS.entries()) {
    const text = own[id];
    if (text === undefined) continue;
    const length = [...text].length + PREFIX_LENGTH;
    if (length > limit) complain(context, texts.tooLong({ length, limit }), ['texts', id]);
    const alike = ALIKE.find((ids) => ids.includes(id)) ?? [id];
    const other = TEXT_IDS.find(
      (each, place) => (place < at || !own[each]) && !alike.includes(each) && gist(each) === gist(id),
    );
    if (other) complain(context, texts.sameText({ other }), ['texts', id]);
  }
}

const NAMES = new Map(SPELT.map((name) => [keywordOf(STATEMENT_COMMANDS[name]), name]));
const NAME_OR_QUOTE = new RegExp(
  `(?<![\\w-])(?:${[...NAMES.keys()].join('|')})(?![\\w-])|(?<=[“«])[^”»{]+(?=[”»])`,
  'g',
);

/** The keys of a policy that may change these commands and these texts. */
export function editionKeys(commands: readonly Spelt[], ids: readonly TextId[]): Edition<Figures>['keys'] {
  const only = ({ shape }: z.ZodObject, keys: readonly string[]) =>
    z
      .strictObject(Object.fromEntries(keys.map((key) => [key, shape[key]])))
      .partial()
      .nullish();
  return {
    commands: only(COMMANDS, commands).transform(changesTo(STATEMENT_COMMANDS)),
    texts: only(TEXTS, ids).transform(changesTo(STATEMENT_TEXTS)),
  };
}

export const EDITION: Edition<Figures> = {
  keys: editionKeys(SPELT, TEXT_IDS),

  check({ commands = {}, texts: own = {}, messageLimit }, context) {
    checkCommands(commands, context);
    checkTexts(own, messageLimit, context);
  },

  lacks: (figures) => [
    ...(figures.commands?.user === null ? ['login.order'] : []),
    ...(figures.vowelCost === 0 ? ['group.vowel-funds'] : []),
    ...(figures.vowelCost === 0 || !canBeEarned(1, figures) ? ['group.vowel-cost'] : []),
    // Its cases need a full table besides the player who leaves.
    ...(figures.ceiling === figures.tableSize ? ['group.leave-queue'] : []),
  ],

  reword(figures, sentence) {
    if (!figures.commands && !figures.texts) return sentence;
    return sentence.replace(NAME_OR_QUOTE, (words) => {
      const name = NAMES.get(words);
      if (name) return keywordOf(stated(figures, name));
      const id = TEXT_IDS.findLast((each) => STATEMENT_TEXTS[each] === words);
      return id ? fixedText(figures, id) : words;
    });
  },
};
