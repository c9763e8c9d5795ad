// A server that leaves Nagle's algorithm on holds each further write until the last is acknowledged, and the
// system waits 40 ms before it acknowledges. Node has no call that ends that wait, and Linux has.
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';

const IPPROTO_TCP = 6;
const TCP_QUICKACK = 12;
const ON = Int32Array.of(1);

type SetOption = (fd: number, level: number, option: number, value: Int32Array, size: number) => number;

let setOption: SetOption | null | undefined;

function load(): SetOption | null {
  if (process.platform !== 'linux') return null;
  try {
    const koffi: typeof import('koffi') = createRequire(import.meta.url)('koffi');
    return koffi.load(null).func('int setsockopt(int, int, int, const int *, int)');
  } catch {
    // It is an optional dependency, without which a run only takes longer.
    return null;
  }
}

export function canAckAtOnce(): boolean {
  if (setOption === undefined) setOption = load();
  return setOption !== null;
}

/** Acknowledges what has come so far, and what comes until the next write. */
export function ackAtOnce(socket: Socket): void {
  const fd = (socket as { _handle?: { fd: number } | null })._handle?.fd;
  if (fd !== undefined && canAckAtOnce()) setOption?.(fd, IPPROTO_TCP, TCP_QUICKACK, ON, ON.byteLength);
}
