import t from 'tap';
import { say } from '#text/messages';
import { HOSTILE } from '../../../servers/hostile.js';
import { judge, told, withVerdict } from '../../../support/judge.js';

const DIAGNOSES = {
  mute: /answers nothing/,
  echo: /only sends back/,
  'accept-all': /accepts everything/,
  'refuse-all': /could not be registered/,
  'refuse-even-to-greet': /could not be registered/,
  arbiter: /Choose the game with --game/,
  noise: /not text/,
  'flood-lines': /without end/,
  'flood-unbroken': /without end/,
  'close-at-once': /closes each connection/,
  // The reset may come before or after the connection is reported open.
  'reset-at-once': /closes each connection|dropped the connection at once/,
};

await Promise.all(
  HOSTILE.map(async (server) => {
    const findings = await judge(server);
    t.match(
      findings.discovered.map((message) => say(message, 'en')).join(),
      DIAGNOSES[server.id],
      `${server.id} is diagnosed`,
    );
    t.equal(
      !!findings.nextStep,
      server.id === 'refuse-all',
      `${server.id} is told to write on only if it greets and refuses`,
    );
    t.ok(findings.grade.points < 10, `${server.id} earns under 10 points`);
    t.strictSame(withVerdict(findings, 'error').map(told), [], `${server.id} draws no error`);
  }),
);
