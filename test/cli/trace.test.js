import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import t from 'tap';
import { TraceLog } from '#conformance/engine/trace';
import { run, screenOf, start } from '../support/cli.js';

t.test('it shows the bytes, flags a rule, and saves the session with its text as text', async (t) => {
  const server = createServer((socket) => {
    socket.on('error', () => {}).write('+Ok. <script>\x1b[2J\r\n');
    socket.on('data', () => socket.write('+Ok. Empieza la partida\n--- ---- ----- --- -----\n'));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const [json, html] = ['json', 'html'].map((kind) => join(t.testdirName, `trace.${kind}`));
  t.testdir();
  const child = start([
    'trace',
    `127.0.0.1:${server.address().port}`,
    '--port',
    '0',
    '--json',
    json,
    '--html',
    html,
  ]);
  t.teardown(() => {
    child.kill();
    server.close();
  });
  const screen = screenOf(child);
  const [, port] = /clients to 127\.0\.0\.1:(\d+)/.exec(await screen.until('Ctrl-C'));

  const client = connect(port, '127.0.0.1').on('error', () => {});
  t.match(await screen.until('\\r\\n'), 'A got      │ +Ok. <script>\\x1B[2J\\r\\n');
  client.resume().write('PARTIDA-INDIVIDUAL\n');
  t.match(
    await screen.until('The server must'),
    /A sent +│ PARTIDA-INDIVIDUAL\\n.*× A +login\.required: A game/s,
  );
  child.kill('SIGINT');
  t.strictSame(await once(child, 'close'), [1, null]);

  const { findings, transcript } = JSON.parse(readFileSync(json));
  t.match(findings, [{ clauses: [{ id: 'login.required' }], times: 1 }]);
  t.equal(atob(transcript[1].bytes), '+Ok. <script>\x1b[2J\r\n');
  const page = readFileSync(html, 'utf8');
  t.match(page, /login\.required.*&lt;script/s);
  t.notMatch(page, '<script');
});

t.test('it does not listen where it connects', async (t) => {
  t.match(await run(['trace', 'localhost:2999', '--port', '2999']), { status: 2, stderr: 'cannot listen' });
});

t.test('a long session keeps its end, and a policy’s omissions are not flagged', async (t) => {
  const clauses = ['a.one', 'a.two'].map((id) => ({ id, title: { key: id } }));
  const log = new TraceLog({ clauses }, { without: ['a.two/case'] });
  const bytes = Buffer.alloc(1024 * 1024);
  for (let at = 0; at < 20; at++) log.keep({ at, client: `${at}`, direction: 'sent', bytes });
  for (const id of ['a.one', 'a.one', 'a.two'])
    log.note({ clauses: [id], message: { key: 'x' }, events: [] });
  const { transcript, dropped, findings } = log.session;
  t.strictSame([transcript.length, dropped, transcript.at(-1).client], [8, 12, '19']);
  t.strictSame(
    findings.map(({ clauses: [{ id }], times }) => [id, times]),
    [['a.one', 2]],
  );
});
