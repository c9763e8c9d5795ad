import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import t from 'tap';
import { readProverbs } from '#protocol/ruleta/proverb-file';
import { explainConnectError, formatTarget, parseTarget } from '#protocol/target';
import { readTextFile } from '#settings/text-file';
import { say } from '#text/messages';

const folder = t.testdir();
let files = 0;

function saved(content) {
  const path = join(folder, `${files++}.txt`);
  writeFileSync(path, content);
  return path;
}

t.test('a text file reads the same however it was saved', async (t) => {
  const text = 'Año de nieves – ¿de bienes?\nMás vale\n';
  const forms = {
    utf8: text,
    bom: `\ufeff${text}`,
    crlf: text.replaceAll('\n', '\r\n'),
    cr: text.replaceAll('\n', '\r'),
    windows1252: iconv.encode(text, 'windows-1252'),
    utf16le: iconv.encode(text, 'utf16le', { addBOM: true }),
    utf16be: iconv.encode(text, 'utf16be', { addBOM: true }),
    utf16leUnmarked: iconv.encode(text, 'utf16le'),
    utf16beUnmarked: iconv.encode(text, 'utf16be'),
    mixed: Buffer.concat([Buffer.from('Año de nieves – ¿de bienes?\n'), Buffer.from('Más vale\n', 'latin1')]),
  };
  for (const [name, form] of Object.entries(forms)) t.equal(await readTextFile(saved(form), 100), text, name);
});

t.test('a file that cannot be read says why', async (t) => {
  t.equal(await readTextFile(saved('12345'), 5), '12345');
  await t.rejects(readTextFile(saved('123456'), 5), /too big: the limit is 5 bytes/);
  await t.rejects(readTextFile(join(folder, 'absent'), 5), /There is no file/);
  await t.rejects(readTextFile(folder, 5), /is a folder/);
  await t.rejects(readTextFile(saved('PK\x03\x04\0\0word'), 50), /not a plain text file/);
  await t.rejects(readTextFile(saved('{\\rtf1 hola}'), 50), /not a plain text file/);
});

t.test('proverbs are tidied', async (t) => {
  const lines = [
    '# míos',
    '',
    ' An\u0303o\u00a0de  nieves\t',
    '"Dime, ""quién"" eres";;',
    ';;',
    'Año de nieves',
  ];
  t.same(await readProverbs(saved(lines.join('\r\n')), 200), ['Año de nieves', 'Dime, "quién" eres']);
});

t.test('a proverb that cannot be played names its line', async (t) => {
  const second = (line) => readProverbs(saved(`Más vale\n${line}\n`), 200);
  t.equal((await second('ñ'.repeat(191))).length, 2);
  await t.rejects(second('ñ'.repeat(192)), /line 2: the proverb has 192 characters, and only 191/);
  await t.rejects(second('1234'), /line 2: "1234" has no letters/);
  await t.rejects(second('AÃ±o'), /line 2: .* damaged/);
  await t.rejects(second('a\x1b[2J'), /line 2: .* damaged/);
  await t.rejects(second('Straße'), /line 2: .* reveal "ß"/);
  await t.rejects(readProverbs(saved('\n# nada\n'), 200), /has no proverbs/);
});

t.test('addresses', async (t) => {
  const read = (text) => formatTarget(parseTarget(text, 2050));
  t.equal(read('192.0.2.7'), '192.0.2.7:2050');
  t.equal(read(' aula_3.example:99 '), 'aula_3.example:99');
  t.equal(read('::1'), '[::1]:2050');
  t.equal(read('[::1]'), '[::1]:2050');
  t.same(parseTarget('[2001:db8::7]:65535', 2050), { host: '2001:db8::7', port: 65535 });
  for (const text of ['', ':80', 'http://example.org', 'a b', '[example.org]:1', '1::2::3', '-x']) {
    t.throws(() => read(text), /is not an address/, text);
  }
  for (const text of ['192.0.2', '192.0.2.256', '192.0.2.07', '2050'])
    t.throws(() => read(text), /IPv4/, text);
  for (const text of ['a:', 'a:0', 'a:65536', 'a:1e3']) t.throws(() => read(text), /from 1 to 65535/, text);
  t.throws(() => read('?'), { detail: { key: 'target.badAddress' } });
});

t.test('each way of not connecting has its own line', async (t) => {
  const failure = (code) => Object.assign(new Error(code), { code });
  const explained = (error) => say(explainConnectError(error, { host: 'aula.example', port: 7 }), 'en');
  t.match(explained(failure('ENOTFOUND')), /No machine called "aula.example"/);
  t.match(explained(failure('ECONNREFUSED')), /aula.example:7 refused/);
  t.match(explained(failure('EHOSTUNREACH')), /no route/);
  t.match(explained(failure('ETIMEDOUT')), /does not answer/);
  t.match(explained(failure('EMFILE')), /Cannot connect .*EMFILE/);
  t.match(explained(new AggregateError([failure('ENETUNREACH'), failure('ECONNREFUSED')])), /refused/);
});
