import { defineTexts } from '../../../protocol/text.js';
import { blocked, fail } from '../../case.js';
import { mustAnswer } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';

const texts = defineTexts('ruleta.connection', {
  otherPort: {
    en: 'It listens on port {found}, not {port}.',
    es: 'Escucha en el puerto {found}, no en el {port}.',
  },
  noGreeting: { en: 'No greeting came.', es: 'No llegó ningún saludo.' },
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
} as const;

export const connectionCases: readonly RuletaCase[] = [
  checksAt('final')(
    'connection.port/listens',
    {
      en: 'The launched server listens on the statement’s port',
      es: 'El servidor lanzado escucha en el puerto del enunciado',
    },
    async ({ remote, figures }) => {
      if (remote.target.port !== figures.port)
        fail(texts.otherPort({ found: remote.target.port, port: figures.port }));
    },
  ),
  checksAt('final')(
    'connection.greeting/first-client',
    {
      en: 'A new connection is greeted before it sends anything',
      es: 'Una conexión nueva recibe un saludo antes de enviar nada',
    },
    async (bench) => {
      const { contact, barrier } = bench.run.discovery;
      const { greeting, babble } = contact;
      bench.borrowedLogs.push(greeting.events);
      if (greeting.missing) fail(texts.noGreeting(), greeting);
      if (greeting.closed || (babble && !greeting.headline?.prefix)) fail(texts.notAGreeting(), greeting);
      if (barrier) return;
      bench.reading('terminator', TERMINATOR_READINGS[bench.remote.dialect.framing.send]);
      if (bench.remote.dialect.encoding) bench.reading('encoding', bench.remote.dialect.encoding);
    },
  ),
  checksAt('ordinary')(
    'connection.greeting/while-others-are-in',
    {
      en: 'A connection is greeted while another is logged in',
      es: 'Una conexión recibe el saludo mientras otra tiene la sesión iniciada',
    },
    async (bench) => {
      await bench.member();
      const greeting = await (await bench.stranger()).hear({ kind: 'greeting' });
      if (greeting.missing && bench.remote.dialect.greets) {
        // A server that attends to one client at a time has a fault of another kind.
        const served = await bench.clients.at(-1)?.probe();
        if (served?.missing)
          blocked(['capacity.fifty', 'concurrency.independent'], findings.silent(), greeting, served);
      }
      mustAnswer(greeting);
    },
  ),
];
