// How `grade` tells a judge that it runs in the sandbox, where all processes end together.
const NAME = 'RULETA_BENCH_SANDBOX';

/** `copyLayer` is what goes before a program to run it in another such sandbox. Empty, there can be no copies. */
export function sandboxVariable(copyLayer: readonly string[]): NodeJS.ProcessEnv {
  return { [NAME]: JSON.stringify(copyLayer) };
}

/** Undefined outside the sandbox. */
export function copyLayer(): readonly string[] | undefined {
  const value = process.env[NAME];
  return value === undefined ? undefined : JSON.parse(value);
}
