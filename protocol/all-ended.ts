/** As `Promise.all`, but an error is thrown only when all have ended, so that none is left at work. */
export async function allEnded<Result>(work: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
