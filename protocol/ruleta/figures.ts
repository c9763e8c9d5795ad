export interface ScoreBand {
  /** The most attempts that still earn these points. Past the last band a win earns none. */
  readonly upTo: number;
  readonly points: number;
}

/** The numbers that change between editions of the assignment. */
export interface Figures {
  readonly port: number;
  readonly ceiling: number;
  readonly tableSize: number;
  readonly messageLimit: number;
  readonly consonantPoints: number;
  readonly vowelCost: number;
  readonly scoreBands: readonly ScoreBand[];
}

export const STATEMENT_FIGURES: Figures = {
  port: 2050,
  ceiling: 50,
  tableSize: 3,
  messageLimit: 200,
  consonantPoints: 50,
  vowelCost: 50,
  scoreBands: [
    { upTo: 4, points: 150 },
    { upTo: 8, points: 100 },
    { upTo: 11, points: 70 },
    { upTo: 15, points: 50 },
  ],
};
