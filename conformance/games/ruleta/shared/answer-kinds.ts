import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { aside, defineText, type Message, type Stage, type Text } from '../../../kit/engine.js';
import { isRefusal } from '../assertions.js';
import type { Bench, RuletaScene } from '../bench.js';
import type { ClauseId } from '../clauses.js';
import { findings } from '../findings.js';
import { someoneSolves } from './group-endings.js';
import { consonantsPaid } from './points.js';
import {
  arrival,
  type Contrast,
  cased,
  junkInLobby,
  loss,
  moveInLobby,
  naming,
  passwordFirst,
  playAsGuest,
  registration,
  rightPassword,
  soloStep,
  vowelForNothing,
  wrongPassword,
} from './samples.js';
import { fullGames } from './solo.js';
import { walk } from './table.js';

/** One of the answers that the statement speaks of, and how to draw it from a server. */
export interface AnswerKind {
  readonly id: string;
  /** Completes "the answer to …". */
  readonly title: Message;
  /** The clause that fails if the server does the wrong thing here, whatever it says. */
  readonly clause: ClauseId;
  readonly refuses: boolean;
  /** Odd input waits until ordinary play has been judged. What the prelude has drawn anyway is judged there. */
  readonly stage: Stage;
  readonly sample: (bench: Bench) => Promise<Contrast>;
}

type Row = Pick<AnswerKind, 'clause' | 'sample'> & Partial<Pick<AnswerKind, 'refuses' | 'stage'>> & Text;

function from<T>(
  scene: RuletaScene<T>,
  pick: (result: T) => Contrast | Answer | undefined,
  cause: ClauseId,
): Row['sample'] {
  return async (bench) => {
    const picked = pick(await bench.watch(scene));
    if (!picked) return aside(findings.needs({ cause }));
    return 'answer' in picked ? picked : { answer: picked };
  };
}

function row<T>(
  clause: ClauseId,
  scene: RuletaScene<T>,
  pick: (result: T) => Contrast | Answer | undefined,
): Pick<Row, 'clause' | 'sample'> {
  return { clause, sample: from(scene, pick, clause) };
}

function letter(command: 'consonant' | 'vowel', outcome: 'hit' | 'miss'): Pick<Row, 'clause' | 'sample'> {
  return {
    clause: `solo.${outcome}`,
    sample: (bench) => soloStep(bench, command, outcome),
  };
}

const itself = <T>(result: T): T => result;

const greeting: RuletaScene<Answer | undefined> = async (bench) => (await bench.guest()).greeting;

const vowelAsConsonant: RuletaScene<Contrast> = async (bench) => {
  const control = (await soloStep(bench, 'consonant', 'miss')).answer;
  const { client } = await bench.soloGame();
  return { answer: await client.move('consonant', cased(bench, 'a'), 'invalid-letter'), control };
};

