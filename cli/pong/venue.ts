import { Computer } from '../../bots/pong/computer.js';
import { type Level, SKILLS, USUAL_LEVEL } from '../../bots/pong/levels.js';
import type { Signature } from '../../conformance/launch/port-probe.js';
import { DEFAULT_PORT, SETTINGS_BYTES } from '../../protocol/pong/figures.js';
import { decodeSettings, isPlayable } from '../../protocol/pong/frames.js';
import { DEFAULT_RULES, type Rules } from '../../reference-server/pong/engine.js';
import { startHost } from '../../reference-server/pong/host.js';
import type { Venue } from '../subject.js';

/** A host speaks first, in bytes that are no text. The question is for a web server, which then gives itself away. */
const SIGNATURE: Signature = {
  questions: ['PING\n'],
  matches: (heard) =>
    heard.length >= SETTINGS_BYTES &&
    heard.subarray(0, SETTINGS_BYTES).includes(0) &&
    isPlayable(decodeSettings(heard)),
};

export interface ThrowawayOptions {
  readonly rules?: Rules;
  readonly level?: Level;
  readonly ticksPerSecond?: number;
}

/** The throw-away host has the computer on its paddle, and takes a new guest as soon as one has gone. */
export function pongVenue(port = DEFAULT_PORT, options: ThrowawayOptions = {}): Venue {
  const { rules = DEFAULT_RULES, level = USUAL_LEVEL, ticksPerSecond } = options;
  const seat = (): Computer => new Computer(rules, 0, SKILLS[level]);
  return {
    port,
    signature: SIGNATURE,
    startThrowaway: (seed) => startHost({ port: 0, rules, seed, ticksPerSecond, seat }),
  };
}
