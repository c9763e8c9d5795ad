// Writes what a teacher downloads from Moodle for a class of 30, to try `grade` on. Two submissions are disguised copies.
// Usage: node test/tools/write-class.js FOLDER
import { readdirSync, readFileSync } from 'node:fs';
import { commented, reformatted, renamed, reordered } from '../submissions/disguises.js';
import { c, java, node, python } from '../submissions/samples.js';
import { writeTree, zipOf } from '../support/archives.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node test/tools/write-class.js FOLDER');

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const written = (name, file) => ({ [file]: read(`../servers/students/${name}/${file}`) });
const client = (file) => ({ [file]: read(`../clients/${file}`) });
const only = (files, pattern) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => pattern.test(path)));

const NODE = node('plain');
/** As if the teacher had given it out. */
const FRAMEWORK = only(NODE, /^lib\/base\/|^lib\/faults\/fault\.js$/);
const onFramework = (path, main) => ({
  ...only(NODE, /^node_modules\/|^package\.json$/),
  ...FRAMEWORK,
  [path]: NODE[path],
  'servidor.js': `import { starter } from './lib/base/options.js';\nimport * as mio from './${path}';\n\nconst [cambios] = Object.values(mio);\nawait ${main}({ port: 2050 });\n`,
});
const faulty = readdirSync(new URL('../servers/faults', import.meta.url)).filter(
  (file) => !/^(?:fault|dialects)\.js$/.test(file),
);

const MANUAL = `# La ruleta

## Compilar y ejecutar

Arranca primero el servidor, que escucha en el puerto 2050, y después un cliente por jugador.

## Partida individual

    REGISTRO -u ana -p clave
    USUARIO ana
    PASSWORD clave
    PARTIDA-INDIVIDUAL
    CONSONANTE s
    RESOLVER más vale tarde que nunca
`;
const FLOW = ['Conectar', 'Identificarse', 'Jugar', 'Salir']
  .map(
    (step, at) =>
      `<rect x="10" y="${10 + 60 * at}" width="140" height="40" fill="none" stroke="black"/><text x="30" y="${35 + 60 * at}">${step}</text>`,
  )
  .join('');
const DOCUMENTS = [
  {
    'README.md': `${MANUAL}\n## Partida en grupo\n\n    PARTIDA-GRUPO\n    VOCAL a\n`,
    'doc/diagrama-de-flujo.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="240">${FLOW}</svg>`,
  },
  { 'LEEME.txt': Buffer.from(MANUAL.replaceAll('\n', '\r\n'), 'latin1') },
  {},
];

const JAVA = written('java-classes', 'Servidor.java');
const PYTHON = written('python-threads', 'servidor.py');
const WORKS = {
  1: { ...JAVA, ...client('Cliente.java') },
  4: java(),
  6: PYTHON,
  8: { ...written('c-select', 'servidor.c'), ...client('cliente.c') },
  11: written('java-no-turns', 'Servidor.java'),
  13: { ...python(), ...client('cliente.py') },
  15: { 'memoria.txt': 'No me ha dado tiempo a terminar el servidor.\n' },
  17: commented(
    reformatted(
      renamed(JAVA, {
        Jugador: 'Usuario',
        Partida: 'Juego',
        ManejadorCliente: 'Hilo',
        listaJugadores: 'usuarios',
        secreta: 'refran',
        dichas: 'usadas',
        enviar: 'responder',
        gente: 'mesa',
        trozos: 'partes',
        dinero: 'saldo',
      }),
    ),
  ),
  19: c(),
  21: onFramework('lib/unusual/procedural.js', 'cambios'),
  23: commented(
    reordered(
      renamed(PYTHON, {
        mandar: 'enviar',
        tapar: 'ocultar',
        atender: 'hilo_cliente',
        conn: 'cli',
        usuarios: 'cuentas',
        jugadores: 'mesa',
        partes: 'campos',
      }),
    ),
  ),
  25: onFramework('lib/unusual/threaded.js', 'cambios'),
  27: Buffer.from('PK, and no more'),
  29: onFramework('lib/unusual/paced.js', 'starter(cambios[0].options)'),
};
const DATES = { 6: 'miércoles, 18 de marzo de 2026, 00:20', 19: 'viernes, 20 de marzo de 2026, 10:05' };

const entries = {};
const rows = [
  'Identificador,"Nombre completo",Estado,Calificación,"Calificación máxima","La calificación puede ser cambiada","Última modificación (entrega)","Última modificación (calificación)","Comentarios de retroalimentación"',
];
for (let at = 1; at <= 30; at++) {
  const code = String.fromCharCode(65 + Math.floor((at - 1) / 26), 97 + ((at - 1) % 26));
  const work = WORKS[at] ?? onFramework(`lib/faults/${faulty.shift()}`, 'starter(cambios[0].change)');
  const file = at % 7 === 0 ? 'entrega final.zip' : `Muestra${code}_Estudiante_PSP_UD3_P2.zip`;
  entries[`Estudiante Muestra ${code}_${100 + at}_assignsubmission_file/${file}`] = Buffer.isBuffer(work)
    ? work
    : await zipOf({ ...work, ...DOCUMENTS[at % 3] });
  const date = DATES[at] ?? `martes, 17 de marzo de 2026, ${10 + (at % 14)}:${10 + at}`;
  rows.push(
    `"Participante ${100 + at}","Estudiante Muestra ${code}","Enviado para calificar",,"100,00",Sí,"${date}",-,`,
  );
}
rows.push('"Participante 131","Estudiante Muestra Be","Sin entrega",,"100,00",Sí,-,-,');
writeTree(folder, {
  'entregas.zip': await zipOf(entries),
  'calificaciones.csv': `\ufeff${rows.join('\n')}\n`,
  ...Object.fromEntries(Object.entries(FRAMEWORK).map(([path, content]) => [`repartido/${path}`, content])),
});
console.log(
  `In ${folder}: entregas.zip, calificaciones.csv, and repartido/ with the code that was given out.`,
);
console.log(
  'The deadline was 2026-03-17 23:59; participants 106 and 119 were late. 117 copied 101, and 123 copied 106.',
);
