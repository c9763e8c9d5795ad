import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Course, LevelsEngine, Replay, Run, Wall } from '../../../protocol/pong/rules.js';
import type { Direction } from '../engine.js';
import { newLevels, type State, tickLevels } from './engine.js';
import { wallsOf } from './walls.js';

/** For the directions −1, 0 and 1. */
const LETTERS = 'dsu';
/** About a millisecond's work, after which a replay lets a running match have its tick. */
const TICKS_AT_ONCE = 1000;

class RecordedRun implements Run {
  game: State;
  private readonly walls: readonly Wall[];
  private readonly runs: { direction: Direction; ticks: number }[] = [];

  constructor(
    private readonly course: Course,
    private readonly seed: number,
  ) {
    const walls = wallsOf(course);
    this.walls = walls;
    this.game = newLevels(walls);
  }

  get replay(): Replay {
    const runs = this.runs.map(
      ({ direction, ticks }) => `${LETTERS[direction + 1]}${ticks > 1 ? ticks : ''}`,
    );
    return { course: this.course, seed: this.seed, inputs: runs.join('') };
  }

  step(direction: Direction): void {
    this.game = tickLevels(this.walls, this.seed, this.game, direction);
    const last = this.runs.at(-1);
    if (last?.direction === direction) last.ticks++;
    else this.runs.push({ direction, ticks: 1 });
  }
}

export const levels: LevelsEngine = {
  start: (course, seed) => new RecordedRun(course, seed),

  async resume({ course, seed, inputs }) {
    const run = new RecordedRun(course, seed);
    for (const [, letter = '', count] of inputs.matchAll(/(.)(\d*)/g)) {
      const [direction, ticks] = [LETTERS.indexOf(letter) - 1, Number(count || 1)];
      if (direction < -1 || ticks === 0) return undefined;
      for (let tick = 0; tick < ticks; tick++) {
        if (run.game.outcome) return undefined;
        run.step(direction as Direction);
        if (run.game.ticks % TICKS_AT_ONCE === 0) await nextTurn();
      }
    }
    return run;
  },
};
