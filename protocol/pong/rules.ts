// The levels game as its engine, its players and its score table all see it. See docs/pong/levels.md.
import { z } from 'zod';
import { plainText } from '../../text/visible.js';
import { DIFFICULTIES, SEEDS, type Settings, TICKS_PER_SECOND } from './figures.js';

/** No option changes it, so that every machine plays the same game. */
export const COURT: Settings = { width: 800, height: 570, paddleHeight: 90, paddleWidth: 14, ballSize: 14 };
/** `back` is the wall behind the bricks. */
export const GRID = { rows: 10, columns: 12, left: 420, width: 28, height: 54, back: 785 } as const;
export const FASTEST = 10;
/** A game ends after three hours, which bounds every replay. */
export const MOST_TICKS = 3 * 3600 * TICKS_PER_SECOND;
/** Inputs take at most a byte a tick. */
export const MOST_REPLAY_BYTES = MOST_TICKS + 2000;
export const LONGEST_NAME = 20;

/** Row by row: `.` is empty, a digit is the hits that a brick takes, and `X` is steel. */
const BRICKS = z
  .string()
  .length(GRID.rows * GRID.columns)
  .regex(/^[.123X]*$/);
/** What the editor holds. It may have nothing to break yet. */
export const DRAFT = z.object({ speed: z.int().min(1).max(FASTEST), bricks: BRICKS });
export type Wall = z.infer<typeof DRAFT>;

export function hitsIn(bricks: string): number {
  return [...bricks].reduce((hits, brick) => hits + (Number(brick) || 0), 0);
}

const SEED = z.int().min(0).lt(SEEDS);
const CAMPAIGN = z.object({ kind: z.literal('campaign') });
const RANDOM = z.object({ kind: z.literal('random'), seed: SEED, difficulty: z.literal(DIFFICULTIES) });
const OWN = z.object({ kind: z.literal('own'), wall: DRAFT });
export const COURSE = z.discriminatedUnion('kind', [CAMPAIGN, RANDOM, OWN]);
/** The levels of one game. */
export type Course = z.infer<typeof COURSE>;

/** All that makes a game. `seed` gives its serves, and `inputs` are runs of up, down and still: `s90u3d`. */
export const REPLAY = z.object({
  course: COURSE.refine((course) => course.kind !== 'own' || hitsIn(course.wall.bricks) > 0),
  seed: SEED,
  inputs: z
    .string()
    .max(MOST_TICKS)
    .regex(/^[uds\d]*$/),
});
export type Replay = z.infer<typeof REPLAY>;

/** What a levels game has beyond a ball and a paddle. */
export interface Board {
  readonly bricks: string;
  /** From 1. */
  readonly level: number;
  readonly levels: number;
  readonly lives: number;
  readonly points: number;
  readonly isCharged: boolean;
  /** In this tick. */
  readonly hit: boolean;
}

export interface LevelsGame {
  readonly ballX: number;
  readonly ballY: number;
  readonly paddleY: readonly [number, number];
  readonly score: readonly [number, number];
  readonly bounce: boolean;
  /** A life was lost in this tick. */
  readonly point: boolean;
  readonly board: Board;
  readonly ticks: number;
  readonly outcome: 'cleared' | 'lost' | undefined;
}

/** A game that records its inputs. */
export interface Run {
  readonly game: LevelsGame;
  readonly replay: Replay;
  step(direction: -1 | 0 | 1): void;
}

export interface LevelsEngine {
  start(course: Course, seed: number): Run;
  /** Undefined if no game has those inputs. */
  resume(replay: Replay): Promise<Run | undefined>;
}

export const PLAYER_NAME = z
  .string()
  .normalize()
  .trim()
  .refine((name) => name !== '' && name.length <= LONGEST_NAME && plainText(name) === name);
export const SUBMISSION = REPLAY.extend({
  version: z.literal(1),
  course: z.discriminatedUnion('kind', [CAMPAIGN, RANDOM]),
  name: PLAYER_NAME,
  points: z.int(),
});
export type Submission = z.infer<typeof SUBMISSION>;

export const SCORE_ROW = z.object({
  course: SUBMISSION.shape.course,
  seed: SEED,
  name: PLAYER_NAME,
  points: z.int(),
  level: z.int(),
  ticks: z.int(),
});
export type ScoreRow = z.infer<typeof SCORE_ROW>;

/** The campaign has table 0, and each difficulty its own. */
export function tableOf(course: Submission['course']): number {
  return course.kind === 'random' ? course.difficulty : 0;
}

const VERDICTS = [
  'added',
  'repeated',
  'taken',
  'notBest',
  'tooLow',
  'false',
  'unreadable',
  'busy',
  'unsaved',
] as const;
export type Verdict = (typeof VERDICTS)[number];
/** Every answer of the score server. The rows are best first. */
export const SCORES_REPLY = z.object({
  version: z.literal(1),
  verdict: z.enum(VERDICTS).optional(),
  rows: z.array(SCORE_ROW),
});
export type ScoresReply = z.infer<typeof SCORES_REPLY>;
