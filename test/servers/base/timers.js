// The test servers' own waits. In the bench's process, these stand for what the system shows of a launched server.
import * as timers from 'node:timers/promises';

let running = 0;

function counted(wait) {
  running++;
  return wait.finally(() => running--);
}

export const sleep = (ms) => counted(timers.setTimeout(ms));
export const nextTurn = () => counted(timers.setImmediate());
/** Node takes in only so much in one turn, so more may follow in the next. */
export const noteInput = () => void nextTurn().then(nextTurn);
export const isIdle = async () => running === 0;
