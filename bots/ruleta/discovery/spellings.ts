import { type CommandName, STATEMENT_COMMANDS, STATEMENT_REGISTERS } from '../dialect.js';
import type { Remote } from '../remote.js';

interface Usual {
  /** Picks this command's name out of a menu. */
  readonly inMenus: RegExp;
  readonly names: readonly string[];
  readonly blanks: readonly string[];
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
      'PARTIDA_INDIVIDUAL',
      'PARTIDA INDIVIDUAL',
      'PARTIDAINDIVIDUAL',
      'INDIVIDUAL',
      'PARTIDA-SOLO',
      'JUGAR-INDIVIDUAL',
      'JUEGO-INDIVIDUAL',
      'INICIAR-PARTIDA',
      'JUGAR',
    ],
    blanks: [''],
  },
  group: {
    inMenus: /GRUP|COLECTIV|MULTI/,
    names: [
      'PARTIDA_GRUPO',
      'PARTIDA GRUPO',
      'PARTIDAGRUPO',
      'PARTIDA-GRUPAL',
      'PARTIDA_GRUPAL',
      'PARTIDA-COLECTIVA',
      'PARTIDA_COLECTIVA',
      'PARTIDA-MULTIJUGADOR',
      'GRUPO',
      'MULTIJUGADOR',
      'JUGAR-GRUPO',
      'INICIAR-PARTIDA',
      'INICIAR_PARTIDA',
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
  const shown = (menus.match(/\/?[A-ZÑ][A-ZÑ_-]{2,}[A-Z]/g) ?? []).filter((word) => inMenus.test(word));
  const templates = (words: readonly string[]): string[] =>
    words.flatMap((word) => blanks.map((blank) => word + blank));
  const [first = '', ...others] = statementSpellings(name);
  return [...new Set([first, ...templates(shown), ...others, ...templates(names)])];
}
