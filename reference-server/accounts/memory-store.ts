import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { AccountStore, GameResult, PasswordHasher, Statistics } from './store.js';

interface Account {
  readonly passwordHash: string;
  statistics: Statistics;
}

/** Accounts that end with the process. */
export class MemoryStore implements AccountStore {
  private readonly accounts = new Map<string, Account>();

  async create(name: string, passwordHash: string): Promise<boolean> {
    if (this.accounts.has(name)) return false;
    this.accounts.set(name, { passwordHash, statistics: { wins: 0, losses: 0, points: 0 } });
    return true;
  }

  async passwordHashOf(name: string): Promise<string | undefined> {
    return this.accounts.get(name)?.passwordHash;
  }

  async record(name: string, result: GameResult): Promise<Statistics> {
    const account = this.accounts.get(name);
    if (!account) throw new Error(`There is no account ${name}`);
    const { wins, losses, points } = account.statistics;
    account.statistics = {
      wins: wins + Number(result.won),
      losses: losses + Number(!result.won),
      points: points + result.points,
    };
    return account.statistics;
  }

  async close(): Promise<void> {
    this.accounts.clear();
  }
}

/** Fast, and so fit only for hashes that never leave memory. */
export function cheapHasher(): PasswordHasher {
  const key = randomBytes(32);
  const digest = (password: string): Buffer => createHmac('sha256', key).update(password).digest();
  return {
    hash: async (password) => digest(password).toString('hex'),
    verify: async (passwordHash, password) =>
      timingSafeEqual(Buffer.from(passwordHash, 'hex'), digest(password)),
  };
}
