import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { endpointsOf, readAddresses } from '#conformance/class/input/addresses';
import { folderNamer, likeness } from '#conformance/class/input/names';
import { openInput } from '#conformance/class/input/submissions';
import { unpack } from '#conformance/class/input/unpack';
import { DEFAULT_LIMITS, MEGABYTE } from '#conformance/class/limits';
import { moodleZip, renamed, writeTree, zipOf } from '../../support/archives.js';

const LIMITS = { ...DEFAULT_LIMITS, unpackedBytes: MEGABYTE, files: 20 };

/** Each submission's files, or why it is refused. */
async function contentsOf(path) {
  const input = await openInput(path, {
    defaultPort: 2050,
    out: join(path, 'grades'),
    reservedNames: ['overrides'],
  });
  const contents = {};
  for (const { id, source } of input.submissions) {
    const listed = (files) => [...files].filter(([, content]) => content).map(([name]) => name);
    contents[id] = await unpack(await source.list(LIMITS.files), id, LIMITS).then(
      listed,
      ({ message }) => message,
    );
  }
  input.close();
  return { ...input, contents };
}

const zipped = (t, zip) => contentsOf(join(t.testdir({ 'class.zip': zip }), 'class.zip'));

t.test('Moodle’s three layouts', async (t) => {
  const inner = await zipOf({
    'src/S.java': '',
    '__MACOSX/src/._S.java': '',
    'more.ZIP': await zipOf({ 'a.txt': '' }),
  });
  const { contents, submissions } = await zipped(
    t,
    await zipOf({
      'Ana Gil_11_assignsubmission_file/p2.zip': inner,
      'Ana Gil_11_assignsubmission_onlinetext/onlinetext.html': '',
      'Ana Gil_12_assignsubmission_file_/s.py': '',
      'Luis_de Paz_13_assignsubmission_file_mi_servidor.c': '',
      'Luis_de Paz_13_assignsubmission_file_memoria.pdf': '',
      '__MACOSX/Ana Gil_11_assignsubmission_file/._p2.zip': '',
    }),
  );
  t.strictSame(contents, {
    'Ana Gil_11': ['p2/src/S.java', 'p2/more/a.txt'],
    'Ana Gil_12': ['s.py'],
    'Luis_de Paz_13': ['memoria.pdf', 'mi_servidor.c'],
  });
  t.strictSame(
    submissions.map(({ feedbackPrefix }) => feedbackPrefix),
    [
      'Ana Gil_11_assignsubmission_file/',
      'Ana Gil_12_assignsubmission_file_/',
      'Luis_de Paz_13_assignsubmission_file_',
    ],
  );
});

t.test('names as Windows and macOS write them', async (t) => {
  const windows = renamed(await zipOf({ 'AxO/Men#.java': '' }), 'AxO/Men#', '\xb5\xa5O\\Men\xa3');
  const { contents } = await zipped(t, await moodleZip({ ['Íñigo'.normalize('NFD')]: windows }));
  t.strictSame(contents, { Íñigo_101: ['entrega/ÁÑO/Menú.java'] });
});

t.test('a bad archive is refused by name, and the rest go on', async (t) => {
  const nested = async (depth) => zipOf(depth === 0 ? { a: '' } : { 'in.zip': await nested(depth - 1) });
  const lying = await zipOf({ 'a.txt': Buffer.alloc(2 * MEGABYTE) });
  lying.writeUInt32LE(10, lying.indexOf('PK\x01\x02') + 24);
  const students = {
    up: renamed(await zipOf({ 'xx/a.txt': '' }), 'xx/a', '..\\a'),
    rooted: renamed(await zipOf({ 'xx/a.txt': '' }), 'xx/a', 'C:/a'),
    link: { 'a.txt': { content: 'b.txt', mode: 0o120777 } },
    big: { 'small.txt': '', 'film.mp4': Buffer.alloc(2 * MEGABYTE) },
    lying,
    many: Object.fromEntries(Array.from({ length: 21 }, (_, index) => [`f${index}`, ''])),
    deep: await nested(3),
    cut: (await zipOf({ a: '' })).subarray(0, 40),
    good: await nested(2),
  };
  t.match((await zipped(t, await moodleZip(students))).contents, {
    up_101: 'entrega.zip holds ../a.txt, which would land outside its folder.',
    rooted_102: /C:\/a\.txt, which would land outside/,
    link_103: 'entrega.zip holds a link: a.txt.',
    big_104: 'entrega.zip unpacks to more than 1 MB; its largest file is film.mp4.',
    lying_105: /entrega\.zip cannot be read.*too many bytes/,
    many_106: /more than 20 files/,
    deep_107: /in\.zip lies inside 3 other ZIP files/,
    cut_108: 'entrega.zip is cut short, or is not a ZIP file.',
    good_109: ['entrega/in/in/a'],
  });
});

