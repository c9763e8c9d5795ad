// What each command is given, whatever its game.
import type { JudgedRunFlags } from './judged-run.js';

export const USUAL_FUZZ_SECONDS = 15;

export interface ConformanceFlags extends JudgedRunFlags {
  readonly only?: readonly string[];
  readonly list?: boolean;
}

export interface FuzzFlags extends JudgedRunFlags {
  readonly runs?: number;
  readonly duration?: number;
  readonly replay?: string;
}

export interface LoadFlags extends JudgedRunFlags {
  readonly bots?: number;
  readonly duration: number;
  readonly rate?: number;
  readonly only?: readonly string[];
}

export interface BotsFlags {
  readonly game: string;
  readonly mode?: 'solo' | 'group';
  readonly games?: number;
  readonly bots?: number;
  readonly strategy?: readonly string[];
  readonly proverbs?: string;
  readonly watch?: boolean;
  readonly pause?: number;
  readonly launch?: string;
  readonly dialect?: string;
  readonly policy?: string;
  readonly timeout?: number;
  readonly seed?: number;
  readonly json?: string;
}

export interface ServeFlags {
  readonly game: string;
  readonly host?: string;
  readonly port?: number;
  readonly data: string;
  readonly proverbs?: string;
  readonly policy?: string;
  readonly seed?: number;
  readonly verbose?: boolean;
}

export interface PlayFlags {
  readonly game: string;
  readonly policy?: string;
  readonly timeout?: number;
}
