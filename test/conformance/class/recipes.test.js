import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { classesIn } from '#conformance/class/recipes/java';
import { writeTree } from '../../support/archives.js';
import { needing, scratchFolder, tryOut } from '../../support/sandbox.js';

t.jobs = 2;
t.setTimeout(300_000);

const javaMain = (name, body) =>
  `public class ${name} { public static void main(String[] args) throws Exception { ${body} } }`;
const JAVA_LISTENS = 'new java.net.ServerSocket(2050).accept();';
const C_LISTENS = `#include <arpa/inet.h>
#include <unistd.h>
void serve(int port) { struct sockaddr_in at = {AF_INET, htons(port)}; int s = socket(AF_INET, SOCK_STREAM, 0);
bind(s, (struct sockaddr *)&at, sizeof at); listen(s, 5); pause(); }\n`;
const C_SERVER = `${C_LISTENS}int main() { serve(2050); }`;
const PYTHON_LISTENS = 'import socket\nsocket.create_server(("127.0.0.1", 2050)).accept()\n';
const NODE_LISTENS = "require('net').createServer().listen(2050);";

t.test(
  'Java from Windows: packages, a broken client, and a data file named loosely',
  needing('javac'),
  async (t) => {
    const reading = 'System.out.print(new java.io.FileReader("Datos\\\\Refranes.TXT").read() == \'ñ\');';
    const { started } = await tryOut(t, {
      'P2/src/es/juego/Main.java': `\ufeffpackage es.juego; import es.red.*;\n${javaMain('Main', 'Red.abrir();')}`,
      'P2/src/es/red/Red.java': Buffer.from(
        `package es.red; public class Red { public static void abrir() throws Exception { ${reading} ${JAVA_LISTENS} } }`,
        'latin1',
      ),
      'P2/src/es/juego/Cliente.java': `package es.juego; // ServerSocket\n${javaMain('Cliente', 'roto')}`,
      'P2/datos/refranes.txt': Buffer.from('ñ', 'latin1'),
    });
    t.match(started, { folder: 'P2', command: /es\.juego\.Main$/, output: /true$/ });
  },
);

t.test('a Maven layout with resources, and a jar alone', needing('javac', 'jar'), async (t) => {
  const app = `package a; ${javaMain('App', `App.class.getResourceAsStream("/frases").read(); ${JAVA_LISTENS}`)}`;
  const files = {
    'pom.xml': '<project/>',
    'src/main/java/a/App.java': app,
    'src/main/resources/frases': 'x',
  };
  t.match((await tryOut(t, files)).started, { folder: '.', command: /a\.App$/ });

  const cwd = writeTree(scratchFolder(t), { 'S.java': javaMain('S', JAVA_LISTENS) });
  execFileSync('sh', ['-c', 'javac S.java && jar cfe s.jar S S.class'], { cwd });
  const jar = readFileSync(join(cwd, 's.jar'));
  const { started, notes } = await tryOut(t, {
    'dist/Cliente.jar': jar,
    'dist/Ruleta.jar': jar,
    'lib/base.jar': jar,
  });
  t.equal(started.command, 'java -jar dist/Ruleta.jar');
  t.match(notes, [/as handed in/]);

  execFileSync('jar', ['cf', 'plain.jar', 'S.class'], { cwd });
  const plain = readFileSync(join(cwd, 'plain.jar'));
  const gradle = await tryOut(t, {
    'app/build/libs/app.jar': plain,
    'gradle/wrapper/gradle-wrapper.jar': jar,
  });
  t.match(gradle.started, { folder: 'app', command: 'java -cp build/libs/app.jar S' });
  t.match(await tryOut(t, { 'build/libs/app-1.0.jar': plain, 'build/libs/app-1.1.jar': jar }), {
    status: 'several-servers',
    reason: /app-1\.0\.jar and build\/libs\/app-1\.1\.jar/,
  });
});

