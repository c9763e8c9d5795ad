// The few calls of Linux's C library that Node has no way to make.
import { createRequire } from 'node:module';

type Call = (...args: (number | ArrayBufferView)[]) => number;

const CALLS = {
  close: 'int close(int)',
  getsockopt: 'int getsockopt(int, int, int, void *, void *)',
  setsockopt: 'int setsockopt(int, int, int, const void *, int)',
  socket: 'int socket(int, int, int)',
  syscall: 'long syscall(long, long, long, long)',
};

let calls: Record<keyof typeof CALLS, Call> | null | undefined;

function load(): NonNullable<typeof calls> | null {
  if (process.platform !== 'linux') return null;
  try {
    const koffi: typeof import('koffi') = createRequire(import.meta.url)('koffi');
    const library = koffi.load(null);
    const bound = Object.entries(CALLS).map(([name, signature]) => [name, library.func(signature)]);
    return Object.fromEntries(bound);
  } catch {
    return null;
  }
}

/** Null on other systems, and without the optional `koffi`. */
export function libc(): ReturnType<typeof load> {
  if (calls === undefined) calls = load();
  return calls;
}
