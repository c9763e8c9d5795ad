// A thread that notices when the main one is stuck in a loop, where no timer fires and Ctrl-C is not heard.
import { Session } from 'node:inspector';
import { workerData } from 'node:worker_threads';

export interface Pulse {
  /** The main thread adds to it every `beatMs`. */
  readonly beats: Int32Array;
  readonly beatMs: number;
  readonly limitMs: number;
  /** Is emitted on its `process`, on top of the stack that is stuck. */
  readonly event: string;
}

const { beats, beatMs, limitMs, event }: Pulse = workerData;
let [seen, missed] = [0, 0];

// Missed beats are counted, not timed, so that a suspended process is not taken for a stuck one.
setInterval(() => {
  const now = Atomics.load(beats, 0);
  missed = now === seen ? missed + 1 : 0;
  seen = now;
  if (missed * beatMs < limitMs) return;
  missed = 0;
  const session = new Session();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: `process.emit(${JSON.stringify(event)})` });
  session.disconnect();
}, beatMs);