t.test('a Makefile is run afresh, and may fail on the client', needing('make', 'gcc'), async (t) => {
  const { started, notes } = await tryOut(t, {
    'p/makefile': 'all: cli juego\ncli:\n\tgcc c.c -o cli\njuego: s.c\n\tgcc s.c -o juego\n',
    'p/c.c': 'int main() { roto }',
    'p/s.c': C_SERVER,
    'p/juego': 'MZ, from another system',
  });
  t.match(started, { folder: 'p', command: './juego' });
  t.strictSame(notes, []);
});

t.test('plain C and C++ sources', needing('gcc', 'g++'), async (t) => {
  const split = await tryOut(t, {
    'include/todo.h': 'void serve(int port);',
    'src/red.c': C_LISTENS,
    'src/main.c':
      '#include <stdlib.h>\n#include "todo.h"\nint main(int n, char **v) { if (n < 2) return 1; serve(atoi(v[1])); }',
    'src/cliente.c': 'int main() {}',
  });
  t.match(split.started.command, /server 2050$/);
  t.match(split.notes, [/port as an argument/]);
  t.ok((await tryOut(t, { 's.c': `class A {};\n${C_SERVER}` })).started, 'C++ in a .c file');
  t.match(await tryOut(t, { 's.c': `#include <winsock2.h>\n${C_SERVER}` }), {
    status: 'did-not-build',
    reason: /for Windows/,
  });
});

t.test(
  'an earlier exercise is not graded in place of a server that does not build',
  needing('gcc'),
  async (t) => {
    const result = await tryOut(t, {
      'p1/servidor.c': C_SERVER,
      'p2/juego.c': `${C_SERVER}\nchar *a = "VOCAL RESOLVER" roto`,
    });
    t.match(result, {
      status: 'did-not-build',
      reason: 'errors of p2/juego.c',
      log: /juego\.c:\d+:\d+: error/,
    });
  },
);

t.test('a main class whose name is not its file’s', needing('javac'), async (t) => {
  const main = `// class Otra {\nclass Dato { char c = '{'; } ${javaMain('Principal', JAVA_LISTENS)}`;
  t.match((await tryOut(t, { 'Servidor.java': main })).started, { command: / Principal$/ });
  const code = `class A { Object o = A.class; static ${javaMain('Cliente', '')} static ${javaMain('Server', '')} }`;
  t.strictSame(classesIn({ path: 'B.java', code }), { topLevel: ['A'], withMain: ['A$Server', 'A$Cliente'] });
});

t.test('of an old and a new server, the new one is graded or the teacher is asked', needing(), async (t) => {
  const server = (words) => `${NODE_LISTENS} '${words}';`;
  const [older, newer] = [server('vocal password partida'), server('vocal password partida salir')];
  const versions = { 'p/v1/servidor.js': older, 'p/v2/servidor.js': newer };
  t.match(await tryOut(t, versions), {
    status: 'several-servers',
    reason: 'It holds p/v2/servidor.js and p/v1/servidor.js.',
  });
  t.match((await tryOut(t, versions, { server: 'v1\\servidor.js' })).started, { folder: 'p/v1' });
  t.match(await tryOut(t, versions, { server: 'v3.js' }), { status: 'no-server', reason: /server v3\.js/ });
  t.match(await tryOut(t, { 'servidorViejo.js': older, 'juego.js': newer }), {
    started: { command: 'node juego.js' },
    notes: [/also holds servidorViejo\.js/],
  });
  const onBase = {
    'juego.js': "require('./base/server.js'); 'vocal password partida';",
    'base/server.js': NODE_LISTENS,
  };
  const { started, notes } = await tryOut(t, onBase);
  t.strictSame(
    [started.command, notes],
    ['node juego.js', []],
    'a module that it uses is not another server',
  );
  const outcomeOf = async (files) => {
    const { started, status } = await tryOut(t, files);
    return started ? 'started' : status;
  };
  t.equal(await outcomeOf({ 'old/s.js': older, 's.js': `roto(); ${newer}` }), 'did-not-start');
  t.equal(await outcomeOf({ 'old/s.js': older, 's.js': server('salir') }), 'several-servers');
  t.equal(await outcomeOf({ 'a/s.js': newer, 'b/s.js': `${newer}\r\n` }), 'started', 'copies are one server');
  t.equal(await outcomeOf({ 'main.js': "require('./servidor')", 'servidor.js': newer }), 'started');
});

