import { z } from 'zod';
import { complain, readSettingsFile } from '../../../settings/settings-file.js';
import { allOf, defineTexts } from '../../../text/messages.js';
import { ENCODINGS } from '../../encoding.js';
import { RECEIVE_FRAMINGS, SEND_FRAMINGS } from '../../framing.js';
import { CUES } from '../cues.js';
import type { GivenDialect } from './dialect.js';

const LARGEST_BLOCK = 65_536;
const LONGEST_TEXT = 200;

const texts = defineTexts('ruleta.dialect-file', {
  lacks: { en: 'This template needs {blank}.', es: 'A esta plantilla le falta {blank}.' },
  strange: {
    en: '{blank} cannot be used here. It takes: {blanks}.',
    es: 'Aquí no se puede usar {blank}. Admite: {blanks}.',
  },
  takesNone: {
    en: '{blank} cannot be used here: this command has no arguments.',
    es: 'Aquí no se puede usar {blank}: este comando no lleva argumentos.',
  },
  notAPattern: {
    en: 'This is not a regular expression: {reason}',
    es: 'No es una expresión regular: {reason}',
  },
  oneCharacter: {
    en: 'A hole is one character, and not a letter or a space.',
    es: 'Un hueco es un solo carácter, y no una letra ni un espacio.',
  },
  needsAccounts: {
    en: 'With no registration, list ready-made accounts under "accounts".',
    es: 'Si no hay registro, indica cuentas ya creadas en "accounts".',
  },
});

/** A command with these blanks, and perhaps the optional ones. */
export function template(needed: readonly string[], optional: readonly string[] = ['user']): z.ZodString {
  const blanks = [...needed, ...optional].map((name) => `{${name}}`);
  return z
    .string()
    .min(1)
    .max(LONGEST_TEXT)
    .superRefine((text, context) => {
      const strange = text.match(/\{\w*\}/g)?.find((blank) => !blanks.includes(blank));
      const lacking = needed.find((name) => !text.includes(`{${name}}`));
      if (strange && blanks.length === 0) complain(context, texts.takesNone({ blank: strange }));
      else if (strange) complain(context, texts.strange({ blank: strange, blanks: allOf(new Set(blanks)) }));
      else if (lacking) complain(context, texts.lacks({ blank: `{${lacking}}` }));
    });
}

const pattern = z
  .string()
  .min(1)
  .max(LONGEST_TEXT)
  .superRefine((source, context) => {
    try {
      new RegExp(source, 'iu');
    } catch (error) {
      complain(context, texts.notAPattern({ reason: error instanceof Error ? error.message : '' }));
    }
  });

/** A password of digits alone is a number to YAML. */
const word = z.union([z.string().min(1), z.number().transform(String)]);

export const DIALECT_SCHEMA = z
  .strictObject({
    framing: z
      .strictObject({
        send: z.enum(SEND_FRAMINGS),
        receive: z.enum(RECEIVE_FRAMINGS),
        blockSize: z.int().min(1).max(LARGEST_BLOCK),
      })
      .partial(),
    encoding: z.enum(ENCODINGS),
    hole: z.string().superRefine((hole, context) => {
      if (!/^[^\p{L}\s]$/u.test(hole) || hole.length > 1) complain(context, texts.oneCharacter());
    }),
    letterCase: z.enum(['lower', 'upper']),
    registerLogsIn: z.boolean(),
    commands: z
      .strictObject({
        register: template(['user', 'password']).nullable(),
        user: template(['user']).nullable(),
        password: template(['password']),
        solo: template([]).nullable(),
        group: template([], ['room', 'user']).nullable(),
        join: template([], ['room', 'user']).nullable(),
        consonant: template(['letter']),
        vowel: template(['letter']),
        solve: template(['phrase']),
        quit: template([]),
      })
      .partial(),
    patterns: z.strictObject(Object.fromEntries(CUES.map((cue) => [cue, z.array(pattern)]))).partial(),
    accounts: z.array(z.strictObject({ user: word, password: word })),
  })
  .partial()
  .superRefine(({ commands, accounts }, context) => {
    if (commands?.register === null && !accounts?.length)
      complain(context, texts.needsAccounts(), ['commands', 'register']);
  });

export function readDialectFile(path: string): Promise<GivenDialect> {
  return readSettingsFile(path, DIALECT_SCHEMA);
}
