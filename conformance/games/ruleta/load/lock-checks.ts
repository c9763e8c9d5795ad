import { OutOfLetters, type Table } from '../../../../protocol/ruleta/client/table.js';
import {
  blocked,
  defineTexts,
  fail,
  failConclusively,
  inconclusive,
  type Message,
} from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import { atSomeTable, walk } from '../shared/table.js';
import { provingRounds } from './proof.js';
import type { Dispute } from './referee.js';
import { type Objection, objectionToRounds, type TableRules } from './serial-order.js';
import { kept } from './session.js';
import { nthOrder, TableGame } from './tables/game.js';
import { type History, playedIn } from './tables/history.js';
import { TableWording } from './tables/wording.js';

// What the graded run's one table and the many tables of `load` share.

/**
 * Each order of three with its reverse, so that the player on turn is both before and after each other one.
 * Likely hits leave room for one accepted move only. Likely misses send the turn round within a round.
 */
const ROUNDS = [
  { nth: 0, hope: 'hit' },
  { nth: 5, hope: 'hit' },
  { nth: 1, hope: 'miss' },
  { nth: 2, hope: 'miss' },
  { nth: 3, hope: 'hit' },
  { nth: 4, hope: 'hit' },
] as const;

export const lockTexts = defineTexts('ruleta.lock', {
  turn: {
    en: 'In no order of these moves does the turn let just these players play.',
    es: 'En ningún orden de estas jugadas permite el turno que jueguen justo estos jugadores.',
  },
  panel: {
    en: 'A player was sent a panel that no order of these moves gives.',
    es: 'Un jugador recibió un panel que no sale con ningún orden de estas jugadas.',
  },
  score: {
    en: 'The accepted moves earn {name} {points} points, and the final scores do not show them.',
    es: 'Las jugadas aceptadas dan a {name} {points} puntos, y la puntuación final no los muestra.',
  },
  silent: { en: 'A move got no answer at all.', es: 'Una jugada no recibió ninguna respuesta.' },
  'refused-but-revealed': { en: 'A refused letter was revealed.', es: 'Se descubrió una letra rechazada.' },
  overheard: {
    en: 'A player was told of a move at another table.',
    es: 'Se contó a un jugador una jugada de otra mesa.',
  },
  unreadable: {
    en: 'The answers to simultaneous moves could not be told apart.',
    es: 'No se pudieron distinguir las respuestas a jugadas simultáneas.',
  },
});

export async function refusalOutOfTurn(bench: Bench): Promise<string> {
  const { intrusion } = await bench.recall(walk);
  if (bench.remote.habits.outOfTurn !== 'refused')
    blocked(
      bench.remote.habits.outOfTurn === 'played' ? ['group.turn/consonant'] : [],
      findings.needs({ cause: 'group.turn' }),
    );
  bench.restsOn(
    'group.turn/consonant',
    'group.turn/from-the-next-player',
    'group.turn/from-the-previous-player',
    'group.pass-turn/round-the-table',
    'group.pass-turn/consonant',
    ...(bench.remote.habits.erraticTurns ? (['group.keep-turn/consonant'] as const) : []),
  );
  return intrusion.answer.skeleton;
}

/** How this server talks and passes the turn when its players move one at a time. */
export async function tableProfile(bench: Bench): Promise<{ wording: TableWording; rules: TableRules }> {
  await refusalOutOfTurn(bench);
  const { table, steps, intrusion } = await bench.recall(walk);
  const { headline } = intrusion.answer;
  const wording = headline && new TableWording(table, headline);
  if (!wording || wording.isAmbiguous) return inconclusive(lockTexts.unreadable());
  const keepsAfter = (kind: string): boolean => {
    const after = steps.filter(({ move }) => move.kind === kind);
    return 2 * after.filter(({ move, next }) => move.player === next.player).length > after.length;
  };
  const rules = {
    keepsAfterHit: keepsAfter('consonant-hit'),
    keepsAfterMiss: keepsAfter('consonant-miss'),
    consonantPoints: bench.figures.consonantPoints,
    checksPanels: false,
    checksScores: false,
  };
  return { wording, rules };
}

function messageOf(objection: Objection, { names }: History): Message {
  if (objection.kind !== 'score') return lockTexts[objection.kind]();
  return lockTexts.score({ name: names[objection.seat] ?? '', points: objection.points });
}

export function failFor(bench: Bench, { history, objection }: Dispute, rules: TableRules): never {
  const rounds = provingRounds(history, objection, rules);
  const ending = objection.kind === 'score' ? (history.ending?.views ?? []) : [];
  const views = [...rounds.flatMap((round) => round.views), ...ending];
  // Silence, and a refusal of everyone, rest on time. The rest is in the bytes, where all of them have come.
  const certain =
    objection.kind === 'overheard' ||
    (objection.kind !== 'silent' &&
      history.rounds.every(({ tidy }) => tidy) &&
      rounds.every(({ calm }) => !calm));
  return (certain ? failConclusively : fail)(messageOf(objection, history), ...kept(bench, views));
}

function likelyLetters(table: Table, hope: 'hit' | 'miss', count: number): string[] {
  const letters: string[] = [];
  try {
    while (letters.length < count) {
      const letter = table.consonant(hope);
      letters.push(letter);
      table.tried.add(letter);
    }
    return letters;
  } finally {
    for (const letter of letters) table.tried.delete(letter);
  }
}

export async function mustLockOneTable(bench: Bench): Promise<void> {
  const { wording, rules } = await tableProfile(bench);
  // What other tables leak into this one is charged to isolation.
  const objectionTo = ({ rounds }: History): Objection | undefined =>
    objectionToRounds(
      rounds.map((round) => ({ ...round, overheard: undefined })),
      rules,
    );
  const setup = { party: bench, wording, answeredAt: 0, fits: (history: History) => !objectionTo(history) };

  await atSomeTable(bench, async (table) => {
    const game = new TableGame(setup, table);
    const seats = [...game.players.keys()];
    for (const { nth, hope } of ROUNDS) {
      const round = await game.play({
        order: nthOrder(seats, nth),
        letters: likelyLetters(table, hope, seats.length),
      });
      if (!round) throw new OutOfLetters();
      const objection = objectionTo(game.history);
      if (objection) failFor(bench, { history: game.history, objection }, rules);
      if (!playedIn(round)) await game.pause();
    }
    return game.history.rounds.some(playedIn) || inconclusive(lockTexts.unreadable());
  });
}
