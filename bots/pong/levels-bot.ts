// The computer at the levels game.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DIFFICULTIES, SEEDS, SIDE_MARGIN, TICKS_PER_SECOND } from '../../protocol/pong/figures.js';
import { COURT, GRID, type LevelsEngine, type LevelsGame, type Run } from '../../protocol/pong/rules.js';
import { defineTexts } from '../../text/messages.js';
import type { BotsFlags, BotsResult, OfflineRun } from '../commands.js';
import { Computer } from './computer.js';
import type { PongFlags } from './flags.js';
import { type Level, SKILLS, TOP_LEVEL } from './levels.js';

/** The open part of the court, as if the bricks' front were the other paddle. */
const FIELD = { ...COURT, width: GRID.left + SIDE_MARGIN + COURT.paddleWidth };
/** Of its delay, since the field is half as long as a match's and the ball twice as fast. */
const SHORTER = 0.7;
const MOST_LISTED = 50;

const texts = defineTexts('pong.levelsBot', {
  cleared: {
    en: 'Seed {seed}, difficulty {difficulty}: cleared, with {points} points in {seconds} s of play.',
    es: 'Semilla {seed}, dificultad {difficulty}: superado, con {points} puntos en {seconds} s de juego.',
  },
  lost: {
    en: 'Seed {seed}, difficulty {difficulty}: not cleared, with {points} points in {seconds} s of play.',
    es: 'Semilla {seed}, dificultad {difficulty}: no superado, con {points} puntos en {seconds} s de juego.',
  },
  summary: {
    en: 'Levels cleared: {cleared} of {played}, by the computer at level {level}.',
    es: 'Niveles superados: {cleared} de {played}, con el ordenador en el nivel {level}.',
  },
});

/** It waits at the centre until the ball is clear of the bricks. From there it can reach any ball. */
export function levelsPlayer(level: Level): Computer {
  return new Computer(FIELD, 0, {
    spin: false,
    delay: Math.max(SHORTER * SKILLS[level].delay, Number.EPSILON),
  });
}

export function playOut(run: Run, level: Level): LevelsGame {
  const computer = levelsPlayer(level);
  while (!run.game.outcome) run.step(computer.see(run.game));
  return run.game;
}

export async function playLevels(
  engine: LevelsEngine,
  { games = DIFFICULTIES.length, level = TOP_LEVEL, ...flags }: BotsFlags & PongFlags,
  { seed: first, signal, progress }: Parameters<OfflineRun['playOffline']>[0],
): Promise<BotsResult> {
  const levels = [];
  for (let at = 0; at < games && !signal.aborted; at++) {
    const seed = (first + at) % SEEDS;
    const difficulty = flags.difficulty ?? DIFFICULTIES[at % DIFFICULTIES.length] ?? 1;
    const { outcome, board, ticks } = playOut(
      engine.start({ kind: 'random', seed, difficulty }, seed),
      level,
    );
    const { points, lives } = board;
    levels.push({ seed, difficulty, cleared: outcome === 'cleared', points, lives, ticks });
    const seconds = Math.round(ticks / TICKS_PER_SECOND);
    if (games <= MOST_LISTED) progress.note(texts[outcome ?? 'lost']({ seed, difficulty, points, seconds }));
    else if (at + 1 < games) progress.update(at + 1, games, '', 0, texts.summary(tally(levels, level)));
    await nextTurn();
  }
  progress.end();
  progress.note(texts.summary(tally(levels, level)));
  return { ending: levels.length === games ? 'ok' : 'notJudged', record: { mode: 'levels', level, levels } };
}

function tally(levels: readonly { cleared: boolean }[], level: Level) {
  return { cleared: levels.filter(({ cleared }) => cleared).length, played: levels.length, level };
}
