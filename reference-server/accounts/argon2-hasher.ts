import { availableParallelism } from 'node:os';
import { hash, verify } from '@node-rs/argon2';
import pLimit from 'p-limit';
import type { PasswordHasher } from './store.js';

/** OWASP's cost for Argon2id, which is the library's default algorithm: 19 MiB, two passes, one lane. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** However many log in at once, a core is left for the games, and little memory is taken. */
const limit = pLimit(availableParallelism() > 2 ? 2 : 1);

/** Both run in Node's thread pool. */
export const argon2Hasher: PasswordHasher = {
  hash: (password) => limit(() => hash(password, COST)),
  verify: (passwordHash, password) => limit(() => verify(passwordHash, password)),
};
