import { clientJars } from './jars.js';
import { javaPrograms } from './java.js';
import { nativePrograms } from './native.js';
import { type BuildContext, isAside, nameScore, type Program } from './recipe.js';
import { scriptPrograms } from './scripts.js';
import { isUnder } from './sources.js';

const CONNECTS =
  /new\s+(?:java\.net\.)?Socket\s*\(|\bSocketChannel\.open|\bconnect\s*\(|(?:create|open)_?[cC]onnection\s*\(/;

/** The likeliest client within `folder`. Among versions, it is the one that lies with the server, in `serverFolder`. */
export function findClient(context: BuildContext, folder: string, serverFolder = '.'): Program | undefined {
  const isNamed = ({ entry }: Program): boolean => nameScore(entry) <= -2;
  const doubtOf = (program: Program): number =>
    4 * Number(isAside(program.entry)) +
    2 * Number(!isNamed(program)) +
    Number(!isUnder(serverFolder, program.entry));
  const fromSources = [javaPrograms, nativePrograms, scriptPrograms]
    .flatMap((programsIn) => programsIn(context))
    .filter(({ sources }) => sources.some(({ code }) => CONNECTS.test(code)))
    // A client reaches the server's code when it borrows a constant from it.
    .filter((program) => isNamed(program) || (program.listeners.length === 0 && !isAside(program.entry)))
    .sort((a, b) => doubtOf(a) - doubtOf(b));
  return [...fromSources, ...clientJars(context)].find(({ entry }) => isUnder(folder, entry));
}
