// `--game`: the flags that each game adds to a command, and the suite that the command then works from.

import type { Command, Option } from 'commander';
import { type PortFigure, policyFor, type Suite } from '../conformance/engine/suite.js';
import type { ServerSetup } from '../protocol/reference-server.js';
import { shellWord } from '../reports/rerun.js';
import type { CommandName, OwnFlag } from '../settings/flags.js';
import type { Policy } from '../settings/policy.js';
import { defineTexts, UserError } from '../text/messages.js';
import { ARBITER, FAMILIES, type Family, familyOf, gameFlags, gameNames } from './games.js';
import { tell, warn } from './language.js';
import { casesOption, gameOption, option } from './options.js';

const texts = defineTexts('gameOption', {
  otherGame: {
    en: '{flag} is not an option of {game}. See --help.',
    es: '{flag} no es una opción de {game}. Consulta --help.',
  },
  lacks: {
    en: '{game} has nothing for the command {command} to work with.',
    es: '{game} no tiene nada con lo que pueda trabajar el comando {command}.',
  },
});

export interface GameFlags {
  readonly game: string;
  readonly cases?: string | undefined;
  readonly policy?: string;
  readonly timeout?: number;
}

/** The game of one command, with all that its flags name read and checked. */
export interface Game<Flags = object> {
  readonly command: CommandName;
  /** As `--game` names it. */
  readonly game: string;
  readonly address: string | undefined;
  readonly flags: Flags;
  readonly suite: Suite;
  readonly policy: Policy<PortFigure>;
  readonly policyFile: string | undefined;
  readonly files: object;
  /** The paths that `--cases` and the game's own flags name, by flag. */
  readonly ownFiles: Readonly<Record<string, string>>;
  /** Every file that it may have read, which no report may replace. */
  readonly inputs: readonly (string | undefined)[];
}

interface OwnOption {
  readonly family: Family;
  readonly flag: OwnFlag;
  readonly option: Option;
}

export async function addOwnOptions(command: Command, name: CommandName): Promise<OwnOption[]> {
  const lists = await Promise.all(
    FAMILIES.flatMap((family) => family.flags?.().then(({ OWN_FLAGS }) => ({ family, ...OWN_FLAGS })) ?? []),
  );
  return lists.flatMap(({ family, heading, flags }) =>
    flags
      .filter(({ commands }) => commands.includes(name))
      .map((flag) => {
        const own = option(flag.usage, flag.help).helpGroup(tell(heading)).default(flag.default);
        command.addOption(flag.parse ? own.argParser(flag.parse) : own);
        return { family, flag, option: own };
      }),
  );
}

/** The files that a command was told to read, as far as its flags alone say. */
function filesNamed(command: Command, own: readonly OwnOption[]): Record<string, string> {
  const given = own
    .filter(({ flag }) => flag.isInput)
    .map(({ option }) => [option.name(), command.getOptionValue(option.attributeName())]);
  return Object.fromEntries(given.filter(([, path]) => path !== undefined));
}

/** What `--game` and `--cases` name together. A module of `--game` that is no suite has a `family`: the arbiter. */
export async function resolveGame(
  { game, cases, timeout }: GameFlags,
  command: CommandName,
): Promise<{ suite: Suite; family: Family | undefined }> {
  const modules = () => import('./game-module.js');
  const builtIn = familyOf(game);
  const ownSuite = builtIn ? undefined : await (await modules()).suiteIn(game, command, timeout);
  const family = builtIn ?? ARBITER;
  const suite = ownSuite ?? (await family.suite(game, command));
  return {
    suite: cases === undefined ? suite : await (await modules()).withCasesIn(suite, cases, timeout),
    family: ownSuite ? familyOf(ownSuite.extends ?? '') : family,
  };
}

/** Adds `--game`, `--cases` and each game's own options. `before` comes first, since a bad file stops the command. */
export async function addGameAction<Flags extends object>(
  command: Command,
  name: CommandName,
  action: (game: Game<Flags & GameFlags>) => Promise<void>,
  before?: (flags: Flags, inputs: Game['inputs']) => Promise<void>,
): Promise<void> {
  command.addOption(gameOption(gameNames(name), true)).addOption(casesOption());
  const all = await addOwnOptions(command, name);

  command.action(async () => {
    const flags = command.opts<Flags & GameFlags>();
    const { game } = flags;
    const builtIn = familyOf(game);
    const ownFiles = {
      ...(flags.cases !== undefined && { cases: flags.cases }),
      ...filesNamed(command, all),
    };
    const usualFiles = all.flatMap(({ family, flag }) => (family === builtIn && flag.usualFiles) || []);
    const inputs = [flags.policy, ...Object.values(ownFiles), ...usualFiles, builtIn ? undefined : game];
    await before?.(flags, inputs);

    const { suite, family } = await resolveGame(flags, name);
    const foreign = all.find(
      (own) =>
        own.family !== family &&
        !family?.games.some((each) => own.flag.alsoFor?.includes(each)) &&
        command.getOptionValueSource(own.option.attributeName()) === 'cli',
    );
    if (foreign) throw notAnOptionOf(game, foreign.option.long ?? '');

    const policy = await policyFor(suite, flags.policy);
    const files = (await suite.readFiles?.(flags, policy.figures)) ?? {};
    await action({
      command: name,
      game,
      address: command.args[0],
      flags,
      suite,
      policy,
      policyFile: flags.policy,
      files,
      ownFiles,
      inputs,
    });
  });
}

export function notAnOptionOf(game: string, flag: string): UserError {
  return new UserError(texts.otherGame({ flag, game }));
}

/** The part of its suite that a command cannot do without. */
export function needed<Part>(
  { game, command }: Pick<Game, 'game' | 'command'>,
  part: Part | undefined,
): Part {
  if (part === undefined) throw new UserError(texts.lacks({ game, command }));
  return part;
}

export function serverSetup(
  { game, policy, flags, files }: Game,
  seed: number | undefined,
): ServerSetup<PortFigure> {
  return { game, figures: policy.figures, flags, files, seed, warn };
}

/** What a client needs to speak this edition of the game. */
export function editionFlags({ policyFile, policy }: Game): string[] {
  return policyFile && 'commands' in policy.figures ? ['--policy', policyFile] : [];
}

/** What ends a command line to choose this game. */
export function typedGameFlags(game: Game): string {
  return [...gameFlags(game.game), ...editionFlags(game)].map((word) => ` ${shellWord(word)}`).join('');
}
