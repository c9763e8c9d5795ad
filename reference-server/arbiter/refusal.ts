const REASONS = {
  long: 'The line is too long.',
  unknown: 'There is no such command.',
  syntax: 'The command has the wrong words.',
  state: 'That cannot be done now.',
  taken: 'That belongs to someone else.',
  game: 'There is no such game.',
  table: 'There is no such table.',
  option: 'That option is not allowed.',
  full: 'The match takes no more players.',
  busy: 'That table is voting on someone else.',
  turn: 'It is not your turn.',
  illegal: 'The rules do not allow that move.',
} as const;

/** Thrown before a command has changed anything. It never quotes the client, whose words could be anything. */
export class Refusal extends Error {
  constructor(code: keyof typeof REASONS, reason: string = REASONS[code]) {
    super(`-Err. ${code} ${reason}`);
  }
}
