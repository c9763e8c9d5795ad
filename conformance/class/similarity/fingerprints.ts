import { type Fingerprint, WinnowFilter } from '@dodona/dolos-core';
import type { Tree } from '@lezer/common';
import { treeOf } from '../source-code.js';
import type { Source } from './own-code.js';
import { type Tokens, tokensOf } from './tokens.js';

/** Each fingerprint stands for so many tokens in a row: about two lines. */
const RUN = 14;
/** One is kept of every so many runs. */
const WINDOW = 4;

export interface PrintedSource extends Source, Tokens {
  readonly tree: Tree;
  readonly prints: readonly Fingerprint[];
}

/** Each once, so that old versions and repeated code add nothing. */
export interface Prints {
  readonly own: Uint32Array;
  /** Those that only its libraries and generated files have. */
  readonly foreign: Uint32Array;
}

export async function printed(sources: readonly Source[]): Promise<PrintedSource[]> {
  const filter = new WinnowFilter(RUN, WINDOW);
  const all: PrintedSource[] = [];
  for (const source of sources) {
    const tree = await treeOf(source.text, source.language);
    const tokens = tokensOf(source.text, tree);
    all.push({ ...source, ...tokens, tree, prints: filter.fingerprints([...tokens.kinds]) });
  }
  return all;
}

export function printsOf(sources: readonly PrintedSource[]): Prints {
  const hashesOf = (isOwn: boolean): Set<number> =>
    new Set(
      sources.flatMap((source) => (source.isOwn === isOwn ? source.prints.map(({ hash }) => hash) : [])),
    );
  const own = hashesOf(true);
  return {
    own: Uint32Array.from(own),
    foreign: Uint32Array.from([...hashesOf(false)].filter((hash) => !own.has(hash))),
  };
}

/** Every run of the code that was given out: which ones are kept depends on what a student wrote around them. */
export async function givenPrintsOf(starter: readonly Source[]): Promise<Set<number>> {
  const filter = new WinnowFilter(RUN, 1);
  const prints = (await printed(starter)).flatMap(({ kinds }) => filter.fingerprints([...kinds]));
  return new Set(prints.map(({ hash }) => hash));
}
