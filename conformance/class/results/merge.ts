import { realpath } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { defineTexts, UserError } from '../../../text/messages.js';
import { ClassFolder, type Roster } from './class-folder.js';
import { copyHandedIn } from './handed-in.js';

const texts = defineTexts('grading.merge', {
  settings: {
    en: '{path} and {first} were graded with different settings or versions, so their grades cannot be put together.',
    es: '{path} y {first} se calificaron con opciones o versiones distintas, así que sus notas no se pueden juntar.',
  },
  twice: {
    en: '{path} and {first} hold different work under the name {id}.',
    es: '{path} y {first} contienen trabajos distintos con el nombre {id}.',
  },
});

/** The roster of all the shards together. */
export function jointRoster([first, ...others]: readonly [ClassFolder, ...ClassFolder[]]): Roster {
  const odd = others.find(
    ({ roster }) =>
      roster.settings !== first.roster.settings || !isDeepStrictEqual(roster.policy, first.roster.policy),
  );
  if (odd) throw new UserError(texts.settings({ path: odd.path, first: first.path }));
  const students = [first, ...others].flatMap(({ roster }) => roster.students);
  return {
    ...first.roster,
    students: [...new Map(students.map((student) => [student.id, student])).values()],
  };
}

/** Copies each submission's result to `out`, which may be one of the shards. */
export async function mergeInto(
  out: string,
  roster: Roster,
  shards: readonly ClassFolder[],
): Promise<ClassFolder> {
  const chosen = [];
  for (const { id } of roster.students) {
    const results = await Promise.all(
      shards.map(async (shard) => ({ shard, result: await shard.resultOf(id) })),
    );
    const held = results.flatMap(({ shard, result }) => (result ? [{ id, shard, result }] : []));
    const best = held.find(({ result }) => result.outcome.status === 'graded') ?? held[0];
    if (!best) continue;
    const other = held.find(
      ({ result }) => result.hasRecord && result.fingerprint !== best.result.fingerprint,
    );
    if (other) throw new UserError(texts.twice({ path: other.shard.path, first: best.shard.path, id }));
    chosen.push(best);
  }
  const merged = await ClassFolder.create(out, roster);
  for (const { id, shard, result } of chosen) {
    if ((await realpath(shard.path)) === (await realpath(out))) continue;
    const record = result.hasRecord ? await shard.recordOf(id) : undefined;
    await merged.save(id, result.fingerprint, {
      ...result,
      record,
      clientRecord: await shard.clientRecordOf(id, result),
    });
    await copyHandedIn(shard, merged, id);
  }
  return merged;
}
