// A teacher writes commands as the statement spells them, and the server gets them as it spells them.
import {
  type Blanks,
  type CommandName,
  type Commands,
  keywordOf,
} from '../../../../protocol/ruleta/client/dialect.js';
import { literally } from '../../../../protocol/ruleta/fixed-texts.js';

export type Statement = Partial<Commands> & Pick<Commands, 'password'>;

function templatesOf(commands: Statement): [CommandName, string][] {
  const names = Object.keys(commands) as CommandName[];
  return names.flatMap((name): [CommandName, string][] => {
    const template = commands[name];
    return template ? [[name, template]] : [];
  });
}

/** The command of the statement that this line is, with all its arguments. */
export function commandIn(
  line: string,
  statement: Statement,
): { name: CommandName; blanks: Blanks } | undefined {
  for (const [name, template] of templatesOf(statement)) {
    const source = literally(template).replace(
      /\\\{(\w+)\\\}/g,
      (_, blank) => `(?<${blank}>${blank === 'phrase' ? '.+' : '\\S+'})`,
    );
    const match = new RegExp(`^${source}$`).exec(line);
    if (match) return { name, blanks: { ...match.groups } };
  }
  return undefined;
}

/** Any other line. It keeps its arguments, and takes this server's name for its command, or else its letter case. */
export function respelt(line: string, statement: Statement, own: Commands): string {
  for (const [name, template] of templatesOf(statement)) {
    const keyword = keywordOf(template);
    if (`${line} `.startsWith(`${keyword} `))
      return keywordOf(own[name] ?? template) + line.slice(keyword.length);
  }
  const wantsLowerCase =
    own.password !== statement.password && own.password === statement.password.toLowerCase();
  return wantsLowerCase ? line.replace(/^\S+/, (word) => word.toLowerCase()) : line;
}
