import { posix } from 'node:path';
import type { Outcome } from '../../reports/class/model.js';
import { allOf, defineTexts, type Message } from '../../text/messages.js';
import { type Instructions, type Job, unjudged } from './job.js';
import { findServers, type Servers } from './recipes/find-server.js';
import { serversAmong } from './recipes/native.js';
import type { BuildContext, Command, Program, Recipe } from './recipes/recipe.js';
import { isUnder, type Project, readProject, stemOf } from './recipes/sources.js';
import { LIBRARIES } from './sandbox/mounts.js';
import type { SubmissionRunner } from './submission-runner.js';

const MOST_LAUNCHES = 3;
const OTHER_ARCHIVE = /\.(?:rar|7z|tar|tgz|gz|xz|bz2)$/i;
const NOT_FOUND = /^\S+: (?:\d+: |line \d+: )?(javac?|gcc|g\+\+|python3): (?:command )?not found$/m;
const FOR_WINDOWS = /#\s*include\s*<(?:winsock2?|windows|ws2tcpip)\.h>/i;

const texts = defineTexts('grading.prepare', {
  empty: { en: 'It holds no files.', es: 'No contiene ningún archivo.' },
  otherArchive: {
    en: '{path} is not a ZIP file, so it was not opened.',
    es: '{path} no es un archivo ZIP, así que no se ha abierto.',
  },
  noServer: {
    en: 'None of its files is a program in Java, C, C++, Python or Node that listens on a port.',
    es: 'Ninguno de sus archivos es un programa en Java, C, C++, Python o Node que escuche en un puerto.',
  },
  noFolder: {
    en: 'The override names the folder {folder}, which the submission does not have.',
    es: 'El archivo de ajustes indica la carpeta {folder}, que la entrega no tiene.',
  },
  noEntry: {
    en: 'The override names the server {server}, and the submission has no such program that listens on a port.',
    es: 'El archivo de ajustes indica el servidor {server}, y la entrega no tiene ningún programa así que escuche en un puerto.',
  },
  several: {
    en: 'It holds {entries}. Choose one in overrides/SUBMISSION.yaml, with the lines "format: 1" and, for instance, "server: {first}".',
    es: 'Contiene {entries}. Elige uno en overrides/ENTREGA.yaml, con las líneas "format: 1" y, por ejemplo, "server: {first}".',
  },
  notBuilt: { en: 'The log has the errors of {entry}.', es: 'El registro tiene los errores de {entry}.' },
  noTool: {
    en: '{tool} is not installed on this machine. Install it and repeat the command.',
    es: '{tool} no está instalado en esta máquina. Instálalo y repite el comando.',
  },
  forWindows: {
    en: '{entry} is written for Windows. Start it there, and grade it by its address.',
    es: '{entry} está escrito para Windows. Arráncalo allí y califícalo por su dirección.',
  },
  ownBuild: { en: 'The override’s build failed.', es: 'Falló la compilación del archivo de ajustes.' },
  portGiven: {
    en: 'It starts only when it is given the port as an argument.',
    es: 'Solo arranca si recibe el puerto como argumento.',
  },
  chosen: {
    en: '{entry} was graded. It also holds {others}.',
    es: 'Se ha calificado {entry}. También contiene {others}.',
  },
  instead: {
    en: '{entry} was graded, because {first} did not work.',
    es: 'Se ha calificado {entry}, porque {first} no funcionó.',
  },
});

/** A server that is built, and has been seen to listen. */
interface Ready {
  readonly launch: Command;
  readonly notes: readonly Message[];
}

/** The first of `paths`, which come shallowest first, that ends as `given` does. */
function shallowest(given: string, paths: readonly string[]): string | undefined {
  const wanted = posix.normalize(`/${given.replaceAll('\\', '/')}/`).normalize('NFC');
  return paths.find((path) => `/${path}/`.endsWith(wanted));
}

/** With none given, the first below the folders that only wrap it. */
export function folderOf(given: string | undefined, { folders, files }: Project): string | undefined {
  if (given !== undefined) return shallowest(given, folders);
  const holdsAnything = (folder: string): boolean =>
    files.some((file) => posix.dirname(file) === folder && !/\.(?:pdf|docx?|odt)$/i.test(file));
  for (let folder = '.'; ; ) {
    const [only, ...others] = folders.filter((each) => each !== '.' && posix.dirname(each) === folder);
    if (!only || others.length > 0 || holdsAnything(folder) || posix.basename(only) === 'src') return folder;
    folder = only;
  }
}

function notStarted({ steps }: SubmissionRunner): Outcome | undefined {
  const failure = steps.find(({ kind }) => kind === 'launch')?.failure;
  return failure ? unjudged('did-not-start', failure) : undefined;
}

/** The machine's lack is not the student's fault. */
function lackingTool({ steps }: SubmissionRunner): Outcome | undefined {
  const [tool] = steps.flatMap(({ failure, output }) => (failure && NOT_FOUND.exec(output)?.[1]) || []);
  return tool === undefined ? undefined : unjudged('error', texts.noTool({ tool }));
}

