import type { Reply } from './reply.js';

/** A seat as a server names it: by account, by number, or as the one who is being told. */
export type SeatName = { readonly user: string } | { readonly number: number } | 'listener';

const SEAT =
  '(?:@(\\d+)|(?:(?<![a-z])(?:jugador|player|asiento|cliente|socket|usuario|[jp]) ?[#<\\[]?|[#<])(\\d+)>?)';
const WINS =
  '(?:ganador(?:a|es)?(?:\\(es\\))?|gan(?:an|a|o)|han? ganado|vence(?:dor)?|campe.{1,2}n|victoria|empat\\w+|winners?|wins|won|🥇|🏆|👑|1(?:o|º|°|er)(?: puesto| lugar)?|primer (?:puesto|lugar))';
const LINK =
  '(?:[ :=>!,-]|es\\b|son\\b|el\\b|la\\b|de\\b|para\\b|entre\\b|ha sido|partida|juego|mesa|ronda|usuario|is\\b|jugador(?= ?@))*';
const SECOND_PERSON =
  /(?<!no )(?:(?<![a-z])h?as ganado(?! \d)|ganaste|ganas\b|eres (?:el|la) (?:ganador|vencedor|campe)|you w[io]n)/;

/** Account names become `@0`, `@1`…, so that a match can say which. */
function numbered(reply: Reply): { text: string; names: string[] } {
  const names = reply.lines.flatMap((line) => line.names);
  let next = 0;
  const text = reply.lines.map((line) => line.plain).join('\n');
  return { text: text.replaceAll('@', () => `@${next++} `), names };
}

function seatOf(match: readonly (string | undefined)[], names: readonly string[]): SeatName {
  const [, nameIndex, number] = match;
  return nameIndex === undefined ? { number: Number(number) } : { user: names[Number(nameIndex)] ?? '' };
}

/** Whom the reply names as winner. Empty where it speaks of a winner in a way that cannot be read. */
export function winnersIn(reply: Reply): SeatName[] | undefined {
  const { text, names } = numbered(reply);
  if (SECOND_PERSON.test(text)) return ['listener'];
  const readings = [
    `(?<![a-z])${WINS}${LINK}(?::\\n${LINK})?${SEAT}`,
    `${SEAT}(?:[ (]|con|\\d|puntos|pts|\\)|es (?:el|la)|se lleva la|is the|<-*|\\[|\\*)*${WINS}(?![a-z])`,
    `(?<![a-z])${WINS}[^.\\n@]{0,40}?${SEAT}`,
  ];
  for (const reading of readings) {
    const matches = [...text.matchAll(new RegExp(reading, 'g'))];
    if (matches.length > 0) return matches.map((match) => seatOf(match, names));
  }
  const declared = reply.lines.find((line) => line.declared && line.cues.has('winner'));
  if (declared?.names[0]) return [{ user: declared.names[0] }];
  return reply.lines.some((line) => line.cues.has('winner')) ? [] : undefined;
}

/** Each seat that is followed by a number, as in a table of scores. */
export function scoreboardIn(reply: Reply): { seat: SeatName; points: number }[] {
  const { text, names } = numbered(reply);
  const rows = text.matchAll(new RegExp(`${SEAT}(?!\\d)[^\\d@\\n.;,|]{1,24}(\\d+)`, 'g'));
  return [...rows].map((row) => ({ seat: seatOf(row, names), points: Number(row[3]) }));
}

/** The number that a server gave this listener's seat, as in "Eres el jugador 2". */
export function ownNumberIn(reply: Reply): number | undefined {
  const match = /(?:eres|es usted|you are) (?:el |la )?(?:jugador|player)(?: numero)? ?#?(\d+)/.exec(
    numbered(reply).text,
  );
  return match ? Number(match[1]) : undefined;
}

/** The number of the seat that is given the turn, as in "Turno del jugador 2". */
export function numberOnTurnIn(reply: Reply): number | undefined {
  const given = new RegExp(`(?:turno (?:de|del|para el)|toca al?) ${SEAT}`, 'g');
  const number = [...numbered(reply).text.matchAll(given)].at(-1)?.[2];
  return number === undefined ? undefined : Number(number);
}
