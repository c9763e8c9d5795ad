/** A player's record since registering. */
export interface Statistics {
  readonly wins: number;
  readonly losses: number;
  readonly points: number;
}

export interface GameResult {
  readonly won: boolean;
  readonly points: number;
}

/** Where accounts are kept. A change is safe by the time its promise resolves. */
export interface AccountStore {
  /** False if the name is taken. */
  create(name: string, passwordHash: string): Promise<boolean>;
  passwordHashOf(name: string): Promise<string | undefined>;
  record(name: string, result: GameResult): Promise<Statistics>;
  close(): Promise<void>;
}

export interface PasswordHasher {
  hash(password: string): Promise<string>;
  verify(passwordHash: string, password: string): Promise<boolean>;
}