function whyNoServer({ files }: Project): Message {
  const path = files.find((file) => OTHER_ARCHIVE.test(file));
  if (path !== undefined) return texts.otherArchive({ path });
  return files.length === 0 ? texts.empty() : texts.noServer();
}

async function start(launches: readonly Command[], runner: SubmissionRunner): Promise<Ready | undefined> {
  const ended: Command[] = [];
  for (const launch of launches.slice(0, MOST_LAUNCHES)) {
    const result = await runner.tryLaunch(launch);
    if (result === 'listens') return { launch, notes: [] };
    if (result === 'waits') return undefined;
    ended.push(launch);
  }
  for (const { folder, command } of ended) {
    const launch = { folder, command: `${command} ${runner.job.port}` };
    if ((await runner.tryLaunch(launch)) === 'listens') return { launch, notes: [texts.portGiven()] };
  }
  return undefined;
}

/** Goes on to another recipe only until one has built something to start. */
async function follow(recipes: readonly Recipe[], runner: SubmissionRunner): Promise<Ready | undefined> {
  for (const { build, mayFail, launches, note } of recipes) {
    const built = build && (await runner.build(build));
    if (built && !built.worked && !mayFail) {
      if (built.timedOut) return undefined;
      continue;
    }
    const found = await launches(built?.made ?? []);
    if (found.length === 0) continue;
    const ready = await start(found, runner);
    return ready && { ...ready, notes: [...(note ? [note] : []), ...ready.notes] };
  }
  return undefined;
}

function choiceNotes(chosen: Program, { programs, passedOver }: Servers): Message[] {
  const [first = chosen] = programs;
  if (chosen !== first) return [texts.instead({ entry: chosen.entry, first: first.entry })];
  return passedOver.length > 0 ? [texts.chosen({ entry: chosen.entry, others: allOf(passedOver) })] : [];
}

export function contextOf(project: Project, { libraries: from, sandbox }: Job): BuildContext {
  return { project, libraries: from === null ? undefined : { from, at: sandbox ? LIBRARIES : from } };
}

async function detect(
  project: Project,
  folder: string,
  server: string | undefined,
  runner: SubmissionRunner,
): Promise<Ready | Outcome> {
  const named =
    server === undefined
      ? undefined
      : shallowest(
          server,
          project.files.filter((file) => isUnder(folder, file)),
        );
  const isWanted = (entry: string): boolean =>
    server === undefined ? isUnder(folder, entry) : entry === named;
  const servers = await findServers(contextOf(project, runner.job), isWanted, runner.job.words);
  const { programs, rivals } = servers;
  if (rivals[0] !== undefined)
    return unjudged('several-servers', texts.several({ first: rivals[0], entries: allOf(rivals) }));
  const [first] = programs;
  if (!first)
    return unjudged('no-server', server === undefined ? whyNoServer(project) : texts.noEntry({ server }));

  // All before the first build: recipes write to the files, and a build could turn those into links.
  const recipes: Recipe[][] = [];
  for (const program of programs) recipes.push(await program.recipes());
  let failure: Outcome | undefined;
  for (const [index, program] of programs.entries()) {
    const ready = await follow(recipes[index] ?? [], runner);
    if (ready) return { ...ready, notes: [...choiceNotes(program, servers), ...ready.notes] };
    const explain = first.sources.some(({ code }) => FOR_WINDOWS.test(code))
      ? texts.forWindows
      : texts.notBuilt;
    failure ??=
      lackingTool(runner) ?? notStarted(runner) ?? unjudged('did-not-build', explain({ entry: first.entry }));
  }
  return failure ?? unjudged('no-server', texts.noServer());
}

/** Builds the submission's server and finds how to start it, or says why that cannot be done. */
export async function prepare(given: Instructions, runner: SubmissionRunner): Promise<Ready | Outcome> {
  const { root } = runner.job;
  let project = await readProject(root);
  const folder = folderOf(given.folder, project);
  if (folder === undefined) return unjudged('no-server', texts.noFolder({ folder: given.folder ?? '' }));

  let launches: Command[] = [];
  if (given.build !== undefined) {
    const { worked, made } = await runner.build({ folder, command: given.build });
    if (!worked) return unjudged('did-not-build', texts.ownBuild());
    project = await readProject(root);
    const { server } = given;
    const named = made.filter((path) => server === undefined || stemOf(path) === stemOf(server));
    launches = await serversAmong(named, project, folder);
  }
  if (given.launch !== undefined) {
    const launch = { folder, command: given.launch };
    if ((await runner.tryLaunch(launch)) === 'listens') return { launch, notes: [] };
  } else if (launches.length === 0)
    return detect(project, given.folder === undefined ? '.' : folder, given.server, runner);
  else {
    const ready = await start(launches, runner);
    if (ready) return ready;
  }
  return notStarted(runner) ?? unjudged('no-server', texts.noServer());
}
