import { Computer } from './computer.js';
import { type Level, SKILLS, USUAL_LEVEL } from './levels.js';

/** The computer on the reference host's paddle. */
export const opponent = {
  usualLevel: USUAL_LEVEL,
  seat: (court: ConstructorParameters<typeof Computer>[0], level: Level) =>
    new Computer(court, 0, SKILLS[level]),
};
