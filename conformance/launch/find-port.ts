import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Target } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { areStuck } from './idle.js';
import { debuggerPorts, listenersOf, loopbackFor, targetsOf } from './open-ports.js';
import type { ServerProcess } from './server-process.js';

/** Each look costs the processor some time, so a slow start is looked at less often. */
const POLL = { shareOfTheWait: 0.05, leastMs: 1, mostMs: 200 };
/** How long an unexpected port waits for the expected one, which spares most servers any other test. */
const SETTLE_MS = 750;
/** A start is not looked at for being stuck until this time, and must then stay so for as long. */
const STUCK_MS = 500;

const texts = defineTexts('launch.port', {
  exited: {
    en: 'The server ended with exit code {code} before it opened a port.',
    es: 'El servidor terminó con el código {code} antes de abrir un puerto.',
  },
  killed: {
    en: 'The server died of {signal} before it opened a port.',
    es: 'El servidor murió por {signal} antes de abrir un puerto.',
  },
  noPort: {
    en: 'The server opened no TCP port in {seconds} s.',
    es: 'El servidor no abrió ningún puerto TCP en {seconds} s.',
  },
  stuck: {
    en: 'The server opened no TCP port, and is waiting, perhaps for the keyboard. It must start with no questions.',
    es: 'El servidor no abrió ningún puerto TCP y está esperando, quizá al teclado. Debe arrancar sin preguntar nada.',
  },
  noGamePort: {
    en: 'The server opened no port for the game in {seconds} s. Port {port} is a debugger’s or a helper’s.',
    es: 'El servidor no abrió ningún puerto para el juego en {seconds} s. El puerto {port} es de un depurador o de un programa auxiliar.',
  },
  notLoopback: {
    en: 'The server listens only on {address}, port {port}. Make it listen on every interface or on 127.0.0.1.',
    es: 'El servidor solo escucha en {address}, puerto {port}. Haz que escuche en todas las interfaces o en 127.0.0.1.',
  },
});

/** A server's ports at one moment of its start. */
export interface Ports {
  /** In the system's order. One that settled keeps its place if it closes, so that the others keep theirs. */
  readonly all: readonly Target[];
  /** Those that have been open for a while, and that no debugger has announced. Lowest first. */
  readonly settled: readonly Target[];
  /** The time to start has run out. */
  readonly isLastLook: boolean;
}

export interface PortSearch {
  /** Best first. Any of them is taken as soon as it opens. */
  readonly expected: readonly number[];
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  /** Asked at each look while no expected port is open. By default, any settled port will do. */
  readonly choose?: (ports: Ports) => Target | undefined;
}

class LineUp {
  readonly #kept = new Map<number, { target: Target; place: number }>();

  of(open: readonly Target[], settled: readonly Target[]): Target[] {
    const all = [...open];
    for (const { target, place } of [...this.#kept.values()].sort((one, other) => one.place - other.place))
      if (!open.some(({ port }) => port === target.port)) all.splice(place, 0, target);
    for (const target of settled) this.#kept.set(target.port, { target, place: all.indexOf(target) });
    return all;
  }
}

/** Where the server listens, or why it does not. It never connects: that can kill a student's server. */
export async function findPort(server: ServerProcess, search: PortSearch): Promise<Target | Message> {
  const { expected, timeoutMs, signal, choose = ({ settled }) => settled[0] } = search;
  const seconds = timeoutMs / 1000;
  const startedAt = performance.now();
  const openedAt = new Map<number, number>();
  const debuggers = new Set<number>();
  const lineUp = new LineUp();
  let workedAt = 0;
  while (!signal.aborted) {
    const exit = server.exit();
    if (exit)
      return exit.signal ? texts.killed({ signal: exit.signal }) : texts.exited({ code: exit.code ?? 0 });

    const listeners = listenersOf(server);
    const open = targetsOf(listeners);
    const [usual] = expected.flatMap((port) => open.filter((target) => target.port === port));
    if (usual) return usual;

    const waitedMs = performance.now() - startedAt;
    for (const { port } of listeners) if (!openedAt.has(port)) openedAt.set(port, waitedMs);
    // A debugger says so just after it listens: a port that opens late still gets its time, and the pipes a turn.
    const isLastLook =
      waitedMs >=
      Math.max(timeoutMs, Math.min(timeoutMs + 2 * SETTLE_MS, Math.max(...openedAt.values()) + SETTLE_MS));
    await nextTurn();
    for (const port of debuggerPorts(server)) debuggers.add(port);
    const isSettled = ({ port }: { port: number }): boolean =>
      !debuggers.has(port) && (isLastLook || waitedMs - (openedAt.get(port) ?? 0) >= SETTLE_MS);
    const settled = open.filter(isSettled).sort((one, other) => one.port - other.port);
    const chosen = choose({ all: lineUp.of(open, settled), settled, isLastLook });
    if (chosen) return chosen;

    const outside = listeners.find(
      (each) => !loopbackFor(each.address) && isSettled(each) && (isLastLook || expected.includes(each.port)),
    );
    if (outside) return texts.notLoopback({ ...outside });
    if (isLastLook && open[0]) return texts.noGamePort({ seconds, port: open[0].port });
    if (isLastLook) break;
    if (waitedMs < STUCK_MS || !areStuck(server.tree.members(), timeoutMs)) workedAt = waitedMs;
    else if (waitedMs - workedAt > STUCK_MS) return texts.stuck();
    await sleep(Math.min(POLL.mostMs, Math.max(POLL.leastMs, waitedMs * POLL.shareOfTheWait)));
  }
  return texts.noPort({ seconds });
}
