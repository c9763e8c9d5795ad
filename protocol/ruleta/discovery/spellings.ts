import { type CommandName, STATEMENT_COMMANDS, STATEMENT_REGISTERS } from '../client/dialect.js';
import type { Remote } from '../client/remote.js';

interface Usual {
  /** Picks this command's name out of a menu. */
  readonly inMenus: RegExp;
  readonly names: readonly string[];
  readonly blanks: readonly string[];
}

/** Each name of two words, joined in each way. */
function joined(...names: string[]): string[] {
  return ['-', '_', ' ', ''].flatMap((joint) => names.map((name) => name.replace(' ', joint)));
}

const USUAL: Readonly<Record<Exclude<CommandName, 'join'>, Usual>> = {
  register: {
    inMenus: /REGIST|ALTA|SIGNUP/,
    names: ['REGISTRO', 'REGISTER', 'REGISTRAR', 'REGISTRARSE'],
    blanks: [' -u {user} -p {password}', ' {user} {password}'],
  },
  user: { inMenus: /^(?:USU|USER)/, names: ['USER', 'LOGIN'], blanks: [' {user}'] },
  password: {
    inMenus: /PASS|CLAVE|CONTRASE/,
    names: ['PASS', 'CLAVE', 'CONTRASENA', 'CONTRASEÑA'],
    blanks: [' {password}'],
  },
  solo: {
    inMenus: /INDIV|SOLO|SINGLE/,
    names: [
      ...joined('PARTIDA INDIVIDUAL'),
      'INDIVIDUAL',
      'PARTIDA-SOLO',
      'JUGAR-INDIVIDUAL',
      'JUEGO-INDIVIDUAL',
      ...joined('INICIAR PARTIDA'),
      'JUGAR',
    ],
    blanks: [''],
  },
  group: {
    inMenus: /GRUP|COLECTIV|MULTI|PARTIDA$/,
    names: [
      ...joined('PARTIDA GRUPO'),
      ...joined('INICIAR PARTIDA'),
      ...joined('PARTIDA GRUPAL', 'PARTIDA COLECTIVA'),
      'PARTIDA-MULTIJUGADOR',
      'GRUPO',
      'MULTIJUGADOR',
      'JUGAR-GRUPO',
    ],
    blanks: [''],
  },
  consonant: { inMenus: /^CONS|^LETRA/, names: ['LETRA', 'CONSONANT'], blanks: [' {letter}'] },
  vowel: { inMenus: /VOCAL|VOWEL|^LETRA/, names: ['LETRA', 'VOWEL', 'COMPRAR'], blanks: [' {letter}'] },
  solve: {
    inMenus: /^RES[OU]|SOLUC|SOLVE|ADIVIN/,
    names: ['SOLUCION', 'RESPUESTA', 'ADIVINAR', 'SOLVE'],
    blanks: [' {phrase}'],
  },
  quit: { inMenus: /SALIR|EXIT|QUIT|DESCONECT/, names: ['EXIT', 'QUIT', 'DESCONECTAR'], blanks: [''] },
};

export type Spelt = keyof typeof USUAL;

/** The statement's own spellings. Letter case is an open point. */
export function statementSpellings(name: Spelt): string[] {
  const spellings = name === 'register' ? STATEMENT_REGISTERS : [STATEMENT_COMMANDS[name]];
  return [...spellings, ...spellings.slice(0, 2).map((template) => template.toLowerCase())];
}

/** What to try for a command, likeliest first: the statement's, then any that a menu shows, then the usual ones. */
export function spellingsOf(name: Spelt, remote: Remote, menus: string, wide: boolean): string[] {
  const given = remote.given.commands?.[name];
  if (given !== undefined) return given === null ? [] : [given];
  if (!wide) return name === 'register' ? [...STATEMENT_REGISTERS] : [STATEMENT_COMMANDS[name]];

  const { inMenus, names, blanks } = USUAL[name];
  const words = [/\/?[A-ZÑ][A-ZÑ_-]{2,}[A-Z]/g, /\b[A-Z]{4,} [A-Z]{4,}\b/g].flatMap(
    (word) => menus.match(word) ?? [],
  );
  const shown = words.filter((word) => inMenus.test(word) && (blanks[0] === '' || !word.includes(' ')));
  const templates = (keywords: readonly string[]): string[] =>
    keywords.flatMap((word) => blanks.map((blank) => word + blank));
  const [first = '', ...others] = statementSpellings(name);
  return [...new Set([first, ...templates(shown), ...others, ...templates(names)])];
}
