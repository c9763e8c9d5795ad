import colours from 'picocolors';
import type { TerminalOptions } from '../../console/screen.js';

const COMMANDS = [
  'REGISTRO -u ',
  'USUARIO ',
  'PASSWORD ',
  'PARTIDA-INDIVIDUAL',
  'PARTIDA-GRUPO',
  'CONSONANTE ',
  'VOCAL ',
  'RESOLVER ',
  'SALIR',
];

const BEFORE_PASSWORD_FLAG = /^REGIST(?:RO|ER) -u \S+ (?=-?$)/i;

/** In readline's terms: the candidates, and the text that they replace. */
export function complete(line: string): [candidates: string[], replaced: string] {
  const registration = BEFORE_PASSWORD_FLAG.exec(line)?.[0];
  if (registration) return [[`${registration}-p `], line];
  const typed = line.toUpperCase();
  return [COMMANDS.filter((command) => command.toUpperCase().startsWith(typed)), line];
}

const REFUSAL = /^[-–] ?(?:Err|ERR)\./;
const ACCEPTANCE = /^\+ ?[O0]k\./i;

export const RULETA_TERMINAL: TerminalOptions = {
  complete,
  paint: (line) => line.replace(REFUSAL, colours.red).replace(ACCEPTANCE, colours.green),
};
