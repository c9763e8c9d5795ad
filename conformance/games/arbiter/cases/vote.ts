import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from '../../../../protocol/arbiter/lines.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import type { LiveMatch } from '../live-match.js';
import type { Player } from '../referee.js';
import { SHORT_TIMERS } from '../shared/leaving.js';

const check = checksAt('ordinary', ['late-players']);
const leaving = checksAt('leaving', ['late-players']);

/** A match with a move played, and a client that has asked to enter it. */
async function ballot(
  bench: Bench,
  options: Options = {},
): Promise<{ live: LiveMatch; eva: Player; ana: Player; leo: Player }> {
  const live = await bench.match(options);
  await live.move();
  const eva = await bench.member();
  await eva.says(`JOIN ${live.table.id}`);
  return { live, eva, ana: live.players[0], leo: live.players[1] };
}

export const voteCases: readonly ArbiterCase[] = [
  leaving(
    'vote.refuse/silence',
    {
      en: 'A ballot that is not answered in time is a no',
      es: 'Una votación sin responder a tiempo es un no',
    },
    (bench) =>
      bench.withTimer(SHORT_TIMERS, async (vote) => {
        const { live, eva, ana, leo } = await ballot(bench, { vote });
        await ana.says(`VOTE ${eva.name} yes`);
        await bench.referee.letRunOut(live.table, 'vote');
        bench.probe();
        await leo.says(`VOTE ${eva.name} yes`);
        await eva.says(bench.create());
      }),
  ),
  leaving(
    'vote.refuse/a-second-ballot',
    { en: 'A second ballot gets its whole time', es: 'Una segunda votación dispone de todo su tiempo' },
    (bench) =>
      bench.withTimer([2, 5, 12], async (vote) => {
        const { live, eva, ana } = await ballot(bench, { vote });
        await ana.says(`VOTE ${eva.name} no`);
        await sleep(650 * vote);
        await eva.says(`JOIN ${live.table.id}`);
        await bench.referee.letRunOut(live.table, 'vote');
      }),
  ),
  check(
    'vote.admit/moves-last',
    {
      en: 'After every yes the newcomer sees the board, and moves last in the round',
      es: 'Con todos los síes, quien llega ve el tablero y juega el último de la ronda',
    },
    async (bench) => {
      const { live, eva } = await ballot(bench);
      await live.move();
      for (const player of live.players) await player.says(`VOTE ${eva.name} yes`);
      bench.probe();
      await eva.says(`MOVE ${live.someMove}`);
      await live.play(4);
    },
  ),
  check(
    'vote.admit/once-each',
    {
      en: 'A player votes once, and on the name that asks',
      es: 'Cada jugador vota una vez, y sobre el nombre que pide entrar',
    },
    async (bench) => {
      const { eva, ana, leo } = await ballot(bench);
      await ana.saysEach(
        `VOTE ${leo.name} yes`,
        `VOTE ${eva.name} maybe`,
        `VOTE ${eva.name} yes`,
        `VOTE ${eva.name} yes`,
        `VOTE ${eva.name} no`,
      );
      await leo.saysEach(`VOTE ${eva.name} yes`, `VOTE ${eva.name} yes`);
    },
  ),
  check(
    'vote.admit/one-ballot-at-a-time',
    {
      en: 'A second newcomer must wait, and then needs the first one’s vote too',
      es: 'Un segundo aspirante debe esperar, y después necesita también el voto del primero',
    },
    async (bench) => {
      const { live, eva } = await ballot(bench);
      const max = await bench.member();
      await max.says(`JOIN ${live.table.id} M`);
      for (const player of live.players) await player.says(`VOTE ${eva.name} yes`);
      await max.saysEach(`JOIN ${live.table.id} ${eva.mark}`, `JOIN ${live.table.id} @`);
      for (const player of [...live.players, eva]) await player.says(`VOTE ${max.name} yes`);
    },
  ),
  leaving(
    'vote.admit/a-new-seat',
    { en: 'A newcomer does not get a leaver’s seat', es: 'Quien llega no recibe el asiento de quien se fue' },
    async (bench) => {
      const live = await bench.match({ players: 3 });
      await live.play(3);
      const [, leo] = live.players;
      await leo.saysEach('LEAVE', `JOIN ${live.table.id}`);
      for (const player of live.players) if (player !== leo) await player.says(`VOTE ${leo.name} yes`);
      bench.probe();
      await live.play(4);
    },
  ),
  leaving(
    'vote.admit/last-voter-leaves',
    {
      en: 'When the only player yet to vote leaves, the others’ yes is enough',
      es: 'Si se va el único que faltaba por votar, basta el sí de los demás',
    },
    async (bench) => {
      const { live, eva, ana } = await ballot(bench, { players: 3 });
      for (const player of live.players.slice(1)) await player.says(`VOTE ${eva.name} yes`);
      await ana.says('LEAVE');
    },
  ),
  check(
    'vote.refuse/one-no',
    {
      en: 'One no is enough, and the newcomer may ask again',
      es: 'Basta un no, y quien llega puede volver a pedirlo',
    },
    async (bench) => {
      const { live, eva, ana, leo } = await ballot(bench);
      await ana.says(`VOTE ${eva.name} yes`);
      await leo.says(`VOTE ${eva.name} no`);
      bench.probe();
      await eva.says(`JOIN ${live.table.id}`);
      await leo.says(`VOTE ${eva.name} yes`);
      await ana.says(`VOTE ${eva.name} no`);
    },
  ),
  check(
    'vote.refuse/first-no',
    { en: 'A no does not wait for the other votes', es: 'Un no no espera a los demás votos' },
    async (bench) => {
      const { live, eva, ana, leo } = await ballot(bench);
      await ana.says(`VOTE ${eva.name} no`);
      await leo.says(`VOTE ${eva.name} yes`);
      await live.play(2);
    },
  ),
  leaving(
    'vote.refuse/withdrawal',
    {
      en: 'The ballot ends when the newcomer leaves or hangs up',
      es: 'La votación termina si quien llega se va o se desconecta',
    },
    async (bench) => {
      const { live, eva, ana } = await ballot(bench);
      await eva.says('LEAVE');
      await ana.says(`VOTE ${eva.name} yes`);
      await eva.says(`JOIN ${live.table.id}`);
      await eva.hangsUp('close');
    },
  ),
  check(
    'vote.refuse/match-is-won',
    {
      en: 'A newcomer is refused when the match is won meanwhile',
      es: 'Se rechaza a quien llega si entretanto se gana la partida',
    },
    async (bench) => {
      const { live, eva } = await ballot(bench);
      await live.finish();
      bench.probe();
      await eva.says(bench.create());
    },
  ),
  leaving(
    'vote.refuse/match-is-forfeited',
    {
      en: 'A newcomer is refused when the match is forfeited meanwhile',
      es: 'Se rechaza a quien llega si entretanto se abandona la partida',
    },
    async (bench) => {
      const { eva, ana } = await ballot(bench);
      await ana.says('LEAVE');
      await eva.says(bench.create());
    },
  ),
];
