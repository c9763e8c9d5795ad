import { randomInt } from 'node:crypto';
import type { Vocabulary } from '../vocabulary.js';
import type { Account } from './dialect.js';

// No digits, which would be read as scores, and no vowels, which could spell a word.
const ALPHABET = 'bcdfghjlmnpqstvwxz';
const RUN_LETTERS = 4;
const SERIAL_LETTERS = 3;
const INVENTED = new RegExp(`[${ALPHABET}]{${RUN_LETTERS + SERIAL_LETTERS}}\\d?`, 'g');
const FAILED_REUSES_ALLOWED = 2;
/** A server that has taken fewer accounts, and takes no more, is broken rather than full. */
const SMALLEST_STORE = 10;

/** `fresh` has never played: its statistics and points are known to be zero. */
export type AccountNeed = 'any' | 'fresh';

function randomLetters(count: number): string {
  return Array.from({ length: count }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
}

/** Names that no other run has used, whatever the seed. They are reused: servers keep them in small arrays. */
export class Accounts {
  /** The server refuses new accounts, and lets old ones in. */
  isFull = false;
  private readonly run = randomLetters(RUN_LETTERS);
  private serial = 0;
  private idle: Account[];
  /** They may be spoilt, or forgotten in a restart, so only a full server gets them. The newest is last. */
  private readonly doubtful: Account[] = [];
  private readonly registered = { inAll: 0, sinceTheStart: 0 };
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

  noteRegistered(account: Account, owner: object): void {
    this.borrowers.set(account, owner);
    this.registered.inAll++;
    this.registered.sinceTheStart++;
  }

  /** A full server that keeps its accounts in a file is as full after a restart. */
  get wantsARestart(): boolean {
    return this.isFull && this.registered.sinceTheStart > 0;
  }

  borrow(borrower: object): Account | undefined {
    if (this.isFull) return this.lastResort(borrower);
    const isReusable = this.failedReuses < FAILED_REUSES_ALLOWED || this.readyMade.length > 0;
    return this.lend(isReusable ? this.idle.shift() : undefined, borrower);
  }

  /** For a server that refuses a new account. */
  lastResort(borrower: object): Account | undefined {
    if (this.registered.inAll < SMALLEST_STORE) return undefined;
    return this.lend(this.idle.shift() ?? this.doubtful.pop(), borrower);
  }

  reclaimFrom(borrower: object): void {
    for (const [account, holder] of this.borrowers) if (holder === borrower) this.giveBack(account, false);
  }

  /** `clean` says that it left no game behind. A ready-made account comes back anyway. */
  giveBack(account: Account, clean: boolean): void {
    this.borrowers.delete(account);
    const list = clean || this.readyMade.includes(account) ? this.idle : this.doubtful;
    if (!list.includes(account)) list.push(account);
  }

  /** A used account could not log in where a new one then could. */
  noteFailedReuse(): void {
    this.failedReuses++;
  }

  /** A restarted server may have forgotten every account that this run registered. */
  forgetRegistered(): void {
    this.doubtful.push(...this.idle.filter((account) => !this.readyMade.includes(account)));
    this.idle = [...this.readyMade];
    this.isFull = false;
    this.registered.sinceTheStart = 0;
  }

  private lend(account: Account | undefined, borrower: object): Account | undefined {
    if (account) this.borrowers.set(account, borrower);
    return account;
  }
}
