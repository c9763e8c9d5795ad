import type { Figures } from '../../../../protocol/ruleta/figures.js';
import {
  DEFAULT_TOLERANCES,
  describeReading,
  type OpenPoint,
} from '../../../../protocol/ruleta/open-points.js';
import { type Block, defineTexts, type Message, type Policy, type Section } from '../../../kit/engine.js';
import { texts } from './texts.js';

/**
 * The points that the handout leaves open. On the others it gives a rule, and that the bench forgives
 * more is no business of the class's.
 */
// biome-ignore format: one point a row
const choices = defineTexts('ruleta.handout.choice', {
  registering: { en: 'Whether registering also logs in.', es: 'Si registrarse inicia también la sesión.' },
  'second-login': { en: 'Whether a user may log in on two connections at once.', es: 'Si un usuario puede entrar por dos conexiones a la vez.' },
  'name-length': { en: 'Whether names and passwords have a longest length, of 8 characters or more.', es: 'Si nombres y claves tienen una longitud máxima, de 8 caracteres o más.' },
  'command-case': { en: 'Whether commands are also taken in another letter case.', es: 'Si los comandos valen también cambiando mayúsculas y minúsculas.' },
  'extra-client': { en: 'Whether one client too many is refused as it connects, or as it logs in.', es: 'Si al cliente que sobra se le rechaza al conectar o al identificarse.' },
  'letter-case': { en: 'Whether a letter may be asked for in either case, or only in one.', es: 'Si una letra se puede pedir en mayúscula y en minúscula, o solo de una forma.' },
  accents: { en: 'Whether a plain vowel also reveals its accented form.', es: 'Si una vocal sin tilde descubre también la acentuada.' },
  'repeated-letter': { en: 'Whether a repeated letter is refused, or accepted for no points.', es: 'Si una letra repetida se rechaza, o se acepta sin dar puntos.' },
  'resolver-matching': { en: 'Whether RESOLVER overlooks accents, punctuation and extra spaces.', es: 'Si RESOLVER pasa por alto tildes, signos de puntuación y espacios de más.' },
  'full-panel': { en: 'Whether filling the panel wins the game, or RESOLVER is still needed.', es: 'Si completar el panel gana la partida, o aún hace falta RESOLVER.' },
  'resolver-attempt': { en: 'Whether RESOLVER counts as an attempt.', es: 'Si RESOLVER cuenta como intento.' },
  'repeated-attempt': { en: 'Whether a repeated letter counts as an attempt.', es: 'Si una letra repetida cuenta como intento.' },
  'abandoned-game': { en: 'Whether leaving a game counts as a phrase failed.', es: 'Si abandonar una partida cuenta como frase fallada.' },
  'group-statistics': { en: 'Whether group games count in the statistics.', es: 'Si las partidas en grupo cuentan en la estadística.' },
  'turn-order': { en: 'Who starts at a table, and in which fixed order the turn goes round.', es: 'Quién empieza en una mesa, y en qué orden fijo rota el turno.' },
  'group-winner': { en: 'Whether the right phrase makes its player the winner, or whoever has most points.', es: 'Si con la frase correcta gana quien la envía, o quien tiene más puntos.' },
  'junk-out-of-turn': { en: 'Whether an unknown message out of turn is refused as invalid, or as out of turn.', es: 'Si un mensaje desconocido fuera de turno se rechaza por no válido o por no tener el turno.' },
});

const EITHER_GAME = ['solo.start', 'group.start'];

