import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { type ClientSetup, type Conformance, defineTexts, runPlainSuite } from '../../../kit/engine.js';
import { ClientBench, whyUnread } from './bench.js';
import { CLIENT_CASES } from './cases.js';
import { discover } from './discover.js';
import { CLIENT_RUBRIC } from './rubric.js';
import { Script } from './script.js';

const SCREEN_ROWS = 20;

const texts = defineTexts('ruleta.client', {
  found: {
    en: 'The client connects to {target}, and reads replies framed as {framing}.',
    es: 'El cliente se conecta a {target}, y lee respuestas delimitadas como {framing}.',
  },
  screen: { en: 'Its screen:', es: 'Su pantalla:' },
  row: { en: '│ {row}', es: '│ {row}' },
});

export const clientConformance: Conformance<ClientSetup<Figures>> = {
  cases: CLIENT_CASES,

  async judge(setup) {
    const { policy, timeoutMs, signal, commands, startServer } = setup;
    const sessions = { script: new Script(policy.figures), timeoutMs, signal };
    const found = await discover(commands, sessions);
    const { profile, contact, trial, takesCommands } = found;
    const { host, port } = contact.arrival ?? profile.given;
    const target = `${host}:${port}`;
    const clauses = CLIENT_RUBRIC.clauses.filter(({ weight }) => weight > 0 || startServer);
    const findings = await runPlainSuite<ClientBench>(
      {
        rubric: { ...CLIENT_RUBRIC, clauses },
        cases: CLIENT_CASES.filter(({ id }) => clauses.some((clause) => id.startsWith(`${clause.id}/`))),
        meet: async () => (takesCommands ? [texts.found({ target, framing: profile.framing.send })] : []),
        openBench: (_run, _id, careful) => new ClientBench({ ...sessions, found, startServer }, careful),
        // Each case starts a client of its own, so none can be lost.
        health: async () => 'alive',
        review: (finished) => {
          const isUnread =
            !takesCommands && !finished.some(({ settled }) => settled.conclusion?.verdict === 'fail');
          return { finished, ...(isUnread && { doubt: whyUnread(found) }) };
        },
      },
      setup,
    );
    const rows = findings.stopped === 'unreadable' ? trial.screen.rows().slice(-SCREEN_ROWS) : [];
    const screen = rows.length > 0 ? [texts.screen(), ...rows.map((row) => texts.row({ row }))] : [];
    return {
      ...findings,
      judged: 'client',
      target,
      launch: {
        command: profile.command,
        starts: 1,
        output: trial.screen.all.slice(-SCREEN_ROWS).join('\n'),
      },
      discovered: [...findings.discovered, ...screen],
    };
  },
};
