import {
  type Blanks,
  type GivenDialect,
  SPELT,
  type Spelt,
  statementSpellings,
} from '../../../../protocol/ruleta/client/dialect.js';
import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { literally } from '../../../../protocol/ruleta/fixed-texts.js';

export interface Command extends Blanks {
  readonly name: Spelt | 'unknown';
}

function patternOf(template: string): RegExp {
  const parts = template.split(/\{(\w+)\}/).map((part, at, all) => {
    if (at % 2 === 0) return literally(part);
    const isRepeated = all.some((other, before) => before % 2 === 1 && before < at && other === part);
    return isRepeated ? `\\k<${part}>` : `(?<${part}>${part === 'phrase' ? '\\S.*' : '\\S+'})`;
  });
  return new RegExp(`^${parts.join('')}$`, 'u');
}

/** Reads a well-formed command, as a dialect or else the edition spells it. */
export function commandReader(
  figures: Figures,
  dialect: GivenDialect,
): (text: string) => Command | undefined {
  const commands = { ...figures.commands, ...dialect.commands };
  const patterns = SPELT.flatMap((name) => {
    const given = dialect.commands?.[name];
    const templates = commands[name] === null ? [] : given ? [given] : statementSpellings(name, figures);
    const joins = name === 'group' && commands.join ? [commands.join] : [];
    return [...templates, ...joins].map((template) => ({ name, pattern: patternOf(template) }));
  });
  return (text) => {
    const found = patterns.find(({ pattern }) => pattern.test(text));
    return found && { ...found.pattern.exec(text)?.groups, name: found.name };
  };
}
