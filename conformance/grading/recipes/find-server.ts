import { jarPrograms, javaPrograms } from './java.js';
import { nativePrograms } from './native.js';
import { type Kitchen, nameScore, type Program } from './recipe.js';
import { scriptPrograms } from './scripts.js';
import { isUnder } from './sources.js';

const MOST_TRIED = 3;
const MOST_JARS = 2;

/**
 * The programs under `folder` that may be the server, likeliest first. `words` are those of the game:
 * they keep an earlier exercise from being graded in place of a server that does not build.
 */
export function findServers(kitchen: Kitchen, folder: string, words: readonly string[]): Program[] {
  const isInside = ({ entry }: Program): boolean => isUnder(folder, entry);
  const listening = [javaPrograms, nativePrograms, scriptPrograms]
    .flatMap((programsIn) => programsIn(kitchen))
    .filter((program) => isInside(program) && program.listens)
    .map((program) => {
      const code = program.sources.map((source) => source.code.toLowerCase()).join('\n');
      return {
        program,
        known: words.filter((word) => code.includes(word)).length,
        named: nameScore(program.entry),
      };
    });
  // A client reaches the server's code when it borrows a constant from it.
  const servers = listening.some(({ named }) => named > -2)
    ? listening.filter(({ named }) => named > -2)
    : listening;
  const mostKnown = Math.max(...servers.map(({ known }) => known));
  const ranked = servers
    .filter(({ known }) => 2 * known >= mostKnown)
    .sort((a, b) => b.known - a.known || b.named - a.named)
    .map(({ program }) => program);
  return [...ranked.slice(0, MOST_TRIED), ...jarPrograms(kitchen).filter(isInside).slice(0, MOST_JARS)];
}
