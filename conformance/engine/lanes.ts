import { Postponed } from './case.js';

/**
 * Runs what `take` gives, so many at a time, until it gives no more and all have ended. One that is
 * postponed leaves its lane to another meanwhile.
 */
export async function inLanes<Item, Result>(
  lanes: () => number,
  take: (done: readonly (readonly [Item, Result])[]) => Item | undefined,
  run: (item: Item) => Promise<Result>,
): Promise<(readonly [Item, Result])[]> {
  const done: (readonly [Item, Result])[] = [];
  const resumed: Item[] = [];
  let [running, postponed] = [0, 0];
  return new Promise((resolve, reject) => {
    const start = async (item: Item): Promise<void> => {
      running++;
      const [outcome] = await Promise.allSettled([run(item)]);
      running--;
      if (outcome.status === 'fulfilled') done.push([item, outcome.value]);
      else if (outcome.reason instanceof Postponed) {
        postponed++;
        fill();
        await Promise.allSettled([outcome.reason.until]);
        postponed--;
        resumed.push(item);
      } else throw outcome.reason;
      fill();
    };
    const fill = (): void => {
      while (running < lanes()) {
        const item = resumed.shift() ?? take(done);
        if (item === undefined) break;
        start(item).catch(reject);
      }
      if (running + postponed === 0) resolve(done);
    };
    fill();
  });
}
