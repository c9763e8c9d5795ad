// Writes the similarity files of a class. Nothing that decides a grade, or goes to a student, reads them.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { CLASS_FILES } from '../../../reports/class/model.js';
import { renderJson } from '../../../reports/json.js';
import { renderSimilarityCsv } from '../../../reports/similarity/csv.js';
import { renderSimilarityPage } from '../../../reports/similarity/list-page.js';
import { ALIKE, pageOfPair, shownPairs } from '../../../reports/similarity/model.js';
import { renderPairPage } from '../../../reports/similarity/pair-page.js';
import { defineTexts, type Language, type Message, UserError } from '../../../text/messages.js';
import { folded } from '../input/names.js';
import { type ClassFolder, readJson } from '../results/class-folder.js';
import { handedInOf } from '../results/handed-in.js';
import type { Matches } from '../results/match-rows.js';
import { compareWorks } from './pairs.js';
import { earlierIn, stampOf, starterIn, type Work, worksOf } from './works.js';

/** Raise it when the same files would give other results. */
const METHOD = 1;
const STATE_FILE = join(CLASS_FILES.pairs, 'state.json');
/** Where Moodle puts everyone who is in no team. */
const NO_TEAM = /^$|\b(?:default|defecto|defecte|predeterminado|predefinido|padrao)\b/;

const texts = defineTexts('similarity.remark', {
  alike: {
    en: '{count|# pair of submissions is|# pairs of submissions are} alike: see {page}. No grade has changed for it.',
    es: '{count|# pareja de entregas se parece|# parejas de entregas se parecen}: mira {page}. No ha cambiado ninguna nota por ello.',
  },
  common: {
    en: '{count|# submission has|# submissions have} almost no code but what most of the class has: see {page}.',
    es: '{count|# entrega apenas tiene|# entregas apenas tienen} más código que el de la mayoría de la clase: mira {page}.',
  },
  notRedone: {
    en: 'Similarity was not worked out again. {why}',
    es: 'No se ha vuelto a calcular el parecido. {why}',
  },
});

const STATE = z.object({
  stamp: z.string(),
  /** Kept, since the worksheet that tells them is often deleted. */
  teams: z.array(z.tuple([z.string(), z.string()])),
  alike: z.number(),
  common: z.number(),
});
type State = z.infer<typeof STATE>;

export interface ComparedPaths {
  readonly starter?: string | undefined;
  readonly earlier?: string | undefined;
}

interface SimilarityOptions extends ComparedPaths {
  readonly matches: Matches | undefined;
}

/** Called before the run, so that a wrong path shows at once. */
export async function checkCompared({ starter, earlier }: ComparedPaths, out: string): Promise<void> {
  if (starter !== undefined) await starterIn(starter);
  if (earlier !== undefined) (await earlierIn(earlier, out)).close();
}

function teamsIn(matches: Matches): State['teams'] {
  return [...matches].flatMap(([id, [row]]): State['teams'] =>
    row && !NO_TEAM.test(folded(row.team)) ? [[id, row.team]] : [],
  );
}

async function stampOfAll(
  folder: ClassFolder,
  works: readonly Work[],
  paths: readonly (string | undefined)[],
  rest: unknown,
): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify([METHOD, folder.roster.title, rest]));
  for (const { id, name } of works)
    hash.update(JSON.stringify([id, name, (await handedInOf(folder, id))?.digest]));
  for (const path of [...paths, ...works.map(({ record }) => record)])
    hash.update(path === undefined ? '-' : await stampOf(path, folder.path));
  return hash.digest('hex');
}

async function write(
  folder: ClassFolder,
  works: readonly Work[],
  { starter, earlier }: ComparedPaths,
  teams: State['teams'],
  language: Language,
): Promise<Pick<State, 'alike' | 'common'>> {
  const given = starter === undefined ? [] : await starterIn(starter);
  const past = earlier === undefined ? undefined : await earlierIn(earlier, folder.path);
  try {
    const similarity = await compareWorks([...works, ...(past?.works ?? [])], given, new Map(teams));
    const pages = join(folder.path, CLASS_FILES.pairs);
    for (const name of await readdir(pages).catch(() => []))
      if (/^(?:state\.json|pair-\d+\.html)$/.test(name)) await rm(join(pages, name));
    const shown = shownPairs(similarity);
    for (const [at, pair] of shown.entries())
      await folder.write(pageOfPair(at), renderPairPage(pair, await similarity.passagesOf(pair), language));
    await folder.write(CLASS_FILES.similarity, renderSimilarityCsv(similarity, language));
    await folder.write(
      CLASS_FILES.similarityPage,
      renderSimilarityPage(folder.roster.title, similarity, shown, language),
    );
    const alike =
      similarity.pairs.filter((pair) => pair.similarity >= ALIKE).length + similarity.wired.length;
    return { alike, common: similarity.mostlyCommon.length };
  } finally {
    past?.close();
  }
}

function remarksOn({ alike, common }: State): Message[] {
  const page = CLASS_FILES.similarityPage;
  return [
    ...(alike > 0 ? [texts.alike({ count: alike, page })] : []),
    ...(common > 0 ? [texts.common({ count: common, page })] : []),
  ];
}

/** Does nothing while all that it depends on is as it was. Its trouble is a remark, and never holds up the grades. */
export async function publishSimilarity(
  folder: ClassFolder,
  options: SimilarityOptions,
  language: Language,
): Promise<{ isWritten: boolean; remarks: Message[] }> {
  const isWritten = (): boolean =>
    [CLASS_FILES.similarity, CLASS_FILES.similarityPage].every((name) => existsSync(join(folder.path, name)));
  const before = await readJson(join(folder.path, STATE_FILE), STATE);
  const works = await worksOf(folder);
  const teams = options.matches ? teamsIn(options.matches) : (before?.teams ?? []);
  const stamp = await stampOfAll(
    folder,
    works,
    [options.starter, options.earlier],
    [language, teams.toSorted()],
  );
  if (before?.stamp === stamp && isWritten()) return { isWritten: true, remarks: remarksOn(before) };
  try {
    const state = { stamp, teams, ...(await write(folder, works, options, teams, language)) };
    await folder.write(STATE_FILE, renderJson(state));
    return { isWritten: true, remarks: remarksOn(state) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      isWritten: isWritten(),
      remarks: [texts.notRedone({ why: error.detail }), ...(before ? remarksOn(before) : [])],
    };
  }
}
