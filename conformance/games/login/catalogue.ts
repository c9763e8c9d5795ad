// Which of ruleta's cases need no game.
import { clauseOf } from '../../kit/engine.js';
import type { RuletaCase } from '../ruleta/bench.js';
import { casesFor } from '../ruleta/catalogue.js';
import { asRuleta, type LoginFigures } from './figures.js';

const ANSWERS = 'greeting|known-user|unknown-user|right-password|wrong-password';

/** By clause, what follows the slash. */
const TAKEN: Readonly<Record<string, string>> = {
  'connection.port': '.*',
  'connection.greeting': 'first-client|while-others-are-in',
  'reply.prefix': `${ANSWERS}|goodbye|registered|name-taken|password-first|unknown-command|.*-when-(named|lobby)`,
  'reply.wording': ANSWERS,
  'command.spelling': 'registro|usuario|password|salir|register-variants|other-case',
  'command.unknown': 'guest|named|lobby|(name|quit)-with-a-letter-.*',
  'command.malformed': 'usuario|password|registro.*',
  'register.new': '(?!fuzzed).*',
  'register.duplicate': '(?!fuzzed).*',
  'login.user': '(?!fuzzed).*',
  'login.password': '(?!fuzzed).*',
  // Only a game shows whether registering has logged a client in.
  'login.order': '(?!fuzzed|straight-after-registering).*',
  'message.limit': 'unknown-command|long-account',
  'message.overflow': '.*-too-many|tail-is-a-command',
  'quit.anytime': 'guest|named|lobby|can-come-back|next-client-starts-clean',
  'capacity.fifty': '.*',
  'capacity.ceiling': '.*',
  'capacity.release': 'quit|close|reset|whole-run',
  'concurrency.independent': 'idle-when-(guest|named)|half-a-message|while-another-is-answered|never-reads',
  'concurrency.isolation': 'passwords|two-logins|after-a-dropped-connection',
  'concurrency.register-race': '.*',
  'server.survives':
    'blank-messages|format-strings|non-text|huge-message|.*-when-(guest|lobby)|gone-before-the-answer|many-close-at-once|reset-while-full|whole-run',
};

export function loginCases(figures: LoginFigures): RuletaCase[] {
  // Ruleta's rubric has a text for an unknown command. Another statement has one only if its policy gives it.
  const ownText = figures.texts?.['unknown-command'] ? 'reply.wording/unknown-command' : undefined;
  return casesFor(asRuleta(figures)).filter(({ id }) => {
    const taken = TAKEN[clauseOf(id)];
    return id === ownText || (taken !== undefined && new RegExp(`/(?:${taken})$`).test(id));
  });
}
