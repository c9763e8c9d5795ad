import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import t from 'tap';
import { TerminalScreen } from '#bots/console/terminal-screen';
import { ConsoleClient } from '#bots/ruleta/console/console';
import { ServerText } from '#bots/ruleta/console/server-text';
import { complete, terminalFor } from '#bots/ruleta/console/terminal';
import { toWire, writeUtfReader } from '#bots/ruleta/console/wire';

const MAIN = fileURLToPath(import.meta.resolve('#cli/main'));
const env = { ...process.env, LC_ALL: 'C', NODE_OPTIONS: '' };

/** With no `input`, standard input stays open. */
async function play(args, input) {
  const child = spawn(process.execPath, [MAIN, 'play', ...args], { env });
  if (input !== undefined) child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

async function listening(t, onConnection) {
  const server = createServer((socket) => onConnection(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  return Object.assign(server, { target: `127.0.0.1:${server.address().port}` });
}

t.test('a piped script, saved as PowerShell saves it, plays on a throw-away server', async (t) => {
  const script = '\ufeffREGISTRO –u ñu –p k\r\n\r\nUSUARIO ñu\r\nPASSWORD k\r\nPARTIDA-INDIVIDUAL';
  t.match(await play([], Buffer.from(script, 'utf16le')), {
    status: 0,
    stdout: /^.*conectado\n.*registrado\n.*correcto\n.*validado\n.*partida\n.*-.*\n\+Ok. Hasta pronto\n$/,
    stderr: /throw-away/,
  });
});

t.test('a server with no terminators gets one command at a time, and none too long', async (t) => {
  const received = [];
  const { target } = await listening(t, (socket) => {
    socket.write('+0k. Hola');
    socket.on('data', (chunk) => {
      received.push(String(chunk));
      socket.write(Buffer.from('\x96Err. No v\xe1lido', 'latin1'));
    });
  });
  const longest = 'ñ'.repeat(200);
  const run = await play([target, '--terminator', 'none'], `UNO\n${longest}ñ\n${longest}\nsalir\nDOS\n`);
  t.same(received, ['UNO', longest, 'SALIR']);
  t.match(run, { status: 1, stdout: /^\+0k. Hola\n(–Err. No válido\n){2}/, stderr: /longer than 200/ });
});

t.test('a lost connection is reported, even while waiting for input', async (t) => {
  const server = await listening(t, (socket) => socket.end('adiós'));
  t.same(await play([server.target]), {
    status: 1,
    stdout: 'adiós\n',
    stderr: 'The server closed the connection.\n',
  });
  const resets = await listening(t, (socket) =>
    socket.on('data', () => socket.resetAndDestroy()).write('hola\n'),
  );
  t.match(await play([resets.target], 'UNO\n'), { status: 1, stderr: /was lost \(ECONNRESET\)/ });

  await once(server.close(), 'close');
  t.match(await play([server.target], ''), { status: 3, stderr: /refused the connection/ });
  t.match(await play(['192.0.2'], ''), { status: 2, stderr: /not an IPv4 address/ });
});

t.test("a server's text is made harmless", async (t) => {
  const shown = new ServerText();
  const add = (bytes) => shown.add(Buffer.from(bytes, 'latin1'));
  t.same(add('\x1b[32m+Ok.\x1b[0m a\xc3'), []);
  t.same(add('\xb1o\r\n\0\0\0dos\0\0\x1b[2J\x1b]0;t\x07\xc2\x9b'), ['+Ok. año', 'dos']);
  t.same(shown.flush(), ['\\x1B[2J\\x1B]0;t\\x07\\u{009B}']);
  t.same(add('x'.repeat(5000)), ['x'.repeat(5000)], 'an endless line is not kept');
});

t.test('wire formats', async (t) => {
  const wire = (message, format) => toWire(message, { terminator: 'lf', encoding: 'utf-8', ...format }, 200);
  const hex = (format) => wire('ñ', format).toString('hex');
  t.equal(hex({}), 'c3b10a');
  t.equal(hex({ terminator: 'crlf', encoding: 'windows-1252' }), 'f10d0a');
  t.equal(hex({ terminator: 'nul' }), 'c3b100');
  t.equal(hex({ block: 5 }), 'c3b10a0000');
  t.equal(hex({ terminator: 'write-utf' }), '0002c3b1');
  t.match(wire('ñ', { block: 2 }), { key: /overBlock/ });
  t.match(wire('😀', { encoding: 'windows-1252' }), { key: /unencodable/ });
  const unwrap = writeUtfReader();
  t.same(
    ['00', '02c3', 'b1000161'].map((part) => String(unwrap(Buffer.from(part, 'hex')))),
    ['', '', 'ñ\0a\0'],
  );
});

t.test('commands complete in either case', async (t) => {
  t.same(complete('co')[0], ['CONSONANTE ']);
  t.same(complete('Partida')[0], ['PARTIDA-INDIVIDUAL', 'PARTIDA-GRUPO']);
  t.same(complete('REGISTRO -u ana ')[0], ['REGISTRO -u ana -p ']);
  t.same(complete('RESOLVER a')[0], []);
});

t.test('a pushed message goes above the line being typed, even one that wraps', async (t) => {
  const input = new PassThrough();
  const output = Object.assign(new PassThrough({ encoding: 'utf8' }), { columns: 10 });
  const screen = new TerminalScreen(input, output, terminalFor({}));
  const typed = once(input, 'data');
  input.write('RESOLVER a bu');
  await typed;
  output.read();
  screen.show(['Turno']);
  const [up, home, erase] = ['\x1b[1A', '\x1b[1G', '\x1b[0J'];
  t.equal(output.read(), `${up}${home}${erase}Turno\n${home}${erase}> RESOLVER a bu\x1b[6G`);
  input.write('n\x1b[Ded\x7f\r');
  t.equal(
    (await screen.commands[Symbol.asyncIterator]().next()).value,
    'RESOLVER a buen',
    'a paste lands at the cursor',
  );
  screen.close();
});

t.test('Ctrl-C leaves at once with SALIR, and drops what was typed ahead', async (t) => {
  const input = new PassThrough();
  let received = '';
  const server = await listening(t, (socket) => {
    socket.write('hola\n');
    socket.on('data', (chunk) => {
      received += chunk;
      if (received.includes('SALIR')) socket.end();
      else input.write('\x03');
    });
  });
  const target = { host: '127.0.0.1', port: server.address().port };
  const format = { terminator: 'lf', encoding: 'utf-8' };
  const options = { format, messageLimit: 200, quit: 'SALIR', timeoutMs: 3_600_000, tell: String };
  const client = await ConsoleClient.connect(
    target,
    () => new TerminalScreen(input, new PassThrough().resume()),
    options,
  );
  input.write('UNO\rDOS\r');
  t.equal(await client.run(), true);
  t.equal(received, 'UNO\nSALIR\n');
});
