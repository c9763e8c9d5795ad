import type { Meter } from '../../../../load/meter.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import { keywordOf, STATEMENT_COMMANDS } from '../../../../protocol/ruleta/client/dialect.js';
import type { Party } from '../../../../protocol/ruleta/client/party.js';

const MOST_EVENTS_KEPT = 4000;
const LOGIN_COMMANDS = ['register', 'user', 'password'] as const;

/** Figures name a command as the statement does, whatever this server calls it. */
export function labelOf(command: Exclude<keyof typeof STATEMENT_COMMANDS, 'join'>): string {
  return keywordOf(STATEMENT_COMMANDS[command]);
}

/** A long run keeps only the end of its transcript. Whoever needs evidence holds on to its events. */
export function forgetTranscript({ log, clients }: Party): void {
  if (log.length < MOST_EVENTS_KEPT) return;
  log.splice(0, log.length - MOST_EVENTS_KEPT / 4);
  for (const client of clients) client.history.length = 0;
  clients.splice(0, clients.length, ...clients.filter((client) => client.connection.state !== 'left'));
}

/** Times the logins that these clients have just made. */
export function noteLogins(clients: readonly Client[], meter: Meter): void {
  for (const client of clients) {
    for (const { sent, events } of client.history) {
      const command = LOGIN_COMMANDS.find((each) => client.spell(each) === sent);
      if (command) meter.noteExchange(labelOf(command), events);
    }
  }
}
