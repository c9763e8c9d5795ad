import type { Answer } from './answer.js';

export type Step =
  'connect' | 'register' | 'user' | 'password' | 'account' | 'solo' | 'letter' | 'join' | 'start' | 'turn';

/** An ordinary step did not work, so play cannot go on. */
export class Setback extends Error {
  constructor(
    readonly step: Step,
    readonly answers: readonly Answer[] = [],
    options?: ErrorOptions,
  ) {
    super(`The server did not get past the step "${step}"`, options);
  }

  /** The server neither took a connection nor refused it. */
  get timedOut(): boolean {
    return (this.cause as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT';
  }
}

/** For a caller to whom a setback is a result. */
export async function orSetback<T>(step: Promise<T>): Promise<T | Setback> {
  try {
    return await step;
  } catch (error) {
    if (error instanceof Setback) return error;
    throw error;
  }
}
