import type { Snapshot } from './messages.js';

const TICKS_A_MS = 60 / 1000;
/** Ticks that the picture stays behind the newest one, so that a late one leaves no gap. */
const BEHIND = 1;
const KEPT = 6;
/** The share of its error that the clock mends in each picture. */
const PULL = 0.05;
/** A ball that moves more than this in a tick has been put back for a serve. */
const JUMP = 64;

/** Turns ticks that arrive unevenly into even motion, whatever the screen's rate. */
export class Playback {
  private readonly sights: Snapshot[] = [];
  /** An index into `sights`, with a fraction. */
  private position = 0;
  private lastAt: number | undefined;

  add(snapshot: Snapshot): void {
    if (this.sights.push(snapshot) <= KEPT) return;
    this.sights.shift();
    this.position--;
  }

  at(nowMs: number): Snapshot | undefined {
    const newest = this.sights.length - 1;
    const due = this.position + (nowMs - (this.lastAt ?? nowMs)) * TICKS_A_MS;
    this.lastAt = nowMs;
    this.position = Math.max(0, Math.min(newest, due + (newest - BEHIND - due) * PULL));
    const from = this.sights[Math.floor(this.position)];
    const to = this.sights[Math.ceil(this.position)];
    if (!from || !to || Math.abs(to.ballX - from.ballX) > JUMP) return to;
    const between = (a: number, b: number): number => a + (b - a) * (this.position % 1);
    return {
      ...to,
      ballX: between(from.ballX, to.ballX),
      ballY: between(from.ballY, to.ballY),
      paddleY: [between(from.paddleY[0], to.paddleY[0]), between(from.paddleY[1], to.paddleY[1])],
    };
  }
}
