// What a person types, in either language, and what the server's codes mean to them.
import { defineTexts, type Language, type Message } from '../../../text/messages.js';
import type { TerminalOptions } from '../../console/screen.js';
import type { Outcome } from '../player-session.js';

const COMMANDS = {
  say: { en: 'say', es: 'di' },
  tell: { en: 'tell', es: 'dile' },
  board: { en: 'board', es: 'tablero' },
  moves: { en: 'moves', es: 'jugadas' },
  leave: { en: 'leave', es: 'dejar' },
  quit: { en: 'quit', es: 'salir' },
  help: { en: 'help', es: 'ayuda' },
};

type CommandName = keyof typeof COMMANDS;

/** A line that starts with a slash. */
export interface Command {
  /** None if there is no such command. */
  readonly name: CommandName | undefined;
  readonly rest: string;
}

const refusals = defineTexts('arbiter.refusal', {
  state: { en: 'That cannot be done now.', es: 'Eso no se puede hacer ahora.' },
  taken: { en: 'Another player there has that symbol.', es: 'Otro jugador de esa mesa tiene ese símbolo.' },
  table: { en: 'There is no game with that number.', es: 'No hay ninguna partida con ese número.' },
  full: { en: 'That game takes no more players.', es: 'Esa partida no admite más jugadores.' },
  busy: {
    en: 'That game is voting on someone else. Try again in a moment.',
    es: 'En esa partida están votando a otra persona. Prueba dentro de un momento.',
  },
  option: { en: 'The server does not allow that: {reason}', es: 'El servidor no lo admite: {reason}' },
  turn: { en: 'It is not your turn.', es: 'No es tu turno.' },
  illegal: {
    en: 'That move is not allowed. /moves lists those that are.',
    es: 'Esa jugada no vale. /jugadas lista las que sí.',
  },
});

export function reasonFor({ code, reason }: Outcome): Message | undefined {
  return Object.entries(refusals).find(([known]) => known === code)?.[1]({ reason });
}

export const isYes = (text: string): boolean => /^(?:y|yes|s|s[ií])$/i.test(text);
export const isNo = (text: string): boolean => /^no?$/i.test(text);

export function commandIn(line: string): Command | undefined {
  const [, word, rest = ''] = /^\/(\S*) ?(.*)$/s.exec(line) ?? [];
  if (word === undefined) return undefined;
  const names = Object.keys(COMMANDS) as CommandName[];
  return { name: names.find((name) => Object.values(COMMANDS[name]).includes(word.toLowerCase())), rest };
}

/** Only where there is no doubt: a list of candidates would scroll the board away. */
export function completerFor(language: Language): NonNullable<TerminalOptions['complete']> {
  const words = Object.values(COMMANDS).map((spellings) => `/${spellings[language]} `);
  return (line) => {
    const candidates = words.filter((word) => word.startsWith(line.toLowerCase()));
    return [candidates.length === 1 ? candidates : [], line];
  };
}
