import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { describeReading, type OpenPoint } from '../../../../protocol/ruleta/open-points.js';
import type { Message, Policy, Section } from '../../../kit/engine.js';
import { texts } from './texts.js';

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
  readonly allowed: readonly Message[];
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
    .filter(([point]) => ![...moot, ...closedBy(figures)].includes(point))
    .map(([point, worths]) => {
      const readings = Object.entries(worths).map(([name, worth]) => {
        const reading = describeReading(point, name);
        const fails = worth === 'fail' || (strict && worth === 'warn');
        return { fails, text: worth === 'warn' && !fails ? texts.warned({ reading }) : reading };
      });
      const [reference] = readings;
      return {
        allowed: readings.filter(({ fails }) => !fails).map(({ text }) => text),
        forbidden: readings.filter(({ fails }) => fails).map(({ text }) => text),
        caution: reference?.fails ? texts.caution({ reading: reference.text }) : undefined,
      };
    });
}

function alternatives([first, ...others]: readonly Message[]): Message | string {
  return first ? others.reduce((one, other) => texts.either({ one, other }), first) : '';
}

/** How the policy settles each open point, and where the reference server then sets a bad example. */
export function openPointsOf(
  policy: Policy<Figures>,
  isJudged: (id: string) => boolean,
): { sections: Section[]; cautions: Message[] } {
  const points = pointsOf(policy, isJudged);
  const rows = points
    .filter(({ forbidden }) => forbidden.length > 0)
    .map(({ allowed, forbidden }) => [alternatives(allowed), alternatives(forbidden)]);
  const list = points
    .filter(({ forbidden }) => forbidden.length === 0)
    .map(({ allowed }) => alternatives(allowed));
  return {
    sections: [
      {
        title: texts.settled(),
        blocks:
          rows.length > 0
            ? [{ paragraph: texts.prevail() }, { head: [texts.allowed(), texts.forbidden()], rows }]
            : [],
      },
      { title: texts.open(), blocks: list.length > 0 ? [{ paragraph: texts.yourChoice() }, { list }] : [] },
    ],
    cautions: points.flatMap(({ caution }) => caution ?? []),
  };
}
