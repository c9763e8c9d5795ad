import { type ArbiterCase, checksAt } from '../bench.js';

const first = checksAt('prelude');
const check = checksAt('ordinary');
const alone = checksAt('sharing');
const MANY_SEATS = ['memory', 'morpion'] as const;

export const tableCases: readonly ArbiterCase[] = [
  first(
    'match.start/two-players',
    {
      en: 'The first player waits, and the second starts the match',
      es: 'El primer jugador espera y el segundo da comienzo a la partida',
    },
    (bench) => bench.match(),
  ),
  checksAt('ordinary', MANY_SEATS)(
    'match.start/four-players',
    {
      en: 'A table for four counts down, and starts with the fourth',
      es: 'Una mesa de cuatro va descontando y empieza con el cuarto',
    },
    (bench) => bench.match({ players: 4 }),
  ),
  checksAt('ordinary', ['rps', 'connect4', 'memory'])(
    'match.full/no-late-entry',
    {
      en: 'JOIN on a match in progress is refused, and the match goes on',
      es: 'JOIN en una partida en curso se rechaza, y la partida sigue',
    },
    async (bench) => {
      const live = await bench.match();
      await (await bench.member()).saysEach(`JOIN ${live.table.id}`, bench.create());
      await live.move();
    },
  ),
  checksAt('sharing', ['morpion'])(
    'match.full/last-seat-given',
    {
      en: 'A match that has had eight seats takes nobody, even after one leaves',
      es: 'Una partida que ha tenido ocho asientos no admite a nadie, ni aunque uno se vaya',
    },
    async (bench) => {
      const { table, players } = await bench.match({ players: 8 });
      const eva = await bench.member();
      await eva.says(`JOIN ${table.id}`);
      await players[1].says('LEAVE');
      await eva.saysEach(`JOIN ${table.id}`, bench.create());
    },
  ),

  alone(
    'table.play/fills-a-table',
    {
      en: 'PLAY opens a table, fills it, and then opens another',
      es: 'PLAY abre una mesa, la llena y después abre otra',
    },
    async (bench) => {
      const line = `PLAY ${bench.game.name}`;
      const ana = await bench.member();
      await ana.saysEach('PLAY nosuchgame', line);
      while (ana.state === 'waiting') await (await bench.member()).says(line);
      await (await bench.member()).says(line);
    },
  ),
  alone(
    'table.play/not-a-created-table',
    {
      en: 'PLAY passes over a table that CREATE opened, and one that was left',
      es: 'PLAY salta una mesa abierta con CREATE y una que se abandonó',
    },
    async (bench) => {
      const { name } = bench.game;
      await (await bench.member()).says(`CREATE ${name}`);
      await (await bench.member()).saysEach(`PLAY ${name}`, 'LEAVE', `PLAY ${name}`);
    },
  ),
  alone(
    'table.play/oldest-with-the-mark-free',
    {
      en: 'PLAY takes the oldest table where its mark is free',
      es: 'PLAY toma la mesa más antigua donde su símbolo está libre',
    },
    async (bench) => {
      for (const mark of ['A', 'A', 'B', 'B'])
        await (await bench.member()).says(`PLAY ${bench.game.name} ${mark}`);
    },
  ),

  first(
    'table.sync/waiting',
    {
      en: 'SYNC at a waiting table gives the seat, the players and WAITING',
      es: 'SYNC en una mesa en espera da el asiento, los jugadores y WAITING',
    },
    async (bench) => (await bench.host()).says('SYNC'),
  ),
  first(
    'table.sync/playing',
    {
      en: 'SYNC in a match gives each player the whole position, and changes nothing',
      es: 'SYNC en una partida da a cada jugador toda la posición, y no cambia nada',
    },
    async (bench) => {
      const live = await bench.match();
      for (const moves of [0, 2, 2]) {
        await live.play(moves);
        for (const player of live.players) await player.says('SYNC');
      }
    },
  ),
  checksAt('leaving', ['morpion'])(
    'table.sync/after-comings-and-goings',
    {
      en: 'SYNC shows those seated now, and a score for every seat',
      es: 'SYNC muestra a los sentados ahora y una puntuación por asiento',
    },
    async (bench) => {
      const live = await bench.match({ players: 3 });
      await live.play(3);
      await live.players[1].says('LEAVE');
      await live.players[0].says('SYNC');
    },
  ),

  check(
    'chat.peers/ports',
    {
      en: 'PEERS gives each player’s port: 4096, or the one set with CHAT',
      es: 'PEERS da el puerto de cada jugador: 4096, o el fijado con CHAT',
    },
    async (bench) => {
      const [ana, leo] = [await bench.member(), await bench.member()];
      await ana.says('CHAT 1');
      await bench.seat([ana, leo]);
      await ana.says('PEERS');
      await leo.saysEach('CHAT 65535', 'PEERS');
      await ana.says('PEERS');
    },
  ),
  check(
    'chat.peers/this-table-only',
    {
      en: 'PEERS names nobody from elsewhere, and each table has its own group',
      es: 'PEERS no nombra a nadie de fuera, y cada mesa tiene su grupo',
    },
    async (bench) => {
      await (await bench.guest()).says('CHAT 5000');
      await bench.member();
      const eva = await bench.host();
      const { players } = await bench.match();
      for (const player of [eva, ...players]) await player.says('PEERS');
    },
  ),
  checksAt('odd')(
    'chat.peers/bad-port',
    { en: 'A port outside 1 to 65535 is refused', es: 'Un puerto fuera de 1 a 65535 se rechaza' },
    async (bench) =>
      (await bench.host()).saysEach(
        'CHAT 5000',
        'CHAT 0',
        'CHAT 65536',
        'CHAT -1',
        'CHAT here',
        'CHAT 80x',
        'PEERS',
      ),
  ),
  checksAt('leaving', MANY_SEATS)(
    'chat.peers/not-after-leaving',
    { en: 'PEERS no longer names a player who has left', es: 'PEERS deja de nombrar a quien se ha ido' },
    async (bench) => {
      const ana = await bench.host({ players: 3 });
      await (await bench.member()).saysEach(`JOIN ${ana.table.id}`, 'PEERS', 'LEAVE');
      await ana.says('PEERS');
    },
  ),
];
