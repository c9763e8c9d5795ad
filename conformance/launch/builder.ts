import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { ProcessTree } from './process-tree.js';

const MARK_NAME = 'RULETA_BENCH_BUILD';

/** Runs a user's own build command, on the user's screen. */
export class Builder {
  /** A daemon such as Gradle's is left for the next build. */
  private trees: ProcessTree[] = [];

  constructor(
    private readonly command: string,
    private readonly screen: NodeJS.WriteStream,
  ) {
    process.on('exit', () => this.stop());
  }

  /** Whether it succeeded. */
  async build(): Promise<boolean> {
    const [since, id] = [Date.now(), randomUUID()];
    const child = spawn(this.command, {
      shell: true,
      detached: process.platform !== 'win32',
      stdio: ['ignore', this.screen, this.screen],
      env: { ...process.env, [MARK_NAME]: id },
    });
    if (child.pid !== undefined) this.trees.push(new ProcessTree(child.pid, since, `${MARK_NAME}=${id}`));
    const [code] = await once(child, 'exit');
    this.trees = this.trees.filter((tree) => tree.members().length > 0);
    return code === 0;
  }

  stop(): void {
    for (const tree of this.trees.splice(0)) tree.kill();
  }
}
