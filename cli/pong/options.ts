import type { OwnOptions } from '../options.js';

export const PONG_OPTIONS: OwnOptions = {};
