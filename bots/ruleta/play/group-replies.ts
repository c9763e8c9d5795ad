import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import { fold, isVowel } from '../../../protocol/ruleta/letters.js';
import { SPEAKS_OF_FUNDS } from '../../../protocol/ruleta/numbers.js';
import { HOLE, type Panel } from '../../../protocol/ruleta/panel.js';
import type { Line, Reply } from '../../../protocol/ruleta/reply.js';

// What a player who does not hold the other seats has to read from the server's words.

const WAIT_YOUR_TURN =
  /esper\w* (?:a )?(?:tu|su) turno|no es (?:tu|su) turno|no (?:te|le) toca|fuera de turno|not your turn|wait (?:for )?your turn/;
const NO_GAME =
  /ninguna partida|no (?:hay|est.{1,2}s? en) (?:una )?partida|no est.{1,2}s? jugando|not in a game|no game/;
const REPEATED = /repetid|\bya (?:se|ha|has|han|fue|esta|sali|dij|pedi|proba|usa)|already/;
const NAMES_THE_HOLDER =
  /(?:\bturno(?: (?:de|del|para)\b| ?[:=])|\ble toca al?\b|^(?:ahora juega|esta jugando)\b|\bturn(?: of|:)|^va el\b)\W*(?:el )?(?:(?:jugador|player|usuario)\W*)?(@|\d+|[a-z]\w*)/g;
const TURN_IS_OVER = /pierde|perdido|termin|fin del|fuera de/;
const GAME_OVER =
  /^\W*fin\b(?! del? turno)|fin del? (?:la partida|partida|juego)|(?:partida|juego) (?:se )?(?:ha |ya se )?(?:sido )?(?:termin|finaliz|acab|cancel)|ha resuelto|victoria es|se lleva la partida|game over/;
const EARNS_POINTS = /gan\w+ \+?\d+/;
const LEAVES =
  /ha salido|sale de|abandon|desconect|se ha (?:ido|marchado)|ha dejado|deja (?:el|la)|se va\b|has left|left the/;
// "Una vocal a 50" names no letter, so only the words that report a move may follow it.
const NAMED_LETTER =
  /\b(consonante|vocal|letra|(?:pide|dice|elige|prueba|con) la|consonant|vowel|letter)\W{1,3}([a-z])(?=\s*$|\s*[^\w\s]|\s(?:y|pero|no|si|esta|aparece)\b)/;

export type Objection = 'turn' | 'no-game' | 'repeat' | 'funds' | 'other';

/** Why a move was refused. */
export function objectionIn({ lines }: Reply): Objection {
  const has = (words: RegExp): boolean => lines.some((line) => words.test(line.plain));
  if (has(WAIT_YOUR_TURN)) return 'turn';
  if (has(NO_GAME) || has(GAME_OVER)) return 'no-game';
  if (has(REPEATED)) return 'repeat';
  return has(SPEAKS_OF_FUNDS) ? 'funds' : 'other';
}

/** True even where another player's move came in the same read, with its panel. */
export function refusesTheTurn({ lines }: Reply): boolean {
  return lines.some(
    (line) =>
      WAIT_YOUR_TURN.test(line.plain) &&
      !line.cues.has('miss') &&
      (line.prefix?.says === 'err' || line.plain.search(WAIT_YOUR_TURN) === 0),
  );
}

interface Listener {
  readonly name: string;
  /** The number that the server gave its seat. */
  readonly number: number | undefined;
}

/** The last word on whose turn it is. `unclear` names a seat by a number that may be the listener's. */
export function turnIn({ lines }: Reply, listener: Listener): 'mine' | 'theirs' | 'unclear' | undefined {
  return lines.map((line) => turnInLine(line, listener)).findLast((turn) => turn !== undefined);
}

function turnInLine(line: Line, { name, number }: Listener): ReturnType<typeof turnIn> {
  if (line.cues.has('yourTurn')) return 'mine';
  const match = [...line.plain.matchAll(NAMES_THE_HOLDER)].at(-1);
  if (!match || TURN_IS_OVER.test(line.plain.slice(Math.max(0, match.index - 12), match.index)))
    return undefined;
  const [, holder = ''] = match;
  if (holder === '@') {
    const namesBefore = line.plain.slice(0, match.index).split('@').length - 1;
    return line.names[namesBefore] === name.toLowerCase() ? 'mine' : 'theirs';
  }
  const [digits] = /\d+$/.exec(holder.replace(/^(?!j?\d).*/, '')) ?? [];
  if (digits === undefined) return line.names.includes(name.toLowerCase()) ? 'unclear' : 'theirs';
  if (number === undefined) return 'unclear';
  return Number(digits) === number ? 'mine' : 'theirs';
}

/** The letters that the report of other players' moves names. A line that also offers `RESOLVER` is a menu. */
export function lettersIn({ lines, panels }: Reply): string[] {
  if (panels.length === 0) return [];
  return lines.flatMap(({ plain, text }) => {
    const [, noun = '', letter] = NAMED_LETTER.exec(plain) ?? [];
    if (plain.includes('resolver')) return [];
    // Folding has turned ñ into n.
    if (letter === undefined || (letter === 'n' && /(?<!\p{L})ñ(?!\p{L})/iu.test(text))) return [];
    const misnamed = isVowel(letter) ? noun.startsWith('conso') : noun.startsWith('vo');
    return misnamed ? [] : [letter];
  });
}

/** By its words, or by showing the whole phrase: one letter does not uncover several. */
export function endsTheTable({ reply, panel, gains }: Answer): boolean {
  if (panel?.holes === 0 && new Set(gains.map(fold)).size > 2) return true;
  return reply.lines.some(
    ({ plain, cues, declared }) =>
      GAME_OVER.test(plain) || (cues.has('winner') && (declared || !EARNS_POINTS.test(plain))),
  );
}

export function reportsDeparture({ lines }: Reply): boolean {
  return lines.some(({ plain }) => LEAVES.test(plain));
}

/** The phrase, where the end of a game shows it. A quoted `RESOLVER` is only somebody's guess. */
export function solutionIn({ text }: Reply, panel: Panel): string | undefined {
  const words = panel.text.match(/[\p{L}_]+/gu) ?? [];
  const pattern = words.map((word) => fold(word).replaceAll(HOLE, '\\p{L}')).join('\\P{L}+');
  const rows = fold(text).split(/[\r\n]+/);
  const shown = rows.filter((row) => !row.includes('resolver')).join('\n');
  return new RegExp(`(?<!\\p{L})${pattern}(?!\\p{L})`, 'u').exec(shown)?.[0];
}
