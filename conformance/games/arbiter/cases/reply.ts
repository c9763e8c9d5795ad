import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { NO_TABLE } from '../model/commands.js';
import { freshName } from '../referee.js';

const first = checksAt('prelude');
const check = checksAt('ordinary');
const odd = checksAt('odd');

/** A little of everything, with refusals between the commands that are accepted. */
async function tour(bench: Bench): Promise<void> {
  const live = await bench.match();
  const [ana, leo] = live.players;
  await ana.saysEach('GAMES', 'LIST', 'CHAT 5000', 'PEERS', 'MOVES', 'DANCE');
  await live.play(2);
  await leo.saysEach('SYNC', 'LEAVE', 'QUIT');
}

export const replyCases: readonly ArbiterCase[] = [
  first(
    'reply.form/prefixes',
    {
      en: 'Replies and events have their exact prefixes',
      es: 'Las respuestas y los eventos llevan su prefijo exacto',
    },
    tour,
  ),
  first(
    'reply.single/each-command',
    { en: 'Each command gets one reply, and no more', es: 'Cada comando recibe una respuesta, y no más' },
    tour,
  ),
  first(
    'reply.order/events-first',
    {
      en: 'Everyone has a command’s events by the time it is answered',
      es: 'Todos tienen los eventos de un comando cuando se responde',
    },
    tour,
  ),
  odd(
    'reply.code/lobby',
    {
      en: 'Refusals in the lobby have the codes unknown, syntax, state, taken, game, table and option',
      es: 'Los rechazos del vestíbulo llevan los códigos unknown, syntax, state, taken, game, table y option',
    },
    async (bench) => {
      const { name } = bench.game;
      const leo = await bench.host({}, 'L');
      const ana = await bench.guest();
      await ana.saysEach('DANCE', 'NAME', `CREATE ${name}`, `NAME ${leo.name}`, `NAME ${freshName('ana')}`);
      await ana.saysEach(
        'CREATE nosuchgame',
        'PLAY nosuchgame',
        `JOIN ${NO_TABLE}`,
        `CREATE ${name} players=99`,
      );
      await ana.saysEach(`JOIN ${leo.table.id} L`, `JOIN ${leo.table.id}`);
    },
  ),
  check(
    'reply.code/match',
    {
      en: 'Refusals in a match have the codes turn, illegal, full and busy',
      es: 'Los rechazos de una partida llevan los códigos turn, illegal, full y busy',
    },
    async (bench) => {
      const live = await bench.match();
      const mover = live.onTurn;
      const move = live.someMove;
      await live.move(move);
      await live.offTurn.says(`MOVE ${live.someMove}`);
      await live.move(bench.game.name === 'rps' ? 'lizard' : bench.game.name === 'connect4' ? '7' : move);
      for (const late of [await bench.member(), await bench.member()])
        await late.says(`JOIN ${live.table.id}`);
      await mover.says(`VOTE ${freshName()} yes`);
    },
  ),
  odd(
    'reply.refusal/in-the-lobby',
    {
      en: 'A refused NAME, CREATE or JOIN leaves no trace',
      es: 'Un NAME, un CREATE o un JOIN rechazados no dejan rastro',
    },
    async (bench) => {
      const leo = await bench.host({}, 'L');
      await leo.saysEach('SYNC', 'LIST');
      const ana = await bench.guest();
      await ana.says(`NAME ${leo.name}`);
      bench.probe();
      await ana.says(`NAME ${freshName('ana')}`);
      await ana.saysEach(`CREATE ${bench.game.name} players=99`, `JOIN ${leo.table.id} L`, 'LIST');
      await leo.says('SYNC');
      await ana.says(`JOIN ${leo.table.id}`);
    },
  ),
  odd(
    'reply.refusal/in-a-match',
    {
      en: 'A refused move leaves the board and the turn as they were',
      es: 'Una jugada rechazada deja el tablero y el turno como estaban',
    },
    async (bench) => {
      const live = await bench.match();
      await live.play(3);
      await live.onTurn.says('SYNC');
      await live.offTurn.says(`MOVE ${live.match.legal.at(-1)}`);
      await live.onTurn.saysEach('MOVE 99 99', `MOVE ${live.someMove} 0`);
      bench.probe();
      for (const player of live.players) await player.says('SYNC');
      await live.play(2);
    },
  ),
];