const ROWS: Readonly<Record<string, Row>> = {
  greeting: {
    en: 'a new connection',
    es: 'una conexión nueva',
    ...row('connection.greeting', greeting, itself),
  },
  registered: {
    en: 'a registration',
    es: 'un registro',
    ...row('register.new', registration, ({ first }) => first),
  },
  'name-taken': {
    en: 'registering a name that is taken',
    es: 'registrar un nombre ya usado',
    refuses: true,
    ...row('register.duplicate', registration, ({ first, second }) => ({
      answer: second,
      control: first,
    })),
  },
  'known-user': {
    en: 'a known name',
    es: 'un nombre conocido',
    ...row('login.user', naming, ({ known }) => known),
  },
  'unknown-user': {
    en: 'an unknown name',
    es: 'un nombre desconocido',
    refuses: true,
    ...row('login.user', naming, ({ known, unknown }) => ({ answer: unknown, control: known })),
  },
  'right-password': {
    en: 'the right password',
    es: 'la clave correcta',
    ...row('login.password', rightPassword, itself),
  },
  'wrong-password': {
    en: 'a wrong password',
    es: 'una clave errónea',
    refuses: true,
    ...row('login.password', wrongPassword, itself),
  },
  'password-first': {
    en: 'PASSWORD before USUARIO',
    es: 'PASSWORD antes de USUARIO',
    refuses: true,
    stage: 'odd',
    ...row('login.order', passwordFirst, itself),
  },
  'play-as-guest': {
    en: 'playing with no login',
    es: 'jugar sin identificarse',
    refuses: true,
    stage: 'odd',
    ...row('login.required', playAsGuest, itself),
  },
  'unknown-command': {
    en: 'an unknown command',
    es: 'un comando desconocido',
    refuses: true,
    stage: 'junk',
    ...row('command.unknown', junkInLobby, itself),
  },
  'no-game': {
    en: 'a move outside a game',
    es: 'una jugada fuera de partida',
    refuses: true,
    stage: 'odd',
    ...row('solo.no-game', moveInLobby, itself),
  },
  'solo-start': {
    en: 'PARTIDA-INDIVIDUAL',
    es: 'PARTIDA-INDIVIDUAL',
    ...row('solo.start', fullGames, ([game]) => game?.start),
  },
  'consonant-hit': {
    en: 'a consonant that is in the phrase',
    es: 'una consonante que está en la frase',
    ...letter('consonant', 'hit'),
  },
  'consonant-miss': {
    en: 'a consonant that is not in the phrase',
    es: 'una consonante que no está en la frase',
    ...letter('consonant', 'miss'),
  },
  'vowel-hit': {
    en: 'a vowel that is in the phrase',
    es: 'una vocal que está en la frase',
    ...letter('vowel', 'hit'),
  },
  'vowel-miss': {
    stage: 'repeated',
    en: 'a vowel that is not in the phrase',
    es: 'una vocal que no está en la frase',
    ...letter('vowel', 'miss'),
  },
  'invalid-letter': {
    en: 'an invalid letter',
    es: 'una letra no válida',
    refuses: true,
    stage: 'odd',
    ...row('solo.invalid-letter', vowelAsConsonant, itself),
  },
  won: {
    en: 'the right phrase',
    es: 'la frase correcta',
    ...row('solo.solve', fullGames, (games) => {
      const wins = games.flatMap(({ ending, steps }) =>
        ending?.won ? [{ ...ending, byLetter: ending.answer === steps.at(-1)?.answer }] : [],
      );
      return wins.find(({ byLetter }) => !byLetter)?.answer ?? wins[0]?.answer;
    }),
  },
  lost: {
    en: 'a wrong phrase',
    es: 'una frase errónea',
    clause: 'solo.solve-wrong',
    sample: async (bench) => {
      const answer = await bench.watch(loss);
      if (bench.remote.notebook.endings.isWin(answer)) bench.restsOn('solo.solve-wrong/lost');
      return { answer };
    },
  },
  waiting: {
    en: 'a player who must wait for a table',
    es: 'un jugador que debe esperar mesa',
    ...row('group.wait', arrival, ({ waits }) => waits[0]),
  },
  'group-start': {
    en: 'the player who fills a table',
    es: 'el jugador que completa la mesa',
    ...row('group.start', walk, ({ table }) => [...table.starts.values()].findLast((start) => start.opening)),
  },
  'group-hit': {
    en: 'a hit at a table',
    es: 'un acierto en la mesa',
    ...row(
      'group.start',
      walk,
      ({ table }) => table.moves.find((move) => move.kind === 'consonant-hit')?.answer,
    ),
  },
  'group-miss': {
    en: 'a miss at a table',
    es: 'un fallo en la mesa',
    ...row(
      'group.start',
      walk,
      ({ table }) => table.moves.find((move) => move.kind === 'consonant-miss')?.answer,
    ),
  },
  'out-of-turn': {
    en: 'a move out of turn',
    es: 'una jugada fuera de turno',
    refuses: true,
    ...row('group.turn', walk, ({ table, intrusion }) => ({
      answer: intrusion.answer,
      control: table.moves[0]?.answer,
    })),
  },
  'no-funds': {
    stage: 'ordinary',
    en: 'a vowel with no points',
    es: 'una vocal sin puntos',
    refuses: true,
    ...row('group.vowel-funds', vowelForNothing, itself),
  },
  'group-won': {
    stage: 'ordinary',
    en: 'the right phrase at a table',
    es: 'la frase correcta en la mesa',
    ...row('group.solve', someoneSolves('leader'), ({ exchange }) => exchange.answer),
  },
  'group-lost': {
    stage: 'ordinary',
    en: 'a wrong phrase at a table',
    es: 'una frase errónea en la mesa',
    ...row('group.solve-wrong', consonantsPaid, ({ ending }) => ending?.answer),
  },
};

function firstStageOf(clause: ClauseId): Stage {
  return clause.startsWith('group.') ? 'prelude' : clause.startsWith('solo.') ? 'alone' : 'login';
}

export const ANSWER_KINDS: readonly AnswerKind[] = Object.entries(ROWS).map(
  ([id, { en, es, clause, sample, refuses = false, stage = firstStageOf(clause) }]) => ({
    id,
    title: defineText(`ruleta.answer.${id}`, { en, es }),
    clause,
    sample,
    refuses,
    stage,
  }),
);

export async function sampleOf(
  bench: Bench,
  kind: AnswerKind,
): Promise<{ answer: Answer; refused: boolean }> {
  const { answer, control } = await kind.sample(bench);
  if (answer.missing) aside(findings[answer.missing]());
  return { answer, refused: kind.refuses && isRefusal(bench, answer, control) };
}
