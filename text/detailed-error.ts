import { type Message, say, UserError } from './messages.js';

/** A `UserError` with a list under its headline. A line break inside a message is never trusted. */
export class DetailedError extends UserError {
  constructor(
    headline: Message,
    readonly lines: readonly Message[],
  ) {
    super(headline);
    this.message = [headline, ...lines].map((message) => say(message, 'en')).join('\n');
  }
}
