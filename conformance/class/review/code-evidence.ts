import type { WorkFile } from '../../../reports/marking/model.js';
import { defineTexts } from '../../../text/messages.js';
import { counted, type Found, ifAny, linesMatching, placesOf, type Spot, shortName } from './findings.js';
import type { Outline } from './outline.js';

const THREADS =
  /\bnew\s+(?:[\w.]+\.)?(?:Thread|\w*ThreadPoolExecutor)\b|\bextends\s+(?:[\w.]+\.)?Thread\b|\bclass\s+\w+\s*\(\s*Thread\b|\b(?:runAsync|supplyAsync)\s*\(|\bj?thread\s*>|\bimplements\b[^{]{0,80}\bRunnable\b|\bExecutors\s*\.\s*new|\bThread\s*\.\s*(?:of|startVirtual)|\b(?:pthread_create|thrd_create|CreateThread|_beginthread\w*|start_new_thread|Thread|ThreadPoolExecutor)\s*\(|\bstd::(?:j?thread|async)\b|\bthread(?:\s+\w+)?\s*\(|\bthreading\.Thread\b|\bThreading(?:TCPServer|MixIn)\b|\bnew\s+Worker\b/;
const LOCKS =
  /\bsynchronized\b|\.\s*(?:lock|tryLock|acquire)\s*\(|\bnew\s+(?:[\w.]+\.)?(?:Reentrant\w+|StampedLock|Semaphore|CountDownLatch|CyclicBarrier|Atomic\w+|Concurrent\w+|CopyOnWrite\w+|\w+BlockingQueue)\b|\bConcurrentHashMap\s*\.|\batomic\s*<|\b_Atomic\b|\bsynchronized(?:List|Map|Set)\b|\b(?:pthread_mutex_lock|pthread_rwlock_\w+lock|mtx_lock|sem_wait|EnterCriticalSection|R?Lock|Semaphore|Condition)\s*\(|\b(?:lock_guard|unique_lock|scoped_lock)\b|^\s*with\s+[\w.]*(?:lock|mutex|cerrojo|candado)\w*\s*:/;
const WITHOUT_THREADS =
  /(?<![.\w])(?:select|poll|epoll_wait|fork)\s*\(|\bselect\.select\b|\bSelector\s*\.\s*open|\bDefaultSelector\b|\bstart_server\b|\b(?:createServer|create_server)\b|\bnet\s*\.\s*Server\b/;
const CHECKED =
  /\b(?:perror|strerror|WSAGetLastError|suppress)\s*\(|\berrno\b|\bSIGPIPE\b|\bif\b.*\b(?:socket|bind|listen|accept|connect|recv|send|read|write|fopen)\s*\(.*(?:[<=]=?\s*(?:0|-\s*1|NULL))|\.\s*catch\s*\(/;
/** Its name is in a string, which the rest of the search does not see. */
const ERROR_EVENT =
  /\.\s*(?:on|once|addListener)\s*\(\s*['"`](?:error|uncaughtException|unhandledRejection)['"`]/;
const LISTENER = /\.\s*(?:on|once|addListener)\s*\(/;
const DEAF_LISTENER = /,\s*(?:(?:\(\w*\)|\w+)\s*=>|function\s*\(\w*\))\s*\{\s*\}/;
const CLOSES =
  /\b(?:close|closesocket|fclose|destroy|destroySoon)\s*\(|\b(?:sock|con|client)\w*\s*\.\s*end\s*\(|\btry\s*\(|^\s*with\s+(?:self\.)?(?:sock|open|con|client|closing)/;
const CONNECTS =
  /\bnew\s+(?:java\.net\.)?Socket\s*\(|\bSocketChannel\s*\.\s*open\s*\(|\b(?:connect|connect_ex|create_connection|createConnection|open_connection)\s*\(/;
/** Java's `main` may call its arguments anything. */
const JAVA_ARGUMENTS = /\bmain\s*\(\s*(?:final\s+)?String[\s.[\]]+(\w+)/;
const ARGUMENT =
  /\barg[sv]\s*(?:\[\s*\w|\.\s*(?:slice|at)\b)|=\s*(?:process|sys)\.argv\b|\bparse_?[aA]rgs\s*\(|\bgetopt\s*\(/;
const LONG_LINE = /^.{121}/;

const texts = defineTexts('marking.code', {
  noCode: {
    en: 'No code in Java, C, C++, Python or JavaScript.',
    es: 'No hay código en Java, C, C++, Python ni JavaScript.',
  },
  unparsed: {
    en: 'Its files took too long to analyse, and are shown as plain text.',
    es: 'Analizar sus archivos llevaba demasiado, y se muestran como texto plano.',
  },
  size: {
    en: '{files|# file|# files}, {lines|# line|# lines}, {classes|# class|# classes}, {functions|# function|# functions}',
    es: '{files|# archivo|# archivos}, {lines|# línea|# líneas}, {classes|# clase|# clases}, {functions|# función|# funciones}',
  },
  longest: { en: 'Longest functions, in lines:', es: 'Funciones más largas, en líneas:' },
  comments: { en: 'Comments', es: 'Comentarios' },
  share: { en: 'Comments on {percent}% of the lines', es: 'Comentarios en el {percent} % de las líneas' },
  commented: {
    en: 'Functions with a comment above: {count} of {all}',
    es: 'Funciones con comentario: {count} de {all}',
  },
  shortNames: {
    en: 'Functions named with one or two letters',
    es: 'Funciones con nombre de una o dos letras',
  },
  mixed: {
    en: 'Files indented with both tabs and spaces',
    es: 'Archivos que mezclan tabuladores y espacios',
  },
  longLines: { en: 'Lines of over 120 characters', es: 'Líneas de más de 120 caracteres' },
  handlers: { en: 'Error handlers', es: 'Tratamientos de errores' },
  empty: { en: 'Handlers that do nothing', es: 'Capturas que no hacen nada' },
  closes: { en: 'Sockets or files closed', es: 'Cierres de sockets o archivos' },
  threads: { en: 'Threads', es: 'Hilos' },
  locks: { en: 'Locks and shared structures', es: 'Cerrojos y estructuras concurrentes' },
  withoutThreads: { en: 'Event loops or processes', es: 'Bucles de eventos o procesos' },
  clients: { en: 'Connections to a server', es: 'Conexiones a un servidor' },
  arguments: { en: 'Arguments read', es: 'Lecturas de argumentos' },
});

/** The student's own code. */
export class CodeEvidence {
  private readonly files: WorkFile[];

  constructor(private readonly outlines: readonly Outline[]) {
    this.files = outlines.map(({ file }) => file);
  }

  /** Why a search of it would tell nothing. */
  obstacle(): Found | undefined {
    if (this.files.length === 0) return { text: texts.noCode(), isAbsent: true };
    return this.files.some(({ tree }) => !tree) ? { text: texts.unparsed(), isAbsent: true } : undefined;
  }

  private inCode(pattern: RegExp, outlines = this.outlines): Spot[] {
    return outlines.flatMap(({ file, bare }) => linesMatching([file], pattern, () => bare));
  }

  private all<Key extends 'functions' | 'classes' | 'comments' | 'handlers'>(
    key: Key,
  ): Outline[Key][number][] {
    return this.outlines.flatMap((outline): Outline[Key][number][] => outline[key]);
  }

  private lines(): number {
    return this.files.reduce((sum, { text = '' }) => sum + text.trimEnd().split('\n').length, 0);
  }

  structure(): Found[] {
    const functions = this.all('functions').sort((a, b) => b.lines - a.lines);
    const longest = functions.map((each) => ({ ...each, label: `${shortName(each.name)} (${each.lines})` }));
    const counts = { files: this.files.length, lines: this.lines(), classes: this.all('classes').length };
    return [
      { text: texts.size({ ...counts, functions: functions.length }) },
      ...(longest.length > 0 ? [{ text: texts.longest(), places: placesOf(longest) }] : []),
    ];
  }

  legibility(): Found[] {
    const [comments, functions] = [this.all('comments'), this.all('functions')];
    const lines = this.outlines.reduce((sum, { commentLines }) => sum + commentLines.size, 0);
    const share = texts.share({ percent: Math.ceil((100 * lines) / this.lines()) });
    const commented = functions.filter(({ isCommented }) => isCommented);
    const mixed = this.outlines.filter(({ bare }) => /^\t+\S/m.test(bare) && /^ {2,}\S/m.test(bare));
    return [
      comments.length > 0 ? { text: share, places: placesOf(comments) } : counted(texts.comments(), []),
      { text: texts.commented({ count: commented.length, all: functions.length }) },
      ...ifAny(
        texts.shortNames(),
        functions.filter(({ name }) => name.length <= 2),
      ),
      ...ifAny(
        texts.mixed(),
        mixed.map(({ file }) => ({ file })),
      ),
      ...ifAny(texts.longLines(), linesMatching(this.files, LONG_LINE)),
    ];
  }

  errors(): Found[] {
    const listeners = this.outlines.flatMap(({ file, bare }) => {
      const lines = bare.split('\n');
      return linesMatching([file], ERROR_EVENT).flatMap(({ line = 0 }) => {
        const code = lines[line - 1] ?? '';
        return LISTENER.test(code) ? [{ file, line, isEmpty: DEAF_LISTENER.test(code) }] : [];
      });
    });
    const handlers = [...this.all('handlers'), ...listeners];
    return [
      counted(texts.handlers(), [...handlers, ...this.inCode(CHECKED)]),
      ...ifAny(
        texts.empty(),
        handlers.filter(({ isEmpty }) => isEmpty),
      ),
      counted(texts.closes(), this.inCode(CLOSES)),
    ];
  }

  /** A client's threads are not the server's. */
  threads(): Found[] {
    const server = this.outlines.filter(
      ({ bare }) => !CONNECTS.test(bare) || /\b(?:accept|listen)\s*\(/.test(bare),
    );
    return [
      counted(texts.threads(), this.inCode(THREADS, server)),
      counted(texts.locks(), this.inCode(LOCKS, server)),
      ...ifAny(texts.withoutThreads(), this.inCode(WITHOUT_THREADS, server)),
    ];
  }

  arguments(): Found[] {
    const clients = this.outlines.filter(
      ({ file, bare }) => CONNECTS.test(bare) || /client[^/]*$/i.test(file.path),
    );
    const read = clients.flatMap((outline) => {
      const name = JAVA_ARGUMENTS.exec(outline.bare)?.[1];
      return this.inCode(name ? new RegExp(`\\b${name}\\s*\\[\\s*\\w`) : ARGUMENT, [outline]);
    });
    return [counted(texts.clients(), this.inCode(CONNECTS)), counted(texts.arguments(), read)];
  }
}
