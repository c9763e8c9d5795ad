import { deflateSync } from 'node:zlib';
import t from 'tap';
import { reviewWork } from '#conformance/class/review/review-work';
import { Reviewer } from '#conformance/class/review/reviewer';
import { HAND_CHECKS } from '#conformance/games/ruleta/hand-checks';
import { storedChecks } from '#reports/marking/checks';
import { docxOf, hostileWork, pdfOf, TIDY_WORK } from '../../support/sample-work.js';

function jobOf(files, names = ['entrega.zip']) {
  const bytes = new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
  return {
    student: 'Ana',
    files: bytes,
    given: [],
    names,
    leftOut: [],
    checks: storedChecks(HAND_CHECKS),
    language: 'en',
  };
}

/** Each finding as a line, with its places. */
function told({ evidence, written }) {
  const findings = evidence.flatMap((line) => line.findings);
  const lines = findings.map(({ text, places }) => [text, ...places.map(({ label }) => label)].join(' '));
  return { findings, lines, written, page: written.get('work.html') };
}

/** With an object in a compressed stream, as Word writes them. */
function packed(object) {
  const stream = deflateSync(`9 0 ${object}`);
  const head = `8 0 obj\n<< /Type /ObjStm /N 1 /First 4 /Filter /FlateDecode /Length ${stream.length} >>\nstream\n`;
  return Buffer.concat([pdfOf(['cero']), Buffer.from(head), stream, Buffer.from('\nendstream\nendobj\n')]);
}

const review = async (files, names) => told(await reviewWork({ ...jobOf(files, names), parses: true }));

t.test('each line of the rubric has its evidence, and each place is on the page', async (t) => {
  const { findings, lines, page } = await review(TIDY_WORK, ['GilRuiz_Ana_PSP_UD3_P2.zip']);
  t.same(lines, [
    '2 files, 19 lines, 2 classes, 3 functions',
    'Longest functions, in lines: atenderCliente (9) main (4) f (1)',
    'Comments on 6% of the lines Servidor.java:2',
    'Functions with a comment above: 1 of 3',
    'Functions named with one or two letters: 1 Servidor.java:12',
    'Error handlers: 1 Servidor.java:10',
    'Handlers that do nothing: 1 Servidor.java:10',
    'Sockets or files closed: 1 Servidor.java:9',
    'Documents: 1 LEEME.md',
    'Headings on building or running: 1 LEEME.md:3',
    'Commands to build it: 1 LEEME.md:5',
    'Commands to run it: 1 LEEME.md:6',
    'Commands named: 3 of 9 LEEME.md:8',
    'Not named: REGISTRO, PARTIDA-GRUPO, CONSONANTE, VOCAL, RESOLVER and SALIR',
    'Mentions of a diagram or flow: 1 LEEME.md:10',
    'Pictures and diagram files: 1 flujo.png',
    'Functions of the code that are named: 1 of 1 atenderCliente',
    'PARTIDA-INDIVIDUAL beside a reply: 1 LEEME.md:12',
    'PARTIDA-GRUPO beside a reply: none found',
    'Examples in pictures are not searched.',
    'Threads: 1 Servidor.java:5',
    'Locks and shared structures: 1 Servidor.java:6',
    'Connections to a server: 1 Cliente.java:3',
    'Arguments read: 1 Cliente.java:3',
    'Handed in as GilRuiz_Ana_PSP_UD3_P2.zip',
  ]);
  const anchors = findings.flatMap(({ places }) => places.map(({ anchor }) => anchor));
  t.same(
    anchors.filter((anchor) => page.split(`id="${anchor}"`).length !== 2),
    [],
  );
  t.match(page, '<span class="c">// Año nuevo: aquí');
});

t.test('functions, threads and handlers are found in each language', async (t) => {
  const expected = {
    's.py': [
      'def atender(c):\n    """Thread() no."""\n    try:\n        c.close()\n    except OSError:\n        pass\n\nthreading.Thread(target=atender)\n',
      [
        'Longest functions, in lines: atender (6)',
        'Functions with a comment above: 1 of 1',
        'Handlers that do nothing: 1 s.py:5',
        'Threads: 1 s.py:8',
      ],
    ],
    's.c': [
      'static void *atender(void *(*x)(int)) {\n  pthread_mutex_lock(&m);\n}\nint main() { pthread_create(&h, 0, atender, 0); }\n',
      [
        'Longest functions, in lines: atender (3) main (1)',
        'Locks and shared structures: 1 s.c:2',
        'Threads: 1 s.c:4',
        'Error handlers: none found',
      ],
    ],
    's.cpp': [
      'void Mesa::jugar(int a) {\n  std::thread hilo(f);\n  try { g(); } catch (...) { h(); }\n}\n',
      ['Longest functions, in lines: jugar (4)', 'Threads: 1 s.cpp:2', 'Error handlers: 1 s.cpp:3'],
    ],
    'Red.java': [
      'class Red {\n  void ir() {\n    s = new java.net.Socket(h, 1);\n  }\n}\n',
      ['Connections to a server: 1 Red.java:3'],
    ],
    'Mesa.java': [
      'class Mesa {\n  Object c = new java.util.concurrent.Semaphore(1);\n  Object h = new java.lang.Thread(r);\n}\n',
      ['Locks and shared structures: 1 Mesa.java:2', 'Threads: 1 Mesa.java:3'],
    ],
    'e.js': [
      "a.on('error', avisar);\nb.once(\"error\", () => {});\n// c.on('error', avisar);\nd.on('data', leer);\n",
      ['Error handlers: 2 e.js:1 :2', 'Handlers that do nothing: 1 e.js:2'],
    ],
    's.js': [
      'const atender = (s) => {\n  s.on("data", () => {});\n};\nnet.createServer(atender);\n',
      [
        'Longest functions, in lines: atender (3)',
        'Threads: none found',
        'Event loops or processes: 1 s.js:4',
      ],
    ],
  };
  for (const [path, [code, wanted]] of Object.entries(expected)) {
    const { lines } = await review({ [path]: code });
    t.same(
      wanted.filter((line) => !lines.includes(line)),
      [],
      lines.join('\n'),
    );
  }
});

