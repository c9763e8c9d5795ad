import colours from 'picocolors';
import type { TerminalOptions } from '../../console/screen.js';
import { complete } from './completion.js';

const REFUSAL = /^[-–] ?(?:Err|ERR)\./;
const ACCEPTANCE = /^\+ ?[O0]k\./i;

export const RULETA_TERMINAL: TerminalOptions = {
  complete,
  paint: (line) => line.replace(REFUSAL, colours.red).replace(ACCEPTANCE, colours.green),
};
