import { defineTexts } from '../../../kit/engine.js';
import { type ArbiterCase, checksAt } from '../bench.js';
import { quoted } from '../charges.js';
import { upTo } from '../model/match.js';
import { equalNeighbours, leakIn, TOO_MANY_NEIGHBOURS } from '../shared/clues.js';
import { deal, reveal, SIZE_WITH_SECRETS } from '../shared/memory.js';

const forMemory = checksAt('ordinary', ['memory']);

const texts = defineTexts('arbiter.secret.tiles', {
  leak: {
    en: '“{got}”, with the lines like it, gave away tiles that were still closed. The deck was {deck}.',
    es: '«{got}», con las líneas semejantes, reveló fichas que seguían cerradas. Las fichas eran {deck}.',
  },
  sorted: {
    en: 'MOVES lists the closed tiles grouped by value. In its order they were {deck}.',
    es: 'MOVES lista las fichas cerradas agrupadas por valor. En su orden eran {deck}.',
  },
});

export const secretTiles: readonly ArbiterCase[] = [
  forMemory(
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
  forMemory(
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
  forMemory(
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
