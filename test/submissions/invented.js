// Any amount of unrelated code. It parses, and means nothing.
import { seededRandom } from '../servers/base/random.js';

const NAMES = 'turno panel frase puntos letra socket mesa jugador intentos clave lista orden'.split(' ');
const OPERATORS = ['+', '-', '*', '%', '==', '!=', '<', '>='];
const STATEMENTS_IN_A_FUNCTION = 6;

const CURLY = {
  end: ';',
  block: (word, test, body, indent) => `${word} (${test}) {\n${body}${indent}}`,
  file: (body) => body,
};
const SYNTAX = {
  java: {
    ...CURLY,
    function: (name, body) => `static int ${name}(int turno) {\n${body}}\n`,
    file: (body) => `class Parte {\n${body}}\n`,
  },
  c: { ...CURLY, function: (name, body) => `int ${name}(int turno) {\n${body}}\n` },
  js: { ...CURLY, function: (name, body) => `function ${name}(turno) {\n${body}}\n` },
  py: {
    ...CURLY,
    end: '',
    block: (word, test, body) => `${word} ${test}:\n${body.trimEnd()}`,
    function: (name, body) => `def ${name}(turno):\n${body}`,
  },
};
export const ENDINGS = Object.keys(SYNTAX);

/** A source of so many functions, each of about 500 bytes. */
export function invented(seed, functions = 8, ending = 'java') {
  const below = seededRandom(seed * 104_729 + 1);
  const syntax = SYNTAX[ending];
  const pick = (items) => items[below(items.length)];
  const name = () => pick(NAMES);
  const value = (depth) =>
    pick([
      () => pick([name(), name(), below(100), `"texto de ${name()}"`]),
      () => `${name()}.${name()}`,
      ...(depth > 0
        ? [
            () => `${value(depth - 1)} ${pick(OPERATORS)} ${value(depth - 1)}`,
            () => `${name()}(${value(depth - 1)}, ${value(depth - 1)})`,
            () => `${name()}[${value(depth - 1)}]`,
          ]
        : []),
    ])();
  const statements = (count, indent) =>
    Array.from({ length: count }, () => `${indent}${statement(indent)}\n`).join('');
  const statement = (indent) =>
    indent.length < 12 && below(3) === 0
      ? syntax.block(pick(['if', 'if', 'while']), value(2), statements(1 + below(3), `${indent}    `), indent)
      : pick([`${name()} = ${value(2)}`, `${name()}.${name()}(${value(2)})`]) + syntax.end;
  const all = Array.from({ length: functions }, (_, at) =>
    syntax.function(`paso${at}`, statements(STATEMENTS_IN_A_FUNCTION, '    ')),
  );
  return syntax.file(all.join('\n'));
}