/** A point arises only with one of these clauses or cases. */
const ARISES_IN: Readonly<Partial<Record<OpenPoint, readonly string[]>>> = {
  'text-spelling': ['reply.wording'],
  'register-name': ['command.spelling/register-variants'],
  'register-dash': ['command.spelling/register-variants'],
  'resolver-attempt': ['solo.score'],
  'refused-attempt': ['solo.score'],
  'repeated-attempt': ['solo.score'],
  'solo-vowels': ['solo.hit'],
  'refused-move': ['group.pass-turn'],
  'junk-out-of-turn': ['group.turn'],
  'repeated-letter': EITHER_GAME,
  'vowel-answer': EITHER_GAME,
  accents: EITHER_GAME,
  'resolver-matching': EITHER_GAME,
  'letter-case': EITHER_GAME,
  'full-panel': EITHER_GAME,
  'turn-order': ['group.pass-turn'],
  'group-winner': ['group.solve'],
  'group-statistics': ['solo.stats'],
  'abandoned-game': ['solo.stats'],
  'extra-client': ['capacity.ceiling'],
};

interface Point {
  readonly id: string;
  /** The policy takes every reading that the bench takes by default. */
  readonly isUntouched: boolean;
  /** The reading to follow. */
  readonly best: Message | undefined;
  readonly forbidden: readonly Message[];
  /** The reference server's reading, where it is forbidden. */
  readonly caution: Message | undefined;
}

/** The points that an edition's own words leave no doubt about. */
function closedBy({ commands, texts: own }: Figures): OpenPoint[] {
  return [
    ...(commands?.register ? (['register-name', 'register-dash'] as const) : []),
    ...(commands?.user === null ? (['after-wrong-password'] as const) : []),
    ...(own?.['vowel-hit'] || own?.['vowel-miss'] ? (['vowel-answer'] as const) : []),
  ];
}

function pointsOf(
  { openPoints, strict, figures }: Policy<Figures>,
  isJudged: (id: string) => boolean,
): Point[] {
  const moot = Object.entries(ARISES_IN).flatMap(([point, ids]) => (ids.some(isJudged) ? [] : point));
  return Object.entries(openPoints)
    .filter(([id]) => ![...moot, ...closedBy(figures)].includes(id))
    .map(([id, worths]) => {
      const readings = Object.entries(worths)
        .filter(([name]) => name !== 'bare-panel' || isJudged('solo.start'))
        .map(([name, worth]) => ({
          passes: worth === 'pass',
          usuallyPasses: DEFAULT_TOLERANCES[id]?.[name] === 'pass',
          fails: worth === 'fail' || (strict && worth === 'warn'),
          text: describeReading(id, name),
        }));
      const [reference] = readings;
      return {
        id,
        isUntouched: readings.every(({ passes, usuallyPasses }) => passes || !usuallyPasses),
        best: (readings.find(({ passes }) => passes) ?? readings.find(({ fails }) => !fails))?.text,
        forbidden: readings.filter(({ fails }) => fails).map(({ text }) => text),
        caution: reference?.fails ? texts.caution({ reading: reference.text }) : undefined,
      };
    });
}

function settled(points: readonly Point[]): Block[] {
  const rows = points.flatMap(({ best = '', forbidden }) => forbidden.map((reading) => [best, reading]));
  const list = points.flatMap(({ isUntouched, best, forbidden }) =>
    best && !isUntouched && forbidden.length === 0 ? [best] : [],
  );
  const blocks = [
    ...(list.length > 0 ? [{ list }] : []),
    ...(rows.length > 0 ? [{ head: [texts.allowed(), texts.forbidden()], rows }] : []),
  ];
  return blocks.length > 0 ? [{ paragraph: texts.prevail() }, ...blocks] : [];
}

/** How the policy settles each open point, and where the reference server then sets a bad example. */
export function openPointsOf(
  policy: Policy<Figures>,
  isJudged: (id: string) => boolean,
): { sections: Section[]; cautions: Message[] } {
  const points = pointsOf(policy, isJudged);
  const list = Object.entries(choices)
    .filter(([point]) => points.some(({ id, isUntouched }) => id === point && isUntouched))
    .map(([, choice]) => choice());
  return {
    sections: [
      { title: texts.settled(), blocks: settled(points) },
      { title: texts.open(), blocks: list.length > 0 ? [{ paragraph: texts.yourChoice() }, { list }] : [] },
    ],
    cautions: points.flatMap(({ caution }) => caution ?? []),
  };
}
