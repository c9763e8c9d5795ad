import { accessSync, closeSync, constants, openSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Database from 'libsql';
import { DataFileError } from './data-file-error.js';
import type { GameResult, Statistics } from './store.js';

/** "RULE" in ASCII. It tells this program's files from any other SQLite database. */
const APPLICATION_ID = 0x52554c45;
const SCHEMA_VERSION = 1;
const BUSY_TIMEOUT_MS = 5000;

const SCHEMA = `
  BEGIN IMMEDIATE;
  CREATE TABLE IF NOT EXISTS accounts (
    name          TEXT PRIMARY KEY,
    password_hash TEXT NOT NULL,
    wins          INTEGER NOT NULL DEFAULT 0,
    losses        INTEGER NOT NULL DEFAULT 0,
    points        INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${SCHEMA_VERSION};
  COMMIT;`;

/** Makes the file if it is new, so that only its owner can read the hashes. */
function claim(file: string): void {
  closeSync(openSync(file, 'a', 0o600));
  // SQLite would take a file of one byte for an empty database, and write over it.
  if (statSync(file).size === 1) throw new DataFileError('FOREIGN');
  // The journal goes beside the file.
  accessSync(dirname(file), constants.W_OK);
}

/** The accounts in a SQLite file. Every call blocks until the disk has it, so this runs in a worker. */
export class DataFile {
  private readonly database: Database.Database;

  /** Writes nothing to a file that it refuses. */
  constructor(path: string) {
    // An absolute path, since the driver takes some names for URLs or for a database in memory.
    const file = resolve(path);
    claim(file);
    this.database = new Database(file);
    try {
      this.database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA synchronous = EXTRA`);
      if (this.valueOf('PRAGMA page_count') === 0) this.database.exec(SCHEMA);
      else this.check();
    } catch (error) {
      this.database.close();
      throw error;
    }
  }

  create(name: string, passwordHash: string): boolean {
    const insert = 'INSERT INTO accounts (name, password_hash) VALUES (?, ?) ON CONFLICT DO NOTHING';
    return this.database.prepare(insert).run(name, passwordHash).changes === 1;
  }

  passwordHashOf(name: string): string | undefined {
    return this.valueOf('SELECT password_hash FROM accounts WHERE name = ?', name) as string | undefined;
  }

  record(name: string, result: GameResult): Statistics {
    this.database
      .prepare('UPDATE accounts SET wins = wins + ?, losses = losses + ?, points = points + ? WHERE name = ?')
      .run(Number(result.won), Number(!result.won), result.points, name);
    const [row] = this.database.prepare('SELECT wins, losses, points FROM accounts WHERE name = ?').all(name);
    if (!row) throw new Error(`There is no account ${name}`);
    return row as Statistics;
  }

  close(): void {
    this.database.close();
  }

  private check(): void {
    if (this.valueOf('PRAGMA application_id') !== APPLICATION_ID) throw new DataFileError('FOREIGN');
    const version = Number(this.valueOf('PRAGMA user_version'));
    if (version > SCHEMA_VERSION) throw new DataFileError('NEWER');
    const columns = "SELECT group_concat(name) FROM pragma_table_info('accounts')";
    const isSound =
      version === SCHEMA_VERSION &&
      this.valueOf('PRAGMA integrity_check(1)') === 'ok' &&
      this.valueOf(columns) === 'name,password_hash,wins,losses,points';
    if (!isSound) throw new DataFileError('SQLITE_CORRUPT');
  }

  private valueOf(query: string, ...values: string[]): unknown {
    return this.database.prepare(query).pluck().all(values)[0];
  }
}
