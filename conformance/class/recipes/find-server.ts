import { jarPrograms } from './jars.js';
import { javaPrograms } from './java.js';
import { nativePrograms } from './native.js';
import { type BuildContext, isAside, nameScore, type Program } from './recipe.js';
import { scriptPrograms } from './scripts.js';
import type { Source } from './sources.js';

const MOST_TRIED = 3;
const MOST_JARS = 2;

interface Candidate {
  readonly program: Program;
  /** How many of the game's words it has. */
  readonly known: number;
  readonly named: number;
  /** The sources that make it this server and no other: those that listen or know the game. All, if it has no words. */
  readonly substance: readonly Source[];
}

export interface Servers {
  /** To try in order. */
  readonly programs: readonly Program[];
  /** Entries of different servers, when nothing shows which is the one to grade. */
  readonly rivals: readonly string[];
  readonly passedOver: readonly string[];
}

function candidateOf(program: Program, words: readonly string[]): Candidate {
  const wordsIn = ({ code }: Source): string[] => {
    const lower = code.toLowerCase();
    return words.filter((word) => lower.includes(word));
  };
  const { sources, listeners, entry } = program;
  return {
    program,
    known: new Set(sources.flatMap(wordsIn)).size,
    named: nameScore(entry),
    substance: sources.filter(
      (source) => words.length === 0 || listeners.includes(source) || wordsIn(source).length > 0,
    ),
  };
}

function isAmong(some: readonly Source[], all: readonly Source[]): boolean {
  const bare = ({ code }: Source): string => code.replace(/\s+/g, '');
  const codes = new Set(all.map(bare));
  return some.every((source) => codes.has(bare(source)));
}

/** An exact copy, or another way into the same code. */
function isSameServer(a: Candidate, b: Candidate): boolean {
  const [ours, theirs] = [a.program.listeners, b.program.listeners];
  const listenAlike = isAmong(ours, theirs) && isAmong(theirs, ours);
  return listenAlike && (isAmong(a.substance, b.substance) || isAmong(b.substance, a.substance));
}

/** Leaves out clients, earlier exercises and what is named as old. Likeliest first. */
function contenders(all: readonly Candidate[]): Candidate[] {
  // A client reaches the server's code when it borrows a constant from it.
  const servers = all.some(({ named }) => named > -2) ? all.filter(({ named }) => named > -2) : all;
  const mostOf = (some: readonly Candidate[]): number => Math.max(...some.map(({ known }) => known));
  const ofThisGame = (some: readonly Candidate[]): Candidate[] =>
    some
      .filter(({ known }) => 2 * known >= mostOf(some))
      .sort((a, b) => b.known - a.known || b.named - a.named);
  const knowing = servers.filter(({ known }) => known > 0 || mostOf(servers) === 0);
  const current = knowing.filter(({ program }) => !isAside(program.entry));
  // A name may mislead: "copy" is often the later work. One that knows more of the game stays in.
  return [...ofThisGame(current), ...ofThisGame(knowing.filter(({ known }) => known > mostOf(current)))];
}

/**
 * The server among the programs whose entry `isWanted`. `words` are those of the game: they keep an
 * earlier exercise from being graded in place of a server that does not build.
 */
export async function findServers(
  context: BuildContext,
  isWanted: (entry: string) => boolean,
  words: readonly string[],
): Promise<Servers> {
  const all = [javaPrograms, nativePrograms, scriptPrograms]
    .flatMap((programsIn) => programsIn(context))
    .filter(({ entry, listeners }) => isWanted(entry) && listeners.length > 0)
    .map((program) => candidateOf(program, words));
  const ranked = contenders(all);
  const distinct = ranked.filter(
    (each, at) => !ranked.slice(0, at).some((other) => isSameServer(other, each)),
  );
  const jars = await jarPrograms(context, isWanted);
  const entries = (some: readonly Candidate[]): string[] => some.map(({ program }) => program.entry);
  const versions = distinct.length > 0 ? entries(distinct) : jars.versions;
  const isInUse = ({ program }: Candidate): boolean =>
    ranked[0]?.program.sources.some(({ path }) => path === program.entry) ?? false;
  return {
    programs: [
      ...ranked.slice(0, MOST_TRIED).map(({ program }) => program),
      ...(jars.versions.length > 1 ? [] : jars.programs.slice(0, MOST_JARS)),
    ],
    rivals: versions.length > 1 ? versions : [],
    passedOver: entries(all.filter((each) => !ranked.includes(each) && each.named > -2 && !isInUse(each))),
  };
}
