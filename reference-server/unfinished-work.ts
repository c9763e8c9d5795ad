// Lets a bench in this process see that a throw-away server has nothing left to do.

let unfinished = 0;

/** For work that ends with no help from a client. */
export function counted<T>(work: Promise<T>): Promise<T> {
  unfinished++;
  return work.finally(() => unfinished--);
}

export async function isIdle(): Promise<boolean> {
  return unfinished === 0;
}
