// What a suite says once of its protocol, for its cases, its fuzzing and its load.
import { type LineFormat, matches } from './line-client.js';
import type { Login } from './login.js';
import type { Line } from './model.js';

export interface LineProtocol {
  readonly format?: LineFormat | undefined;
  readonly login?: Login | undefined;
  /** Any refusal. */
  readonly refusal?: Line | undefined;
  /** Lines that may come at any moment. They are never taken for a reply. */
  readonly unasked?: Line | undefined;
}

/** A line that may come at any moment is passed over, unless it is one of those `expected` now. */
export function isPassedOver(
  { unasked }: LineProtocol,
  line: string,
  expected: readonly Line[] = [],
): boolean {
  return unasked !== undefined && matches(line, unasked) && !expected.some((each) => matches(line, each));
}
