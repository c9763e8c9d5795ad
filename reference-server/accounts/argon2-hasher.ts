import { hash, verify } from '@node-rs/argon2';
import type { PasswordHasher } from './store.js';

/** OWASP's cost for Argon2id, which is the library's default algorithm: 19 MiB, two passes, one lane. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Both run in Node's thread pool. */
export const argon2Hasher: PasswordHasher = {
  hash: (password) => hash(password, COST),
  verify: (passwordHash, password) => verify(passwordHash, password),
};
