import colours from 'picocolors';
import { openingOf, SPELT, stated, statementSpellings } from '../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../protocol/ruleta/figures.js';
import type { TerminalOptions } from '../../console/screen.js';

type Edition = Pick<Figures, 'commands'>;

/** The line with what comes between a command's two arguments, once the first is typed. */
function withSecondFlag(line: string, template: string): string | undefined {
  const [opening = '', between = '', end] = template.split(/\{\w+\}/);
  if (end === undefined || !line.toUpperCase().startsWith(opening.toUpperCase())) return undefined;
  const [, argument, rest = ''] = /^(\S+)( .*)$/.exec(line.slice(opening.length)) ?? [];
  return argument && between.startsWith(rest) ? line + between.slice(rest.length) : undefined;
}

/** In readline's terms: the candidates, and the text that they replace. */
export function complete(line: string, edition: Edition = {}): [candidates: string[], replaced: string] {
  const templates = SPELT.flatMap((name) => statementSpellings(name, edition));
  const [flagged] = templates.flatMap((template) => withSecondFlag(line, template) ?? []);
  if (flagged) return [[flagged], line];
  const openings = new Set(SPELT.map((name) => openingOf(stated(edition, name))));
  return [[...openings].filter((opening) => opening.toUpperCase().startsWith(line.toUpperCase())), line];
}

const REFUSAL = /^[-–] ?(?:Err|ERR)\./;
const ACCEPTANCE = /^\+ ?[O0]k\./i;

export function terminalFor(edition: Edition): TerminalOptions {
  return {
    complete: (line) => complete(line, edition),
    paint: (line) => line.replace(REFUSAL, colours.red).replace(ACCEPTANCE, colours.green),
  };
}
