// A user's suite runs in this process, and must not end it, or hold it up, without a word.
import { closeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { endsItsCase, TIMEOUTS_A_CASE } from '../conformance/kit/supervisor.js';
import { failureOf, PlacedError, parts, placeOf } from '../settings/own-code.js';
import { decimal, defineTexts, type Message, UserError } from '../text/messages.js';
import { explainFailure, hostModule, sayUnfinished } from './exit.js';
import type { Pulse } from './pulse-monitor.js';

const BEAT_MS = 100;
const STUCK_EVENT = 'ruleta-bench:stuck';

const texts = defineTexts('moduleWatch', {
  stuck: {
    en: 'It has run for {seconds} s without returning or awaiting.',
    es: 'Lleva {seconds} s ejecutándose sin volver ni llegar a un await.',
  },
  exited: { en: 'It called process.exit().', es: 'Llamó a process.exit().' },
});

let isWatching = false;

export function watchModule(timeoutMs: number): void {
  if (isWatching) return;
  isWatching = true;
  let isExplained = false;
  /** False if the suite's code is not on the stack. */
  const blameCaller = (mistake: Message): boolean => {
    const error = new UserError(mistake);
    if (isExplained || !placeOf(error)) return false;
    isExplained = true;
    sayUnfinished(failureOf(parts.code(), error).detail);
    return true;
  };

  hostModule((error) => {
    if (endsItsCase(error)) return;
    isExplained = true;
    const isOwn = error instanceof PlacedError || placeOf(error) || !(error instanceof Error);
    if (isOwn) sayUnfinished(failureOf(parts.code(), error).detail);
    else process.exitCode = explainFailure(error);
    process.exit();
  });
  process.on('exit', () => blameCaller(texts.exited()));

  const limitMs = TIMEOUTS_A_CASE * timeoutMs;
  const beats = new Int32Array(new SharedArrayBuffer(4));
  const workerData: Pulse = { beats, beatMs: BEAT_MS, limitMs, event: STUCK_EVENT };
  setInterval(() => Atomics.add(beats, 0, 1), BEAT_MS).unref();
  process.on(STUCK_EVENT, () => {
    if (!blameCaller(texts.stuck({ seconds: decimal(limitMs / 1000) }))) return;
    // Node.js would add that it waits for a debugger, which is only the monitor.
    process.on('exit', () => closeSync(process.stderr.fd)).exit();
  });
  // A Node.js built with no inspector goes without.
  new Worker(new URL('./pulse-monitor.js', import.meta.url), { workerData }).on('error', () => {}).unref();
}
