import { Command, Help, type HelpConfiguration } from 'commander';
import { defineTexts, type Message } from '../text/messages.js';
import { tell } from './language.js';
import { langOption } from './options.js';
import { VERSION } from './version.js';

const texts = defineTexts('program', {
  description: {
    en: 'Grades servers for networked-game assignments, with evidence.',
    es: 'Califica servidores de prácticas de juegos en red, con evidencias.',
  },
  help: { en: 'show this help', es: 'muestra esta ayuda' },
  helpCommand: { en: "show a command's help", es: 'muestra la ayuda de un comando' },
  version: { en: 'show the version', es: 'muestra la versión' },
  usage: { en: 'Usage:', es: 'Uso:' },
  arguments: { en: 'Arguments:', es: 'Argumentos:' },
  options: { en: 'Options:', es: 'Opciones:' },
  globalOptions: { en: 'Options of every command:', es: 'Opciones de todos los comandos:' },
  commands: { en: 'Commands:', es: 'Comandos:' },
  optionsWord: { en: '[options]', es: '[opciones]' },
  commandWord: { en: '[command]', es: '[comando]' },
  fileWord: { en: '<file>', es: '<archivo>' },
  targetWord: { en: 'target', es: 'destino' },
  optionalTargetWord: { en: '[target]', es: '[destino]' },
  recordWord: { en: 'record', es: 'registro' },
  recordsWord: { en: '<record...>', es: '<registro...>' },
  pathsWord: { en: '[path...]', es: '[ruta...]' },
  nameWord: { en: '<name>', es: '<nombre>' },
});

const HELP_WORDS: ReadonlyMap<string, Message> = new Map([
  ['Usage:', texts.usage()],
  ['Arguments:', texts.arguments()],
  ['Options:', texts.options()],
  ['Global Options:', texts.globalOptions()],
  ['Commands:', texts.commands()],
  ['[options]', texts.optionsWord()],
  ['[command]', texts.commandWord()],
  ['<file>', texts.fileWord()],
  ['target', texts.targetWord()],
  ['[target]', texts.optionalTargetWord()],
  ['<name>', texts.nameWord()],
  ['[path...]', texts.pathsWord()],
  ['record', texts.recordWord()],
  ['<record...>', texts.recordsWord()],
]);

function translated(words: string): string {
  const message = HELP_WORDS.get(words);
  return message ? tell(message) : words;
}

function translatedTerm(term: string): string {
  return term.split(' ').map(translated).join(' ');
}

const HELP: HelpConfiguration = {
  showGlobalOptions: true,
  styleTitle: translated,
  styleUsage: translatedTerm,
  subcommandTerm: (command) => translatedTerm(new Help().subcommandTerm(command)),
  argumentTerm: (argument) => translated(argument.name()),
  optionTerm: (option) => translatedTerm(option.flags),
  // Commander would add "(default: …)" in English.
  optionDescription: (option) => option.description,
  argumentDescription: (argument) => argument.description,
};

/** Adds a command. `complete` adds what depends on the games, which the program's own help has no use for. */
export type CommandDeclaration = (program: Command) => { command: Command; complete?(): Promise<unknown> };

/** Commands made with `program.command()` inherit the translated help, and throw their usage errors. */
export function createProgram(): Command {
  return new Command('ruleta-bench')
    .description(tell(texts.description()))
    .version(VERSION, '-V, --version', tell(texts.version()))
    .helpOption('-h, --help', tell(texts.help()))
    .helpCommand('help [command]', tell(texts.helpCommand()))
    .addOption(langOption())
    .configureHelp(HELP)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
}
