export const LEVELS = [1, 2, 3, 4, 5] as const;
export type Level = (typeof LEVELS)[number];
export const USUAL_LEVEL: Level = 3;
export const TOP_LEVEL: Level = 5;

export interface Skill {
  /**
   * The reaction delay: the time that the ball takes to cross this share of the field. A fixed time would
   * make one level unbeatable with a slow ball and motionless with a fast one.
   */
  readonly delay: number;
  readonly spin: boolean;
}

export const SKILLS: Readonly<Record<Level, Skill>> = {
  1: { delay: 0.88, spin: false },
  2: { delay: 0.8, spin: false },
  3: { delay: 0.7, spin: false },
  4: { delay: 0.6, spin: false },
  5: { delay: 0, spin: true },
};
