import { allEnded, NotApplicable } from '../../../kit/engine.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { upTo } from '../model/match.js';
import { freshName, type Player } from '../referee.js';

const first = checksAt('prelude');
const race = checksAt('races');
const RACES = 6;
const RACERS = 6;
const MATCHES = 12;
const SEATINGS = 8;
const RACING_MS = 1500;
const RERUN = { times: 150, ms: 6000 };

async function members(bench: Bench, count: number): Promise<Player[]> {
  const players: Player[] = [];
  for (const _ of upTo(count)) players.push(await bench.member());
  return players;
}

/** A race is lost only now and then, so a failure's rerun tries far more often. A slow server gets fewer tries. */
async function repeatedly(bench: Bench, usualTimes: number, once: () => Promise<void>): Promise<void> {
  const { times, ms } = bench.isRerun ? RERUN : { times: usualTimes, ms: RACING_MS };
  const deadline = performance.now() + ms;
  for (let tries = 0; tries < times && (tries < 3 || performance.now() < deadline); tries++) {
    await bench.startOver();
    await once();
  }
}

export const concurrencyCases: readonly ArbiterCase[] = [
  first(
    'concurrency.isolation/bystanders',
    {
      en: 'A guest, the lobby and another table hear nothing of a match',
      es: 'Un invitado, el vestíbulo y otra mesa no oyen nada de una partida',
    },
    async (bench) => {
      await bench.guest();
      await bench.member();
      await bench.host();
      await (await bench.match()).finish();
      await (await bench.match()).onTurn.says('LEAVE');
    },
  ),
  checksAt('leaving', ['leaving'])(
    'concurrency.isolation/after-leaving',
    {
      en: 'One who has left, or only asks to enter, hears no more moves',
      es: 'Quien se ha ido, o solo pide entrar, no oye más jugadas',
    },
    async (bench) => {
      const live = await bench.match({ players: 3 });
      await live.offTurn.says('LEAVE');
      await live.move();
      await (await bench.member()).says(`JOIN ${live.table.id}`);
      await live.move();
    },
  ),
  first(
    'concurrency.independent/two-matches',
    {
      en: 'Two matches go on side by side, each with its own board and turn',
      es: 'Dos partidas avanzan a la par, cada una con su tablero y su turno',
    },
    async (bench) => {
      const one = await bench.match();
      await one.play(3);
      bench.probe();
      const other = await bench.match();
      // A second tile could be the first pair of the run, and a fault in pairs is not one of concurrency.
      const movers = bench.game.name === 'memory' ? [other] : [other, one, other, one, other];
      for (const live of movers) await live.move();
    },
  ),
  race(
    'concurrency.independent/half-a-line',
    {
      en: 'A client that stops in mid-line holds nobody up',
      es: 'Un cliente que se para a media línea no detiene a nadie',
    },
    async (bench) => {
      const live = await bench.match();
      await live.play(2);
      const { onTurn } = await bench.match({}, bench.newReferee());
      onTurn.reader.client.send('MOVE', Buffer.from('MOVE'));
      bench.probe();
      await live.play(2);
      await bench.member();
    },
  ),
  race(
    'concurrency.independent/many-matches',
    { en: 'Twelve matches are played at once', es: 'Se juegan doce partidas a la vez' },
    async (bench) => {
      const { failed } = bench.run;
      if (failed.has('concurrency.isolation') || failed.has('concurrency.independent'))
        throw new NotApplicable();
      await (await bench.match()).finish();
      await bench.startOver();
      bench.probe();
      const count = failed.has('capacity.fifty') ? 2 : MATCHES;
      await allEnded(upTo(count).map(async () => (await bench.match({}, bench.newReferee())).finish()));
    },
  ),
  race(
    'concurrency.turn-lock/two-moves-in-one-write',
    {
      en: 'A player who sends three moves at once gets no extra turn',
      es: 'Quien envía tres jugadas de golpe no gana ningún turno',
    },
    async (bench) => {
      const live = await bench.match();
      await live.play(2);
      if (['line.framing/joined', 'reply.single'].some((id) => bench.run.failed.has(id)))
        throw new NotApplicable();
      bench.probe();
      const { onTurn: from, match } = live;
      await bench.referee.together(match.legal.slice(0, 3).map((move) => ({ from, line: `MOVE ${move}` })));
      await live.move();
    },
  ),
  race(
    'concurrency.turn-lock/everyone-at-once',
    {
      en: 'Moves that both players send at the same moment are taken one at a time',
      es: 'Las jugadas que ambos envían en el mismo instante se tratan de una en una',
    },
    (bench) =>
      repeatedly(bench, 1, async () => {
        const live = await bench.match(bench.game.name === 'rps' ? { rounds: 2 * RACES } : {});
        await live.play(2);
        bench.probe();
        for (let races = 0; races < RACES && !live.match.isOver; races++) {
          const players = races % 2 ? live.players : live.players.toReversed();
          await bench.referee.together(players.map((from) => ({ from, line: `MOVE ${live.someMove}` })));
        }
      }),
  ),
  race(
    'concurrency.matchmaking/one-name',
    {
      en: 'Of six who ask for a name at once, one gets it',
      es: 'De seis que piden un nombre a la vez, lo consigue uno',
    },
    async (bench) => {
      await bench.member();
      await repeatedly(bench, 1, async () => {
        let guests: Player[] = [];
        for (const _ of upTo(RACERS)) guests.push(await bench.guest());
        bench.probe();
        while (guests.length > 1) {
          const line = `NAME ${freshName()}`;
          await bench.referee.together(guests.map((from) => ({ from, line })));
          guests = guests.filter(({ state }) => state === 'guest');
        }
      });
    },
  ),
  race(
    'concurrency.matchmaking/last-seat',
    {
      en: 'Of four who ask for the last seat at once, one gets it',
      es: 'De cuatro que piden el último asiento a la vez, lo consigue uno',
    },
    async (bench) => {
      await bench.match();
      await repeatedly(bench, SEATINGS, async () => {
        const { table } = await bench.host();
        const racers = await members(bench, 4);
        bench.probe();
        await bench.referee.together(racers.map((from) => ({ from, line: `JOIN ${table.id}` })));
      });
    },
  ),
  checksAt('sharing')(
    'concurrency.matchmaking/play-at-once',
    {
      en: 'Six who send PLAY at once fill tables, one after another',
      es: 'Seis que envían PLAY a la vez llenan las mesas, una tras otra',
    },
    async (bench) => {
      await bench.match();
      await repeatedly(bench, SEATINGS, async () => {
        const racers = await members(bench, RACERS);
        bench.probe();
        await bench.referee.together(racers.map((from) => ({ from, line: `PLAY ${bench.game.name}` })));
      });
    },
  ),
];
