import { setTimeout as sleep } from 'node:timers/promises';
import { Slowdown } from './slowdown.js';
import type { AccountStore, GameResult, PasswordHasher, Statistics } from './store.js';

/** Registration and password checks. No password goes past this class, except to the hasher. */
export class Accounts {
  private readonly slowdown: Slowdown;

  constructor(
    private readonly store: AccountStore,
    private readonly hasher: PasswordHasher,
    maxPasswordDelayMs: number,
  ) {
    this.slowdown = new Slowdown(maxPasswordDelayMs);
  }

  /** False if the name is taken. The store decides, so of many who ask at once exactly one gets it. */
  async register(name: string, password: string): Promise<boolean> {
    if (await this.exists(name)) return false;
    return this.store.create(name, await this.hasher.hash(password));
  }

  async exists(name: string): Promise<boolean> {
    return (await this.store.passwordHashOf(name)) !== undefined;
  }

  /**
   * The wait comes before the check: otherwise a slow answer would give itself away as a no. It is
   * counted by address, so that guessing from one machine costs the owner nothing on another.
   */
  async verify(name: string, password: string, address: string): Promise<boolean> {
    const key = `${address} ${name}`;
    const delay = this.slowdown.delayFor(key, performance.now());
    if (delay > 0) await sleep(delay, undefined, { ref: false });
    const passwordHash = await this.store.passwordHashOf(name);
    const isRight = passwordHash !== undefined && (await this.hasher.verify(passwordHash, password));
    if (isRight) this.slowdown.forgive(key);
    return isRight;
  }

  record(name: string, result: GameResult): Promise<Statistics> {
    return this.store.record(name, result);
  }

  close(): Promise<void> {
    return this.store.close();
  }
}
