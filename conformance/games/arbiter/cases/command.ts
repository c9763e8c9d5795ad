import { type ArbiterCase, checksAt } from '../bench.js';
import { freshName } from '../referee.js';

const first = checksAt('prelude');
const check = checksAt('ordinary');
const odd = checksAt('odd');

export const commandCases: readonly ArbiterCase[] = [
  check(
    'command.unknown/in-each-state',
    {
      en: 'An unknown command is refused in every state',
      es: 'Un comando desconocido se rechaza en cualquier estado',
    },
    async (bench) => {
      const live = await bench.match();
      for (const client of [await bench.guest(), await bench.member(), await bench.host(), live.onTurn])
        await client.says('DANCE');
      await live.onTurn.says(live.someMove);
      await live.move();
    },
  ),
  odd(
    'command.unknown/near-misses',
    {
      en: 'A word that only resembles a command is refused',
      es: 'Una palabra que solo se parece a un comando se rechaza',
    },
    async (bench) => {
      const ana = await bench.guest();
      await ana.saysEach(
        'PINGS',
        'PIN',
        'LISTS',
        `NAMES ${freshName()}`,
        `NAME${freshName()}`,
        'QUITE',
        '* PING',
        'constructor',
      );
      await ana.says(`NAME ${freshName('ana')}`);
    },
  ),
  odd(
    'command.syntax/missing-words',
    { en: 'A command that lacks a word is refused', es: 'Un comando al que le falta una palabra se rechaza' },
    async (bench) => {
      await (await bench.guest()).saysEach('NAME', 'CHAT');
      await (await bench.member()).saysEach('CREATE', 'PLAY', 'JOIN', 'JOIN first');
      const live = await bench.match();
      await live.onTurn.saysEach('MOVE', 'VOTE', `VOTE ${freshName()}`);
      await live.move();
    },
  ),
  odd(
    'command.syntax/extra-words',
    { en: 'A command with a word too many is refused', es: 'Un comando con una palabra de más se rechaza' },
    async (bench) => {
      const ana = await bench.guest();
      await ana.saysEach(
        `NAME ${freshName()} more`,
        'CHAT 5000 5001',
        'PING x',
        'GAMES x',
        'LIST x',
        'QUIT x',
      );
      const { table } = await bench.host();
      await (await bench.member()).saysEach(`JOIN ${table.id} A B`, `PLAY ${bench.game.name} A B`);
      const live = await bench.match();
      await live.onTurn.saysEach('SYNC x', 'MOVES x', 'PEERS x', 'LEAVE x');
      await live.move();
    },
  ),
  check(
    'command.state/guest',
    { en: 'A guest cannot sit down or play', es: 'Un invitado no puede sentarse ni jugar' },
    async (bench) => {
      const { table } = await bench.host();
      const { name } = bench.game;
      const ana = await bench.guest();
      await ana.saysEach(
        `CREATE ${name}`,
        `JOIN ${table.id}`,
        `PLAY ${name}`,
        'MOVE 0',
        'MOVES',
        'SYNC',
        'PEERS',
        'LEAVE',
      );
      await ana.saysEach(`NAME ${freshName('ana')}`, `JOIN ${table.id}`);
    },
  ),
  check(
    'command.state/lobby',
    {
      en: 'A client in the lobby cannot play, leave or take another name',
      es: 'Un cliente en el vestíbulo no puede jugar, irse ni cambiar de nombre',
    },
    async (bench) => {
      const ana = await bench.member();
      await ana.saysEach(
        `NAME ${freshName()}`,
        'MOVE 0',
        'MOVES',
        'SYNC',
        'PEERS',
        'LEAVE',
        `VOTE ${ana.name} yes`,
        bench.create(),
      );
    },
  ),
  check(
    'command.state/waiting',
    {
      en: 'A waiting client cannot move or sit down again',
      es: 'Un cliente en espera no puede jugar ni sentarse otra vez',
    },
    async (bench) => {
      const [ana, leo] = [await bench.host(), await bench.host()];
      const move = bench.game.start(ana.table.options).legal[0];
      await ana.saysEach(
        `MOVE ${move}`,
        'MOVES',
        bench.create(),
        `JOIN ${leo.table.id}`,
        `JOIN ${ana.table.id}`,
      );
      await ana.saysEach(`PLAY ${bench.game.name}`, `NAME ${freshName()}`, 'LEAVE');
    },
  ),
  check(
    'command.state/playing',
    { en: 'A player cannot sit at a second table', es: 'Un jugador no puede sentarse en una segunda mesa' },
    async (bench) => {
      const { table } = await bench.host();
      const live = await bench.match();
      await live.onTurn.saysEach(
        bench.create(),
        `JOIN ${table.id}`,
        `PLAY ${bench.game.name}`,
        `NAME ${freshName()}`,
      );
      await live.onTurn.says(`VOTE ${live.offTurn.name} yes`);
      await live.move();
    },
  ),
  checksAt('ordinary', ['late-players'])(
    'command.state/asking',
    { en: 'A client that asks to enter is not yet a player', es: 'Quien pide entrar aún no es un jugador' },
    async (bench) => {
      const live = await bench.match();
      const eva = await bench.member();
      await eva.saysEach(`JOIN ${live.table.id}`, `MOVE ${live.someMove}`, 'MOVES', 'SYNC', 'PEERS');
      await eva.saysEach(`VOTE ${eva.name} yes`, bench.create(), 'LEAVE');
    },
  ),
  first(
    'command.ping/in-each-state',
    { en: 'PING is accepted in every state', es: 'PING se acepta en cualquier estado' },
    async (bench) => {
      await (await bench.guest()).says('PING');
      await (await bench.member()).says('PING');
      await (await bench.host()).says('PING');
      for (const player of (await bench.match()).players) await player.says('PING');
    },
  ),
  check(
    'command.quit/guest',
    {
      en: 'A guest’s QUIT is answered, and the connection closed',
      es: 'El QUIT de un invitado se responde y la conexión se cierra',
    },
    async (bench) => (await bench.guest()).says('QUIT'),
  ),
  check(
    'command.quit/lobby',
    { en: 'QUIT works in the lobby', es: 'QUIT funciona en el vestíbulo' },
    async (bench) => (await bench.member()).says('QUIT'),
  ),
];
