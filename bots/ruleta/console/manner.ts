import colours from 'picocolors';
import type { Manner } from '../../console/screen.js';
import { complete } from './completion.js';

const REFUSAL = /^[-–] ?(?:Err|ERR)\./;
const ACCEPTANCE = /^\+ ?[O0]k\./i;

export const RULETA_MANNER: Manner = {
  complete,
  paint: (line) => line.replace(REFUSAL, colours.red).replace(ACCEPTANCE, colours.green),
};