t.test('a folder of submissions, as it is or compressed', async (t) => {
  const files = {
    'ana/s.c': '',
    'ana/.git/HEAD': '',
    'Ana.zip': await zipOf({ 's.py': '' }),
    'overrides.py': '',
    'lista.csv': '',
  };
  const expected = { Ana: ['Ana/s.py'], 'ana (2)': ['s.c'], 'overrides (2)': ['overrides.py'] };
  const folder = writeTree(t.testdir(), { ...files, 'grades/index.html': '' });
  symlinkSync(join(folder, 'lista.csv'), join(folder, 'ana/link.txt'));
  const { contents, ignored } = await contentsOf(folder);
  t.strictSame(contents, expected);
  t.strictSame(ignored, ['lista.csv']);
  const wrapped = Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`clase/${path}`, content]),
  );
  t.strictSame((await zipped(t, await zipOf(wrapped))).contents, expected);
  const own = await zipped(t, await zipOf({ 'P2/src/S.java': '', 'P2/docs/a.md': '' }));
  t.strictSame(
    own.contents,
    { class: ['class/P2/src/S.java', 'class/P2/docs/a.md'] },
    'one project is one submission',
  );
  await t.rejects(contentsOf(t.testdir()), /no submissions/);
});

t.test('a name gives one harmless folder, and is known however it is written', async (t) => {
  t.strictSame(
    ['../a', 'nul', '\x1b[2J', '..', 'a.'].map((name) => folderNamer([])(name)),
    ['_a', '_nul', '_[2J', '_', 'a'],
  );
  const spellings = ['GIL PAZ, Maria Jose', 'GilPaz_MaríaJosé_PSP_UD3_P2', 'María Gil Paz'];
  t.strictSame(
    spellings.map((name) => likeness(name, 'María José Gil Paz') > 0),
    [true, true, false],
  );
});

t.test('every way to write this machine leads to one place', async (t) => {
  const [place] = await endpointsOf('127.0.0.1:2050');
  for (const host of ['localhost', 'LOCALHOST', '127.0.0.2', '[0:0:0:0:0:0:0:1]', '[::ffff:7f00:1]'])
    t.equal((await endpointsOf(`${host}:2050`))[0], place, host);
  t.not((await endpointsOf('localhost:2051'))[0], place);
});

t.test('lists of addresses', async (t) => {
  const read = (content) => readAddresses(join(t.testdir({ 'a.csv': content }), 'a.csv'), 2050);
  const expected = [
    { name: 'Íñigo Paz', address: '192.0.2.7:2050' },
    { name: 'Ana Gil', address: '[2001:db8::1]:99' },
    { name: 'Eva Sanz', address: null },
  ];
  const excel =
    'Aula 3;;;\r\n\r\nNombre;Apellidos;Dirección IP;Puerto\r\nÍñigo;Paz;192.0.2.7;\r\n;;;\r\nAna;Gil;2001:db8::1;99\r\nEva;Sanz;;\r\n';
  t.strictSame(await read(Buffer.from(excel, 'latin1')), expected);
  t.strictSame(await read('\ufeffÍñigo Paz, 192.0.2.7\n"Ana Gil",[2001:db8::1]:99\nEva Sanz,'), expected);
  await t.rejects(
    read('name,address\nAna,192.0.2.7\nLuis,192.0.2\n,192.0.2.8'),
    /Line 3: "192.0.2" is not.*\nLine 4: The name/,
  );
  await t.rejects(read('Quien,Equipo\nAna,uno'), /columns "name" and "address"/);
});
