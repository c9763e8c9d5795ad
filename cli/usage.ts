import type { CommanderError } from 'commander';
import { anyOf, defineTexts, type Message } from '../text/messages.js';

const texts = defineTexts('usage', {
  unknownOption: { en: 'There is no option {name}.', es: 'No existe la opción {name}.' },
  unknownCommand: { en: 'There is no command "{name}".', es: 'No existe el comando "{name}".' },
  optionMissingArgument: {
    en: 'The option {name} needs a value.',
    es: 'La opción {name} necesita un valor.',
  },
  missingArgument: { en: 'The argument {name} is missing.', es: 'Falta el argumento {name}.' },
  excessArguments: {
    en: 'Too many arguments. Put a value with spaces in quotes; with npm run, put -- before the options.',
    es: 'Sobran argumentos. Pon entre comillas los valores con espacios; con npm run, pon -- antes de las opciones.',
  },
  conflictingOption: {
    en: '{name} cannot be used with {other}.',
    es: '{name} no se puede usar junto con {other}.',
  },
  other: { en: 'Wrong usage: {reason}', es: 'Uso incorrecto: {reason}' },
  suggestion: { en: '{mistake} Did you mean {names}?', es: '{mistake} ¿Querías decir {names}?' },
  seeHelp: { en: '{mistake} See --help.', es: '{mistake} Consulta --help.' },
});

const BY_CODE: Readonly<Record<string, typeof texts.conflictingOption>> = {
  'commander.unknownOption': texts.unknownOption,
  'commander.unknownCommand': texts.unknownCommand,
  'commander.optionMissingArgument': texts.optionMissingArgument,
  'commander.missingArgument': texts.missingArgument,
  'commander.excessArguments': texts.excessArguments,
  'commander.conflictingOption': texts.conflictingOption,
};

/** Commander speaks English only, and gives the names at fault nowhere but in its sentence. */
export function usageMessage({ code, message }: CommanderError): Message {
  const [name = '', other = ''] = [...message.matchAll(/'([^']*)'/g)].map((match) => match[1]);
  const mistake =
    BY_CODE[code]?.({ name, other }) ?? texts.other({ reason: message.replace(/^error: /, '') });
  const names = /\n\(Did you mean (?:one of )?(.*)\?\)$/.exec(message)?.[1];
  return names ? texts.suggestion({ mistake, names: anyOf(names.split(', ')) }) : texts.seeHelp({ mistake });
}
