import { fault, inServer } from './fault.js';

const ceilingOf = (clause, ceiling) =>
  fault(`${clause}/ceiling-of-${ceiling}`, `Serves ${ceiling} clients at most.`, { ceiling });

const leaking = (leaks) =>
  inServer({
    freePlace(session, how) {
      if (!leaks(how, session)) super.freePlace();
    },
  });

export const CAPACITY_FAULTS = [
  ...[10, 30, 40, 49].map((ceiling) => ceilingOf('capacity.fifty', ceiling)),
  fault('capacity.fifty/pool-of-32', 'Has 32 threads; later clients wait unanswered.', {
    ceiling: 32,
    overCeiling: 'unanswered',
  }),

  ceilingOf('capacity.ceiling', 51),
  fault('capacity.ceiling/none', 'Serves any number of clients.', { ceiling: Number.POSITIVE_INFINITY }),
  fault(
    'capacity.ceiling/refused-but-served',
    'Tells the 51st client that it is full, then serves it.',
    inServer({
      turnAway(session) {
        session.greet = () => session.say('full');
        this.admit(session);
      },
    }),
  ),

  fault(
    'capacity.release/leak-on-drop',
    'Frees a place on SALIR only.',
    leaking((how) => how !== 'quit'),
  ),
  fault(
    'capacity.release/leak-on-reset',
    'Does not free the place of a connection that was reset.',
    leaking((how) => how === 'reset'),
  ),
  fault(
    'capacity.release/leak-on-quit',
    'Does not free a place on SALIR.',
    leaking((how) => how === 'quit'),
  ),
  fault(
    'capacity.release/stays-full',
    'Once full, never lets anyone in again until it is empty.',
    inServer({
      isFull() {
        this.wasFull = super.isFull() || (this.wasFull && this.placesTaken > 0);
        return this.wasFull;
      },
      admit(session) {
        super.admit(session);
        this.isFull();
      },
    }),
  ),
];
