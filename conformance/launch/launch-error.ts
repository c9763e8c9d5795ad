import { DetailedError } from '../../text/detailed-error.js';
import type { Message } from '../../text/messages.js';

/** There is no server to judge, and so no grade. */
export class LaunchError extends DetailedError {}

/** This machine cannot follow a server. It is never the server's fault. */
export class ToolError extends LaunchError {
  constructor(cause: Message) {
    super(cause, []);
  }
}