t.test('what was given out or vendored is labelled, and is no evidence', async (t) => {
  const files = {
    'mio.js': 'function jugar() {}\n',
    'base/red.js': 'function escuchar(s) {\n  try { net.createServer(s); } catch {}\n}\n',
    'ENUNCIADO.md': '# Compilar\n\n    node mio.js\n',
    'vendor/ws/index.js': 'function abrir() {\n  http.createServer().close();\n}\n',
    'vendor/ws/README.md': '# Running\n',
  };
  const job = { ...jobOf(files), given: ['base/red.js', 'ENUNCIADO.md'], parses: true };
  const { lines, page } = told(await reviewWork(job));
  t.same(lines, (await review({ 'mio.js': files['mio.js'] })).lines);
  t.match(page, /class="code first"><h1>mio\.js/);
  t.match(page, /base\/<small> \(given out\).*vendor\/ws\/<small> \(library or copy\)/);
});

t.test('PDF and Word are searched, and copied under the ending that their content calls for', async (t) => {
  const { lines, written } = await review({
    'memoria.txt': pdfOf(['gcc servidor.c', 'PARTIDA-GRUPO', '+Ok. Esperando']),
    'manual.docx': await docxOf(['Uso', 'python3 servidor.py']),
    'anexo.pdf': packed('<< /A 1 >>'),
    'viejo.doc': Buffer.from('d0cf11e0a1b11ae100', 'hex'),
  });
  for (const line of [
    'No code in Java, C, C++, Python or JavaScript.',
    'Documents that could not be searched: 1 viejo.doc',
    'Commands to build it: 1 memoria.txt:1',
    'Commands to run it: 1 manual.docx:2',
    'PARTIDA-GRUPO beside a reply: 1 memoria.txt:2',
    'Documents with pictures: 1 manual.docx',
    'Handed in under another name: entrega.zip',
  ])
    t.ok(lines.includes(line), line);
  t.same([...written.keys()].map((name) => name.split('.')[1]).sort(), ['doc', 'docx', 'html', 'pdf', 'pdf']);
});

t.test('nothing that could run is copied beside the page', async (t) => {
  const script = '<< /S /Java#53cript /JS (app.alert) >>';
  const { written, page } = await review({
    ...hostileWork('http://127.0.0.1:9/'),
    'al-abrir.pdf': pdfOf(['uno'], { catalogue: `/OpenAction ${script}` }),
    'comprimido.pdf': packed(script),
    'en-la-hoja.pdf': pdfOf(['dos'], { page: `/AA << /O ${script} >>` }),
    'en-un-enlace.pdf': pdfOf(['tres'], {
      page: `/Annots [<< /Subtype /Link /Rect [0 0 9 9] /A ${script} >>]`,
    }),
  });
  t.match([...written.keys()].join(), /^f\d+\.png,work\.html$/);
  t.equal(page.split('This PDF may hold a script').length - 1, 4);
  t.match(page, 'tres');
});

t.test('bulk makes no huge page, and pushes out no source', async (t) => {
  const bulk = Array.from({ length: 400 }, (_, at) => [`datos/${at}.csv`, 'a\n'.repeat(5000)]);
  const { page, lines } = await review({
    ...Object.fromEntries(bulk),
    ...TIDY_WORK,
    'volcado.txt': '-'.repeat(20_000_000),
  });
  t.ok(page.length < 3_000_000, `${page.length}`);
  t.match(page, /Only its start is shown.*Not shown: .*\+100/s);
  t.ok(lines.includes('Threads: 1 Servidor.java:5'));
});

t.test('files that defeat a parser are shown as plain text', async (t) => {
  const [hurried, patient] = [new Reviewer(0), new Reviewer()];
  t.teardown(() => Promise.all([hurried.close(), patient.close()]));
  const slow = told(await hurried.review(jobOf({ ...TIDY_WORK, 'lento.md': '*a '.repeat(90_000) })));
  t.match(slow.lines[0], 'too long to analyse');
  t.match(slow.page, 'void atenderCliente');
  const deep = told(await patient.review(jobOf({ 'LEEME.md': `javac A.java\n\n${'>'.repeat(20_000)}a` })));
  t.ok(deep.lines.includes('Commands to build it: 1 LEEME.md:1'));
});
