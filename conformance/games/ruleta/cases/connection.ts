import { Setback } from '../../../../protocol/ruleta/client/setback.js';
import { defineTexts } from '../../../../text/messages.js';
import { fail, failConclusively, inconclusive } from '../../../engine/case.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';

const texts = defineTexts('ruleta.connection', {
  otherPort: {
    en: 'It listens on port {found}, not {port}.',
    es: 'Escucha en el puerto {found}, no en el {port}.',
  },
  noGreeting: { en: 'No greeting came.', es: 'No llegó ningún saludo.' },
  unread: { en: 'The bench cannot read what came.', es: 'El banco no sabe leer lo que llegó.' },
  notAGreeting: { en: 'What came is not a greeting.', es: 'Lo que llegó no es un saludo.' },
});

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

export const connectionCases: readonly RuletaCase[] = [
  checksAt('final')(
    'connection.port/listens',
    {
      en: 'The launched server listens on the statement’s port',
      es: 'El servidor lanzado escucha en el puerto del enunciado',
    },
    async ({ remote, figures, run, borrowedLogs }) => {
      const { greeting } = run.discovery.contact;
      borrowedLogs.push(greeting.events);
      if (remote.target.port !== figures.port)
        failConclusively(texts.otherPort({ found: remote.target.port, port: figures.port }), greeting);
    },
  ),
  checksAt('final')(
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
];