t.test('the server that the teacher names is graded, whatever else is built', needing('gcc'), async (t) => {
  const files = {
    Makefile: 'servidor:\n\tgcc a/servidor.c -o servidor\n',
    'a/servidor.c': C_SERVER,
    'b/juego.c': `${C_SERVER} int added;`,
  };
  t.match((await tryOut(t, files, { server: 'juego.c' })).steps, [
    { command: /^gcc .* juego\.c/ },
    { kind: 'launch', failure: null },
  ]);
  const build = 'gcc a/servidor.c -o servidor && gcc b/juego.c -o juego';
  t.match((await tryOut(t, files, { server: 'juego.c', build })).started, { command: './juego' });
});

t.test('a student’s file never sets the dialect', needing(), async (t) => {
  const files = {
    'a.js': NODE_LISTENS,
    'ruleta-bench.yaml': 'format: 1\nlaunch: node a.js\ndialect:\n  commands: { solo: MINE }\n',
  };
  const judge = ['sh', '-c', 'echo "$@"; cat "$4"', 'judge'];
  const judged = (dialect, override) => tryOut(t, files, override, {}, { judge, dialect });
  const ofTheClass = await judged({ commands: { solo: 'CLASS' } });
  t.match(ofTheClass, { log: 'solo: CLASS', notes: [/but for its dialect/] });
  t.notMatch((await judged(undefined)).log, '--dialect');
  t.match((await judged(undefined, { dialect: { commands: { solo: 'ALLOWED' } } })).log, 'solo: ALLOWED');
});

t.test('Python and Node', needing('python3'), async (t) => {
  const packaged = await tryOut(t, {
    'juego/red.py': PYTHON_LISTENS,
    'juego/main.py': 'from . import red',
    'cliente.py': 'import socket # .listen(',
  });
  t.equal(packaged.started.command, 'python3 -m juego.main');
  const odd = await tryOut(t, {
    "-a b/$(x)'s.js": "require('./red')",
    '-a b/red.js': NODE_LISTENS,
    'cliente.js': '',
  });
  t.match(odd.started, { folder: '-a b', command: /x/ }, 'a name is never run as a command');
  t.match(await tryOut(t, { 's.py': `open("falta.txt")\n${PYTHON_LISTENS}` }), {
    status: 'did-not-start',
    log: /FileNotFoundError/,
  });
  t.match(await tryOut(t, { 'todo.rar': 'Rar!' }), { status: 'no-server', reason: /todo\.rar is not a ZIP/ });
});

t.test('override files', needing(), async (t) => {
  const files = {
    'entrega/v1/servidor.js': 'require("net").createServer().listen(-1)',
    'entrega/v2/a.txt': NODE_LISTENS,
  };
  const own = (text) => ({ ...files, 'entrega/ruleta-bench.yaml': text });
  const good = 'format: 1\nfolder: v2\nbuild: cp a.txt a.js\nlaunch: node a.js\n';
  t.match(await tryOut(t, own(good)), { started: { folder: 'entrega/v2' }, notes: [/was followed/] });
  t.match(await tryOut(t, own('format: 1\nlanch: x')), {
    status: 'did-not-start',
    notes: [/ignored\. ruleta-bench\.yaml:2.*"launch"/],
  });
  const teachers = await tryOut(t, own(good), { folder: 'v2', build: 'mv a.txt b.js' });
  t.match(teachers.started, { command: 'node b.js' }, 'the teacher’s wins, and what it leaves out is found');
  t.match(await tryOut(t, files, { folder: '../v3' }), { status: 'no-server', reason: /folder \.\.\/v3/ });
});
