import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

/** The real path of the program that the teacher's shell would run. */
export function onPath(program: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const found = (env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, program))
    .find(existsSync);
  return found && realpathSync(found);
}

/** A `bin/javac` alone proves nothing: version managers put a script there. */
function isJdk(home: string): boolean {
  const holds = (...paths: string[]): boolean => paths.some((path) => existsSync(join(home, path)));
  return holds('bin/javac', 'bin/javac.exe') && holds('release', 'lib/tools.jar');
}

/** The JDK that JAVA_HOME names, or else the one whose compiler is on the PATH. */
export function findJdk(env: NodeJS.ProcessEnv = process.env): string | undefined {
  if (env.JAVA_HOME && isJdk(env.JAVA_HOME)) return realpathSync(env.JAVA_HOME);
  const javac = onPath('javac', env);
  if (javac === undefined) return undefined;
  if (isJdk(dirname(dirname(javac)))) return dirname(dirname(javac));
  const { stderr } = spawnSync(javac, ['-J-XshowSettings:properties', '-version'], { env, encoding: 'utf8' });
  const told = /java\.home = (.*?)(?:\/jre)?$/m.exec(stderr ?? '')?.[1];
  return told && isJdk(told) ? realpathSync(told) : undefined;
}

/** The teacher's environment, in which `java` is that JDK's. */
export function withJdkFirst(): NodeJS.ProcessEnv {
  const { env } = process;
  const { JAVA_HOME: home, PATH = '' } = env;
  return home && isJdk(home) ? { ...env, PATH: join(home, 'bin') + delimiter + PATH } : env;
}
