import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts, fail, inconclusive } from '../../../kit/engine.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';

const check = checksAt('final');

const TERMINATOR_READINGS = {
  lf: 'lf',
  crlf: 'crlf',
  nul: 'nul',
  none: 'none',
  block: 'block',
  'lf-block': 'block',
  'write-utf': 'write-utf',
  'write-object': 'object-stream',
  'object-utf': 'object-stream',
} as const;

const texts = defineTexts('ruleta.connection.greeting', {
  noGreeting: { en: 'No greeting came.', es: 'No llegó ningún saludo.' },
  unread: { en: 'The bench cannot read what came.', es: 'El banco no sabe leer lo que llegó.' },
  notAGreeting: { en: 'What came is not a greeting.', es: 'Lo que llegó no es un saludo.' },
});

export const connectionGreeting: readonly RuletaCase[] = [
  check(
    'connection.greeting/first-client',
    {
      en: 'A new connection is greeted before it sends anything',
      es: 'Una conexión nueva recibe un saludo antes de enviar nada',
    },
    async (bench) => {
      const { contact, isBaffled } = bench.run.discovery;
      const { greeting, babble } = contact;
      bench.borrowedLogs.push(greeting.events);
      const sentBytes = greeting.events.some(({ direction }) => direction === 'received');
      if (isBaffled && sentBytes && (babble === 'noise' || greeting.missing))
        inconclusive(texts.unread(), greeting);
      if (greeting.missing) fail(texts.noGreeting(), greeting);
      if (greeting.closed || (babble && !greeting.headline?.prefix)) fail(texts.notAGreeting(), greeting);
      if (isBaffled) return;
      bench.reading('terminator', TERMINATOR_READINGS[bench.remote.dialect.framing.send]);
      if (bench.remote.encoding) bench.reading('encoding', bench.remote.encoding);
    },
  ),
  checksAt('login')(
    'connection.greeting/while-others-are-in',
    {
      en: 'A connection is greeted while another is logged in',
      es: 'Una conexión recibe el saludo mientras otra tiene la sesión iniciada',
    },
    async (bench) => {
      bench.requires('company');
      await bench.member();
      const greeting = await (await bench.stranger()).hear({ kind: 'greeting' });
      if (greeting.missing && bench.remote.dialect.greets) {
        // A server that attends to one client at a time has a fault of another kind.
        const served = await bench.clients.at(-1)?.probe();
        if (served?.missing) throw new Setback('connect', [greeting, served]);
      }
      mustAnswer(greeting);
    },
  ),
  checksAt('odd')(
    'connection.greeting/during-a-game',
    {
      en: 'A connection is greeted while a group game is on',
      es: 'Una conexión recibe el saludo durante una partida en grupo',
    },
    async (bench) => {
      await bench.seating.table();
      const newcomer = await bench.stranger();
      const greeting = await newcomer.hear({ kind: 'greeting' });
      // One that is not served either is a fault of concurrency, which has cases of its own.
      if (greeting.missing && !(await newcomer.probe()).missing) mustAnswer(greeting);
    },
  ),
];
