import { aside, defineTexts, fail, type Text } from '../../../kit/engine.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { fullHouse, gentle, type WayOut } from '../shared/full-server.js';

const check = checksAt('rough');

const texts = defineTexts('ruleta.capacity.release', {
  notFreed: {
    en: 'A client left a full server, and the next one did not get its place.',
    es: 'Un cliente dejó el servidor lleno, y el siguiente no obtuvo su plaza.',
  },
});

/** Apart, since it kills some servers and spoils the queue of others. */
const fromTheQueue = fullHouse(['quit-while-waiting']);

const rough = fullHouse(['close', 'close-in-a-game', 'reset']);

function releaseCase(exit: WayOut, expected: Text): RuletaCase {
  const isGentle = exit === 'quit' || exit === 'quit-in-a-game';
  return (isGentle ? checksAt('crowd') : check)(`capacity.release/${exit}`, expected, async (bench) => {
    const isWaiting = exit === 'quit-while-waiting';
    if (isWaiting) bench.requires('queue');
    if (isWaiting) bench.restsOn('quit.anytime/waiting');
    if (exit === 'quit-in-a-game') bench.restsOn('quit.anytime/solo');
    if (exit.endsWith('in-a-game')) bench.requires('solo');
    const { successors, rejection: full } = await bench.watch(
      isGentle ? gentle : isWaiting ? fromTheQueue : rough,
    );
    if (!successors.has(exit)) aside(findings.needs({ cause: 'capacity.ceiling' }));
    const rejection = successors.get(exit);
    // A newcomer who is let in, where a full server turns it away, has its place whatever becomes of its login.
    const wasLetIn = rejection?.how === 'refused-login' && full?.how !== 'refused-login';
    if (rejection && !wasLetIn) fail(texts.notFreed(), ...rejection.answers);
  });
}

export const capacityRelease: readonly RuletaCase[] = [
  releaseCase('quit', { en: 'SALIR frees a place', es: 'SALIR libera una plaza' }),
  releaseCase('quit-in-a-game', {
    en: 'SALIR in the middle of a game frees a place',
    es: 'SALIR en mitad de una partida libera una plaza',
  }),
  releaseCase('quit-while-waiting', {
    en: 'SALIR while waiting for a table frees a place',
    es: 'SALIR mientras se espera mesa libera una plaza',
  }),
  releaseCase('close', {
    en: 'A connection closed with no SALIR frees a place',
    es: 'Una conexión cerrada sin SALIR libera una plaza',
  }),
  releaseCase('close-in-a-game', {
    en: 'A connection closed in the middle of a game frees a place',
    es: 'Una conexión cerrada en mitad de una partida libera una plaza',
  }),
  releaseCase('reset', {
    en: 'A connection that is reset frees a place',
    es: 'Una conexión cortada de golpe libera una plaza',
  }),
];
