import type { Options } from '../../../../protocol/arbiter/lines.js';
import { blocked, defineTexts, inconclusive } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { quoted } from '../charges.js';
import type { LiveMatch } from '../live-match.js';
import { upTo } from '../model/match.js';
import { Memory } from '../model/memory.js';
import { tileFor } from '../tactics.js';
import { equalNeighbours, leakIn, TOO_MANY_NEIGHBOURS } from './clues.js';

const check = checksAt('ordinary', ['memory']);
const SIZE_WITH_SECRETS = 6;
const MOST_DEALS = 5;
/** Far more than 16 tiles take, if the turn goes round. */
const MOST_MOVES = 200;
/** Two shuffles of 36 tiles agree on so many once in a hundred million times. */
const TILES_TO_COMPARE = 10;

const texts = defineTexts('arbiter.memory-cases', {
  unlucky: {
    en: 'The deals never allowed the score that this case needs.',
    es: 'Los repartos no permitieron llegar a la puntuación que necesita este caso.',
  },
  noTurn: {
    en: 'The turn never came to the player who had to score. Pass it on after a miss, and this can be judged.',
    es: 'El turno nunca llegó a quien debía puntuar. Pásalo tras un fallo y se podrá evaluar.',
  },
  unseen: {
    en: 'The server does not show the tiles that are opened.',
    es: 'El servidor no muestra las fichas que se abren.',
  },
  leak: {
    en: '“{got}”, with the lines like it, gave away tiles that were still closed. The deck was {deck}.',
    es: '«{got}», con las líneas semejantes, reveló fichas que seguían cerradas. Las fichas eran {deck}.',
  },
  sorted: {
    en: 'MOVES lists the closed tiles grouped by value. In its order they were {deck}.',
    es: 'MOVES lista las fichas cerradas agrupadas por valor. En su orden eran {deck}.',
  },
  repeated: {
    en: 'Two matches began with the same tiles: {deck}.',
    es: 'Dos partidas empezaron con las mismas fichas: {deck}.',
  },
  orderly: {
    en: 'The deck is too orderly to have been shuffled: {deck}.',
    es: 'Las fichas están demasiado ordenadas para haberse barajado: {deck}.',
  },
});

async function deal(bench: Bench, options: Options = {}): Promise<{ live: LiveMatch; memory: Memory }> {
  const live = await bench.match(options);
  if (!(live.match instanceof Memory)) throw new Error('This game has no tiles');
  return { live, memory: live.match };
}

/** Plays for these scores: each seat in turn takes its pairs, and then misses on purpose. */
async function endsWith(bench: Bench, scores: readonly number[]): Promise<void> {
  bench.needs('END');
  for (let deals = 0; deals < MOST_DEALS; deals++) {
    await bench.startOver();
    const { live, memory } = await deal(bench, { players: scores.length });
    for (let moves = 0; !memory.isOver; moves++) {
      if (moves === MOST_MOVES) inconclusive(texts.noTurn());
      const taker = scores.findIndex((score, seat) => (memory.scores[seat] ?? 0) < score);
      await live.move(tileFor(memory, taker === memory.turn[0] ? 'pair' : 'miss'));
    }
    if (memory.scores.join() === scores.join()) return;
  }
  inconclusive(texts.unlucky());
}

/** Opens tiles, two new ones a turn, and gives the values of the first `count`. */
async function reveal(live: LiveMatch, memory: Memory, count = memory.moves.length): Promise<string[]> {
  const tiles = memory.moves.slice(0, count);
  for (const tile of tiles) if (!memory.values.has(tile)) await live.move(tile);
  const values = tiles.flatMap((tile) => memory.values.get(tile) ?? []);
  return values.length === count ? values : blocked(['memory.deck'], texts.unseen());
}

