import t from 'tap';
import { starter } from '../../../servers/base/options.js';
import { failedClauses, judge, told, withVerdict } from '../../../support/judge.js';

// Cases overlap only on a slow server.
const start = starter({ replyDelay: 20 });

t.test('cases that overlap a death are judged after the restart', async (t) => {
  const server = await start();
  const restarted = await start();
  t.teardown(() => restarted.close());

  const findings = await judge(
    { start: () => server },
    {
      selects: (id) => /^(?:reply\.|solo\.score)/.test(id),
      onProgress(_done, _total, current) {
        if (current === 'reply.prefix/won') server.close();
      },
      revive: async () => ({ host: '127.0.0.1', port: restarted.port }),
    },
  );

  t.equal(findings.deaths.length, 1);
  t.strictSame(withVerdict(findings, 'inconclusive', 'blocked', 'error').map(told), []);
  t.strictSame(
    failedClauses(findings).filter((clause) => clause !== 'server.survives'),
    [],
  );
});
