import type { RuletaCase } from '../bench.js';

/** The short, seeded share of fuzzing that every graded run has. */
export const fuzzedCases: RuletaCase[] = [];