export const memoryCases: readonly ArbiterCase[] = [
  ...[2, 4, 6, 8].map((size) =>
    check(
      `memory.deck/size-${size}`,
      {
        en: `A board of ${size} has the values 1 to ${size}, ${size} times each`,
        es: `Un tablero de ${size} tiene los valores de 1 a ${size}, ${size} veces cada uno`,
      },
      async (bench) => {
        const { live, memory } = await deal(bench, { size });
        await reveal(live, memory);
      },
    ),
  ),
  check(
    'memory.deck/tiles-keep-their-values',
    {
      en: 'A tile that is opened again has the same value',
      es: 'Una ficha que se vuelve a abrir tiene el mismo valor',
    },
    async (bench) => {
      const { live, memory } = await deal(bench);
      await reveal(live, memory);
      await live.finish();
    },
  ),
  check(
    'memory.pair/scores-and-plays-again',
    {
      en: 'A pair is removed and scores, and its finder plays again',
      es: 'Una pareja se retira y puntúa, y quien la encuentra repite',
    },
    async (bench) => {
      bench.needs('SCORES');
      await (await bench.match()).finish();
    },
  ),
  check(
    'memory.pair/smallest-board',
    { en: 'A board of 2 ends with its second pair', es: 'Un tablero de 2 acaba con su segunda pareja' },
    async (bench) => (await bench.match({ size: 2 })).finish(),
  ),
  check(
    'memory.miss/closes-and-passes',
    {
      en: 'Two different tiles close again, and the turn passes',
      es: 'Dos fichas distintas se vuelven a cerrar y el turno pasa',
    },
    async (bench) => {
      const live = await bench.match();
      for (let turns = 0; turns < 3 && !live.match.isOver; turns++) await live.passTurn();
    },
  ),
  check(
    'move.legal/open-tile',
    { en: 'The tile that is open cannot be the second', es: 'La ficha abierta no puede ser la segunda' },
    async (bench) => (await bench.match()).play(['1 2', '1 2', '2 1']),
  ),
  check(
    'move.legal/removed-tile',
    {
      en: 'A removed tile is refused, first or second',
      es: 'Una ficha retirada se rechaza, como primera o como segunda',
    },
    async (bench) => {
      const { live, memory } = await deal(bench);
      while (memory.leaders.length > 1) await live.move(tileFor(memory, 'pair'));
      const removed = memory.moves.filter((tile) => !memory.isLegal(tile));
      await live.play([...removed, live.someMove, ...removed]);
      await live.onTurn.says('MOVES');
      await live.move();
    },
  ),
  check(
    'game.result/first-seat-wins',
    {
      en: 'Most pairs win, though the other player took the last',
      es: 'Gana quien tiene más parejas, aunque la última sea del otro',
    },
    (bench) => endsWith(bench, [5, 3]),
  ),
  check(
    'game.result/second-seat-wins',
    { en: 'Seat 1 wins with most pairs', es: 'El asiento 1 gana si tiene más parejas' },
    (bench) => endsWith(bench, [3, 5]),
  ),
  check(
    'game.result/tie',
    { en: 'Four pairs each are a tie', es: 'Cuatro parejas cada uno son un empate' },
    (bench) => endsWith(bench, [4, 4]),
  ),
  check(
    'game.result/two-of-three-tie',
    {
      en: 'A tie names the leaders, and not the third player',
      es: 'Un empate nombra a los primeros, y no al tercer jugador',
    },
    (bench) => endsWith(bench, [3, 2, 3]),
  ),

  check(
    'secret.shuffle/each-match',
    { en: 'Three matches have three decks', es: 'Tres partidas tienen tres repartos' },
    async (bench) => {
      const decks: string[] = [];
      for (const _ of upTo(3)) {
        const { live, memory } = await deal(bench, { size: SIZE_WITH_SECRETS });
        const deck = (await reveal(live, memory, TILES_TO_COMPARE)).join(' ');
        if (decks.includes(deck)) bench.fail(texts.repeated({ deck }), ...bench.referee.history.slice(-1));
        decks.push(deck);
        await live.onTurn.says('LEAVE');
      }
    },
  ),
  check(
    'secret.shuffle/whole-deck',
    { en: 'The tiles lie in no pattern', es: 'Las fichas no siguen ningún patrón' },
    async (bench) => {
      const size = SIZE_WITH_SECRETS;
      const { live, memory } = await deal(bench, { size });
      const deck = await reveal(live, memory);
      const mirrored = deck.filter((value, at) => value === deck.at(-1 - at)).length / 2;
      const alike = Math.max(
        mirrored,
        ...[1, size, deck.length / 2].map((step) => equalNeighbours(deck, step)),
      );
      const hasAllValues = (inLine: (at: number) => number): boolean =>
        upTo(size).every((line) => new Set(deck.filter((_, at) => inLine(at) === line)).size === size);
      if (
        alike >= TOO_MANY_NEIGHBOURS ||
        hasAllValues((at) => at % size) ||
        hasAllValues((at) => Math.floor(at / size))
      )
        bench.fail(texts.orderly({ deck: deck.join(' ') }), ...bench.referee.history.slice(-1));
    },
  ),
  check(
    'secret.tiles/views',
    {
      en: 'No view shows a closed tile, on turn or off, or after SYNC',
      es: 'Ninguna vista muestra una ficha cerrada, con el turno o sin él, ni tras SYNC',
    },
    async (bench) => {
      const live = await bench.match();
      for (const _ of upTo(4)) {
        for (const player of live.players) await player.says('SYNC');
        await live.move();
      }
      await live.onTurn.says('LEAVE');
    },
  ),
  check(
    'secret.tiles/other-lines',
    {
      en: 'No event, listing or reply tells of a tile before it is opened',
      es: 'Ningún evento, listado ni respuesta habla de una ficha antes de abrirla',
    },
    async (bench) => {
      const { live, memory } = await deal(bench, { size: SIZE_WITH_SECRETS });
      await live.onTurn.saysEach('SYNC', 'LIST', 'MOVES', 'PEERS', 'GAMES', 'PING', 'MOVE 9 9');
      await live.offTurn.saysEach('SYNC', ...memory.moves.slice(-16).map((tile) => `MOVE ${tile}`));
      const deck = (await reveal(live, memory)).join(' ');
      const clue = leakIn(bench.referee.history, memory.values, memory.size);
      if (clue) bench.fail(texts.leak({ got: quoted(clue.line.raw), deck }), clue.said);
    },
  ),
  check(
    'secret.tiles/order-of-moves',
    {
      en: 'The order of MOVES says nothing of the values',
      es: 'El orden de MOVES no dice nada de los valores',
    },
    async (bench) => {
      const { live, memory } = await deal(bench, { size: SIZE_WITH_SECRETS });
      const { onTurn } = live;
      const said = await onTurn.says('MOVES');
      const listed = (said.heard.get(onTurn) ?? []).flatMap((line) =>
        line.kind === 'MAY' ? [line.text] : [],
      );
      if (listed.length === 0 || listed.join() === memory.moves.join()) return;
      await reveal(live, memory);
      const values = listed.map((tile) => memory.values.get(tile));
      if (Math.max(equalNeighbours(values), equalNeighbours(values, memory.size)) >= TOO_MANY_NEIGHBOURS)
        bench.fail(texts.sorted({ deck: values.join(' ') }), said);
    },
  ),
];
