import { defineTexts, inconclusive } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';
import { mustGiveNameToOne, mustSeatApart } from './races.js';
import { type LoadCase, loadChecksAt, needsPlacesBack, passWith, type RuletaSession } from './session.js';

const check = loadChecksAt('sharing');

const FEWEST_RACES = 2;
/** Each name race leaves an account on the server. */
const MOST_RACES = 40;
/** As many as the graded run uses, however slow the server. */
const FEWEST_RACERS = 9;

const texts = defineTexts('ruleta.load.races', {
  held: {
    en: 'Races: {races}, of {racers} clients each.',
    es: 'Carreras: {races}, de {racers} clientes cada una.',
  },
  tooFew: { en: 'It needs at least {count} bots.', es: 'Hacen falta al menos {count} bots.' },
});

async function race(
  bench: Bench,
  session: RuletaSession,
  part: 'names' | 'seating',
  fewestRacers: number,
  once: (racers: number) => Promise<void>,
): Promise<void> {
  needsPlacesBack(bench);
  const most = Math.min(session.bots(bench), Math.max(FEWEST_RACERS, session.burst(bench)));
  const racers = most - (part === 'seating' ? most % bench.remote.habits.tableSize : 0);
  if (racers < fewestRacers) inconclusive(texts.tooFew({ count: fewestRacers }));
  const endsAt = session.endOf(part);
  let races = 0;
  while (races < FEWEST_RACES || (races < MOST_RACES && performance.now() < endsAt)) {
    await once(racers);
    await bench.leave();
    bench.clients.length = 0;
    races++;
  }
  passWith(bench, texts.held({ races, racers }));
}

export const raceCases: readonly LoadCase[] = [
  check(
    'concurrency.register-race/many-at-once',
    {
      en: 'Whenever all the bots register one name at once, exactly one gets it',
      es: 'Cada vez que todos los bots registran a la vez un nombre, solo uno lo consigue',
    },
    (bench, session) => race(bench, session, 'names', 2, (racers) => mustGiveNameToOne(bench, racers)),
  ),
  check(
    'concurrency.matchmaking/many-at-once',
    {
      en: 'Whenever all the bots ask for a table at once, they end in full, separate tables',
      es: 'Cada vez que todos los bots piden mesa a la vez, acaban en mesas completas y separadas',
    },
    (bench, session) => {
      bench.requires('queue');
      return race(bench, session, 'seating', bench.remote.habits.tableSize, (racers) =>
        mustSeatApart(bench, racers),
      );
    },
  ),
];
