// A server that leaves Nagle's algorithm on holds each further write until the last is acknowledged, and the
// system waits 40 ms before it acknowledges. Node has no call that ends that wait, and Linux has.
import type { Socket } from 'node:net';
import { libc } from './libc.js';

const IPPROTO_TCP = 6;
const TCP_QUICKACK = 12;
const ON = Int32Array.of(1);

/** Acknowledges what has come so far, and what comes until the next write. */
export function ackAtOnce(socket: Socket): void {
  const fd = (socket as { _handle?: { fd: number } | null })._handle?.fd;
  if (fd !== undefined) libc()?.setsockopt(fd, IPPROTO_TCP, TCP_QUICKACK, ON, ON.byteLength);
}
