import { randomInt } from 'node:crypto';
import type { Vocabulary } from '../vocabulary.js';
import type { Account } from './dialect.js';

// No digits, which would be read as scores, and no vowels, which could spell a word.
const ALPHABET = 'bcdfghjlmnpqstvwxz';
const RUN_LETTERS = 4;
const SERIAL_LETTERS = 3;
const INVENTED = new RegExp(`[${ALPHABET}]{${RUN_LETTERS + SERIAL_LETTERS}}\\d?`, 'g');
const FAILED_REUSES_ALLOWED = 2;

/** `fresh` has never played: its statistics and points are known to be zero. */
export type AccountNeed = 'any' | 'fresh';

function randomLetters(count: number): string {
  return Array.from({ length: count }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
}

/** Names that no other run has used, whatever the seed. They are reused: servers keep them in small arrays. */
export class Accounts {
  private readonly run = randomLetters(RUN_LETTERS);
  private serial = 0;
  private idle: Account[];
  private readonly borrowers = new Map<Account, object>();
  private failedReuses = 0;

  constructor(
    private readonly readyMade: readonly Account[],
    private readonly vocabulary: Vocabulary,
  ) {
    this.idle = [...readyMade];
    for (const { user } of readyMade) vocabulary.addName(user);
  }

  /** Not registered yet. */
  invent(): Account {
    const digits = (this.serial++).toString(ALPHABET.length).padStart(SERIAL_LETTERS, '0');
    const user =
      this.run + digits.replace(/./g, (digit) => ALPHABET.charAt(Number.parseInt(digit, ALPHABET.length)));
    this.vocabulary.addName(user);
    const password = `${randomLetters(7)}${randomInt(2, 10)}`;
    this.vocabulary.addPassword(password);
    return { user, password };
  }

  /** The text without the names and passwords that were invented. */
  anonymous(text: string): string {
    return text.replace(INVENTED, '@');
  }

  borrow(borrower: object): Account | undefined {
    if (this.failedReuses >= FAILED_REUSES_ALLOWED && this.readyMade.length === 0) return undefined;
    const account = this.idle.shift();
    if (account && this.readyMade.includes(account)) this.borrowers.set(account, borrower);
    return account;
  }

  /** Ready-made accounts are few, so they come back however their clients ended. */
  reclaimFrom(borrower: object): void {
    for (const [account, holder] of this.borrowers) if (holder === borrower) this.giveBack(account, false);
  }

  /** `clean` says that it left no game behind. A ready-made account comes back anyway. */
  giveBack(account: Account, clean: boolean): void {
    this.borrowers.delete(account);
    if ((clean || this.readyMade.includes(account)) && !this.idle.includes(account)) this.idle.push(account);
  }

  noteFailedReuse(): void {
    this.failedReuses++;
  }

  /** A restarted server may have forgotten every account that this run registered. */
  forgetRegistered(): void {
    this.idle = [...this.readyMade];
  }
}
