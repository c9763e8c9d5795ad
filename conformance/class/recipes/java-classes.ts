import { nameScore } from './recipe.js';
import { type Source, stemOf, withoutStrings } from './sources.js';

const LANDMARK =
  /(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\d_$]*)|\bvoid\s+main\s*\(|[{}]/gu;

interface Classes {
  readonly topLevel: readonly string[];
  /** As `java` wants their names, the likeliest server first. */
  readonly withMain: readonly string[];
}

/** A file may be named after none of its classes, and `main` may be in a nested one. */
export function classesIn(source: Source): Classes {
  const topLevel: string[] = [];
  const withMain: string[] = [];
  const blocks: (string | undefined)[] = [];
  let declared: string | undefined;
  for (const [token, name] of withoutStrings(source).matchAll(LANDMARK)) {
    if (name !== undefined) declared = name;
    else if (token === '}') blocks.pop();
    else if (token !== '{') withMain.push(blocks.filter(Boolean).join('$') || stemOf(source.path));
    else {
      if (declared && blocks.length === 0) topLevel.push(declared);
      blocks.push(declared);
      declared = undefined;
    }
  }
  return { topLevel, withMain: withMain.sort((a, b) => nameScore(b) - nameScore(a)) };
}

/** `java File.java` runs a public class in a file of another name, but javac takes it only if it is not public. */
export function compilable(text: string, source: Source): string {
  const misnamed = classesIn(source).topLevel.filter((name) => name !== stemOf(source.path));
  return text.replace(
    /\bpublic(\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\s+([\p{L}\d_$]+))/gu,
    (declaration, rest: string, name: string) => (misnamed.includes(name) ? rest : declaration),
  );
}
