/** What the words of a line suggest. They break ties; the panel and the prefix come first. */
export const CUES = [
  'accepted',
  'refused',
  'hit',
  'miss',
  'won',
  'lost',
  'waiting',
  'started',
  'yourTurn',
  'winner',
  'notice',
] as const;
export type Cue = (typeof CUES)[number];

/** A teacher's own patterns, by cue. A line that matches one means that, whatever else it says. */
export type Patterns = Readonly<Partial<Record<Cue, readonly string[] | undefined>>>;

function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![a-z])(?:${alternatives.join('|')})`);
}

// Lines are folded to lower case with no accents, and `@` stands for an account's name.
// `.{1,2}` stands for an accented letter, which a wrong encoding turns into anything.
const LETTER = '(?:consonante|vocal|letra|consonant|vowel|letter)';
const ABSENT = 'no (?:existe|esta|aparece|se encuentra|pertenece)';
const PHRASE = '(?:frase|refr.{1,2}n|panel|palabra)';

const NEGATED = anyOf(
  'no (?:\\S+ ){0,3}(?:correct|v.{1,2}lid|registr|exist|encontr|coincid|reconoc|disponible|permit|admit|soport|autentic|identific|logu|implement)',
  'ya (?:\\S+ ){0,3}(?:exist|registrad|en uso|usad|conectad|logu|dentro|jugando|en (?:una |la )?(?:partida|cola)|dich|pedid|elegid|probad|intentad|utilizad|introducid|iniciad|validad|identificad|autenticad|salid)',
  'not (?:\\S+ ){0,2}(?:valid|found|allowed|logged|in a game|your turn|enough|recogni|regist)',
);

const FIRM_REFUSAL = anyOf(
  NEGATED.source,
  'inv.{1,2}lid|incorrect|err.{1,2}ne[oa]|(?<!sin |no )error|desconocid|denegad|rechazad|prohibid|repetid|ocupad|en uso|existente\\W*$',
  'no (?:se )?(?:puede|entiend|conozco|tienes?\\b|est.{1,2}s? (?:en (?:una|ninguna|partida)|jugando)|has? (?:inici|intro)|es (?:tu|su|una?)\\b|(?:te|le) toca)',
  'insuficient|espera?e? (?:a )?(?:tu|su) turno|uso:|ayuda:|formato|sintaxis|llen[oa]\\b|demasiad',
  '(?:servidor|aforo|sala|cupo) (?:est.{1,2} )?(?:complet|saturad)|al completo|sin plazas|no quedan (?:plazas|huecos)|server full',
  'unknown|already|cannot|can.t|wrong|usage|denied|too (?:long|many)|is full|taken',
);

/** "Debes enviar la clave" refuses a game, but it also follows an accepted name. */
const DEMAND = anyOf(
  'debes?\\b|tienes? que|primero\\b|antes (?:de|para)\\b|necesit|no hay\\b|faltan? (?:argument|par.{1,2}m|dato|el |la )|must\\b',
);

const WORDS: Readonly<Record<Cue, RegExp>> = {
  accepted: anyOf(
    'correct[oa]',
    'validad[oa]',
    '.{1,2}xito',
    'bienvenid',
    'cread[oa]',
    'registrad[oa]',
    'success',
    'welcome',
  ),
  refused: anyOf(FIRM_REFUSAL.source, DEMAND.source),
  hit: anyOf(
    'existe',
    'aciert[oa]\\b',
    'acert(?:aste|ado)\\b',
    'correct[oa]?\\b',
    'aparece',
    `est.{1,2} en (?:la|el) ${PHRASE}`,
    'hit\\b',
  ),
  miss: anyOf(
    `(?:${ABSENT}|no hay|no contiene) (?:(?:la|esa|esta|ninguna|dicha) )?(?:${LETTER}|\\W?[a-z]\\W*(?: en |$|[.,;:!]))`,
    `${LETTER}\\b.{0,8} (?:${ABSENT}|no encontrada|is not in|not found|inexistente)`,
    `${ABSENT}(?: en (?:la|el) ${PHRASE}|\\W*$)`,
    'aparece 0\\b|(?<!\\d)0 (?:veces|aparicion|coincidencia)|no such letter|miss\\b',
  ),
  won: anyOf(
    'enhorabuena',
    'felici',
    'has? (?:ganado|acertado|resuelto)',
    'resuelt[oa]\\b',
    'correct[oa]?\\b',
    'ganaste',
    'acertaste',
    'congrat',
    'you w[io]n',
  ),
  lost: anyOf(
    '(?:mejor|mala|m.{1,2}s) suerte|lo s(?:iento|entimos)|has? (?:perdido|fallado)|perdiste|fallaste|fall[oa]\\b|incorrect|err.{1,2}ne[oa]',
    'no (?:es|era) (?:la|el|esa|ese|correct)|no (?:se |lo |la )?(?:has? )?(?:acertad|resuelt|adivinad|ganad)|better luck|you los|wrong',
  ),
  waiting: anyOf(
    'esper(?!\\w* (?:a )?(?:tu|su) turno)',
    'cola\\b',
    'faltan? \\d',
    'suficientes jugadores',
    'avisa',
    'buscando',
    'wait(?! (?:for )?your turn)',
    'queue',
  ),
  started: anyOf(
    '(?<!cuando )empieza',
    'comienza',
    'ha (?:comenzado|empezado)',
    'iniciada',
    'iniciando',
    'va a (?:comenzar|empezar)',
    'start(?:s|ed|ing)',
  ),
  yourTurn:
    /(?<!no |cuando |esper\w* (?:a )?|for |not |wait )(?:es (?:tu|su) turno|te toca(?! (?:esperar|mirar))|your turn)|^\W*(?:tu|su) turno/,
  winner: anyOf(
    'ganador(?:a|es)?\\b',
    'gan(?:a|an|o|as|aste)\\b',
    'h(?:a|an|as|abeis) ganado',
    'vence',
    'campe.{1,2}n',
    'victoria (?:de|para)',
    'empat',
    'winners?\\b',
    'wins\\b',
    'you w[io]n',
    'won\\b',
  ),
  notice: anyOf(
    '(?:se ha|acaba de) conecta',
    'nuev[oa] (?:cliente|conexi|jugador conectado|usuario conectado)',
    '(?:hay )?\\d+ (?:clientes|usuarios|jugadores) (?:conectados|en l.{1,2}nea)',
    'has (?:connected|joined the server)',
  ),
};

// "Acertadas: 3" and "2 fallos" are statistics, and say nothing of this move.
const TALLY =
  /\b(?:acier|acert|fall|ganad[ao]s|perdid|victorias|derrotas|resuelt|(?:in)?correctas|errores|wins|won|los[set])\w*\s*[:=]\s*\d+|\bhas? (?:acertado|fallado|perdido|resuelto) \d+|\d+\s+(?:\w+\s+)?(?:aciertos?|acertadas?|fallos?|falladas?|wins?)\b/g;

export function cuesOf(plain: string): Set<Cue> {
  const words = plain.replace(TALLY, ' ');
  const cues = new Set(CUES.filter((cue) => WORDS[cue].test(words)));
  if (NEGATED.test(words.split(/[.!] /)[0] ?? ''))
    for (const cue of ['accepted', 'hit', 'won'] as const) cues.delete(cue);
  if (cues.has('miss') || cues.has('lost')) cues.delete('hit');
  // The outcome comes first, and what follows it may be a tally in words.
  if (cues.has('lost') && cues.has('won'))
    cues.delete(words.search(WORDS.won) < words.search(WORDS.lost) ? 'lost' : 'won');
  return cues;
}

export function refusesFirmly(plain: string): boolean {
  return FIRM_REFUSAL.test(plain.replace(TALLY, ' '));
}
