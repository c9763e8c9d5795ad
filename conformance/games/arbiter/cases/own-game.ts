// The rules of a user's own game are judged in whole matches of random moves, since nothing else is known of them.
import type { Options } from '../../../../protocol/arbiter/lines.js';
import { seededRandom } from '../../../kit/wire.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { type LiveMatch, MOST_MOVES } from '../live-match.js';
import { nearMisses } from '../tactics.js';

const check = checksAt('ordinary', ['own']);
const MOST_PLAYERS = 5;
const PLAYING = { matches: 6, ms: 1500 };
/** The server's own dice may hide a fault the second time. */
const RERUN = { matches: 60, ms: 8000 };

type Pick = (moves: readonly string[]) => string | undefined;

interface Plan {
  /** Of each match, by its number. */
  options?(bench: Bench, match: number): Options;
  /** Comes before each move. */
  before?(live: LiveMatch, pick: Pick): Promise<unknown>;
}

/** A slow server gets fewer matches, and at least two. */
async function playMatches(bench: Bench, { options, before }: Plan = {}): Promise<void> {
  const { matches, ms } = bench.isRerun ? RERUN : PLAYING;
  const random = seededRandom(`${bench.run.setup.seed} ${bench.caseId}`);
  const pick: Pick = (moves) => moves[random(moves.length || 1)];
  const deadline = performance.now() + ms;
  for (let match = 0; match < matches && (match < 2 || performance.now() < deadline); match++) {
    await bench.startOver();
    const live = await bench.match(options?.(bench, match));
    for (let moves = 0; moves < MOST_MOVES && !live.match.isOver; moves++) {
      await before?.(live, pick);
      if (!live.match.isOver) await live.move(pick(live.legal));
    }
  }
}

function everySize({ game, usualPlayers }: Bench, match: number): Options {
  const most = Math.max(usualPlayers, Math.min(MOST_PLAYERS, game.ranges.players.most));
  return { players: most - (match % (most - usualPlayers + 1)) };
}

function atTheLimits({ game }: Bench, match: number): Options {
  const end = match % 2 === 0 ? 'least' : 'most';
  return Object.fromEntries(Object.keys(game.brief).map((key) => [key, game.ranges[key]?.[end] ?? 0]));
}

/** Moves that were legal earlier, and others that are nearly so. */
function refusesTheIllegal(): Plan {
  const known = new Set<string>();
  return {
    async before(live, pick) {
      const { legal } = live;
      for (const move of legal) known.add(move);
      for (const moves of [[...known], nearMisses(legal).outside]) {
        const move = pick(moves.filter((each) => !legal.includes(each)));
        if (move !== undefined) await live.move(move);
      }
    },
  };
}

export const ownGameCases: readonly ArbiterCase[] = [
  check(
    'game.board/whole-matches',
    {
      en: 'Each player’s view is right all through matches with the least and the greatest options',
      es: 'La vista de cada jugador es correcta en partidas con las opciones mínimas y las máximas',
    },
    (bench) => playMatches(bench, { options: atTheLimits }),
  ),
  check(
    'game.score/whole-matches',
    {
      en: 'The scores are right all through a match',
      es: 'Las puntuaciones son correctas durante toda la partida',
    },
    (bench) => playMatches(bench),
  ),
  checksAt('ordinary', ['events'])(
    'game.events/whole-matches',
    {
      en: 'Each event is announced when the rules say',
      es: 'Cada suceso se anuncia cuando dicen las reglas',
    },
    (bench) => playMatches(bench),
  ),
  check(
    'game.end/whole-matches',
    {
      en: 'A match ends when the rules say, and no sooner',
      es: 'La partida acaba cuando dicen las reglas, y no antes',
    },
    (bench) => playMatches(bench),
  ),
  check(
    'game.result/whole-matches',
    { en: 'END names those with the highest score', es: 'END nombra a quienes tienen más puntos' },
    (bench) => playMatches(bench, { options: everySize }),
  ),
  check(
    'move.turn/whole-matches',
    {
      en: 'The turn follows the rules, at tables of each size',
      es: 'El turno sigue las reglas, en mesas de cada tamaño',
    },
    (bench) => playMatches(bench, { options: everySize }),
  ),
  check(
    'move.legal/whole-matches',
    {
      en: 'All through a match, legal moves are accepted, and those that are no longer legal are refused',
      es: 'Durante toda la partida se aceptan las jugadas legales y se rechazan las que ya no lo son',
    },
    (bench) => playMatches(bench, refusesTheIllegal()),
  ),
  check(
    'move.list/whole-matches',
    { en: 'MOVES is right all through a match', es: 'MOVES es correcto durante toda la partida' },
    (bench) => playMatches(bench, { before: (live) => live.onTurn.says('MOVES') }),
  ),
  checksAt('ordinary', ['own-simultaneous'])(
    'secret.move/whole-matches',
    {
      en: 'While a move is held, nothing changes for the others',
      es: 'Mientras se retiene una jugada, nada cambia para los demás',
    },
    (bench) =>
      playMatches(bench, {
        before: async (live) => live.table.held.size > 0 && live.onTurn.saysEach('SYNC', 'MOVES', 'LIST'),
      }),
  ),
];
