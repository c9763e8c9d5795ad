import { nearest } from '../../../text/nearest.js';
import {
  keywordOf,
  SPELT,
  type Spelt,
  STATEMENT_COMMANDS,
  STATEMENT_REGISTERS,
  stated,
  statementSpellings,
} from '../client/dialect.js';
import type { Remote } from '../client/remote.js';

interface Usual {
  /** Picks this command's name out of a menu. */
  readonly inMenus: RegExp;
  readonly names: readonly string[];
  readonly blanks: readonly string[];
}

const JOINTS = ['-', '_', ' ', ''];

/** Each name of two words, joined in each way. */
function joined(...names: string[]): string[] {
  return JOINTS.flatMap((joint) => names.map((name) => name.replace(' ', joint)));
}

const USUAL: Readonly<Record<Spelt, Usual>> = {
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
  quit: {
    inMenus: /SALIR|EXIT|QUIT|DESCONECT/,
    names: ['Salir', 'EXIT', 'QUIT', 'DESCONECTAR'],
    blanks: [''],
  },
};

/** How a name that an edition has made up is usually mistyped. */
function misspellingsOf(keyword: string): string[] {
  const bare = keyword.replace(/^[^\p{L}\d]+/u, '');
  const words = bare.split(/[-_ ]+/);
  const unaccented = keyword.normalize('NFD').replace(/\p{M}/gu, '');
  return [keyword, bare, unaccented, ...JOINTS.map((joint) => words.join(joint))];
}

/**
 * What to try for a command, likeliest first: this edition's, the original statement's, any that a menu shows,
 * and then the usual ones.
 */
export function spellingsOf(name: Spelt, remote: Remote, menus: string, wide: boolean): string[] {
  const { figures } = remote;
  const given = remote.given.commands?.[name];
  if (given !== undefined) return given === null ? [] : [given];
  const own = stated(figures, name);
  const originals = name === 'register' ? STATEMENT_REGISTERS : [STATEMENT_COMMANDS[name]];
  // A one-step login cannot be spelt as either of two steps.
  const isOneStep = name === 'password' && remote.dialect.commands.user === null;
  const fits = (template: string): boolean =>
    name !== 'password' || template.includes('{user}') === isOneStep;
  if (!wide) return [...new Set([own, ...originals])].filter(fits);

  const { inMenus, names, blanks } = USUAL[name];
  const keyword = keywordOf(own);
  const isRenamed = keyword !== keywordOf(STATEMENT_COMMANDS[name]);
  const words = [/\/?[A-ZÑ][A-ZÑ_-]{2,}[A-Z]/g, /\b[A-Z]{4,} [A-Z]{4,}\b/g].flatMap(
    (word) => menus.match(word) ?? [],
  );
  const isLike = (word: string): boolean => inMenus.test(word) || (isRenamed && !!nearest(word, [keyword]));
  const shown = words.filter((word) => isLike(word) && (blanks[0] === '' || !word.includes(' ')));
  const forms = [own.slice(keyword.length), ...(isOneStep ? USUAL.register.blanks : blanks)];
  const othersNames = SPELT.flatMap((other) => (other === name ? [] : (figures.commands?.[other] ?? []))).map(
    keywordOf,
  );
  const templates = (keywords: readonly string[]): string[] =>
    keywords
      .filter((word) => !othersNames.includes(word))
      .flatMap((word) => forms.map((form) => word + form));
  const edition = figures.commands?.[name]
    ? [...statementSpellings(name, figures), ...templates(misspellingsOf(keyword))]
    : [];
  const original = statementSpellings(name, {});
  const likeliest = [own, ...original.slice(0, 1), ...templates(shown), ...edition, ...original];
  return [...new Set([...likeliest, ...templates(names)])].filter(fits);
}
