export interface ScoreBand {
  /** The most attempts that still earn these points. Past the last band a win earns none. */
  readonly upTo: number;
  readonly points: number;
}

/** The commands that an edition spells otherwise, as templates. */
export interface OwnCommands {
  readonly register?: string;
  /** Null where `password` takes the name too. */
  readonly user?: string | null;
  readonly password?: string;
  readonly solo?: string;
  readonly group?: string;
  readonly consonant?: string;
  readonly vowel?: string;
  readonly solve?: string;
  readonly quit?: string;
}

/** The fixed texts, as the cases of `reply.wording` name them. */
export const TEXT_IDS = [
  'greeting',
  'known-user',
  'unknown-user',
  'right-password',
  'wrong-password',
  'consonant-hit',
  'consonant-miss',
  'vowel-hit',
  'vowel-miss',
  'invalid-letter',
  'won',
  'lost',
  'group-start',
  'out-of-turn',
  'unknown-command',
] as const;
export type TextId = (typeof TEXT_IDS)[number];
export type OwnTexts = Readonly<Partial<Record<TextId, string>>>;

/** What changes between editions of the assignment: its numbers, and any words that are not the statement's. */
export interface Figures {
  readonly port: number;
  readonly ceiling: number;
  readonly tableSize: number;
  readonly messageLimit: number;
  readonly consonantPoints: number;
  readonly vowelCost: number;
  readonly scoreBands: readonly ScoreBand[];
  readonly commands?: OwnCommands;
  readonly texts?: OwnTexts;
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
