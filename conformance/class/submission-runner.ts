import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Step } from '../../reports/class/model.js';
import { defineTexts } from '../../text/messages.js';
import { findPort } from '../launch/find-port.js';
import { ServerProcess } from '../launch/server-process.js';
import { runCommand } from './command.js';
import { listFolder } from './input/packed.js';
import type { Job } from './job.js';
import type { Command } from './recipes/recipe.js';
import { confined } from './sandbox/bubblewrap.js';

const texts = defineTexts('grading.workshop', {
  exited: { en: 'It ended with exit code {code}.', es: 'Terminó con el código {code}.' },
  slow: { en: 'It had not ended after {seconds} s.', es: 'No había terminado al cabo de {seconds} s.' },
});

interface Built {
  readonly worked: boolean;
  readonly timedOut: boolean;
  /** The files that it wrote. */
  readonly made: readonly string[];
}

/** Runs a submission's commands, in the sandbox where there is one, and keeps their log. */
export class SubmissionRunner {
  readonly steps: Step[] = [];

  constructor(readonly job: Job) {}

  /** What a shell must be given to run it. */
  shellLine({ folder, command }: Command): string {
    const { sandbox, limits, root } = this.job;
    if (sandbox) return confined(command, folder, sandbox, limits);
    process.chdir(join(root, folder));
    return command;
  }

  async build(build: Command): Promise<Built> {
    const timeoutMs = this.job.limits.buildMs;
    const before = await this.#stamps();
    const { code, timedOut, output } = await runCommand(this.shellLine(build), { timeoutMs });
    const failure = timedOut ? texts.slow({ seconds: timeoutMs / 1000 }) : texts.exited({ code: code ?? -1 });
    const worked = code === 0 && !timedOut;
    this.steps.push({ kind: 'build', ...build, failure: worked ? null : failure, output });
    const made = [...(await this.#stamps())].filter(([path, stamp]) => before.get(path) !== stamp);
    return { worked, timedOut, made: made.map(([path]) => path) };
  }

  /** Starts it and stops it again, without connecting to it. */
  async tryLaunch(launch: Command): Promise<'listens' | 'ends' | 'waits'> {
    const server = await ServerProcess.start(this.shellLine(launch));
    const found = await findPort(server, {
      expected: [this.job.port],
      timeoutMs: this.job.limits.startMs,
      signal: new AbortController().signal,
    });
    const ended = server.exit() !== null;
    await server.stop();
    const failure = 'port' in found ? null : found;
    const step = { kind: 'launch', ...launch, failure, output: server.output() } as const;
    const last = this.steps.at(-1);
    const addsNothing = failure && last?.kind === 'launch' && last.failure && last.output === step.output;
    if (!addsNothing) this.steps.push(step);
    return !failure ? 'listens' : ended ? 'ends' : 'waits';
  }

  async #stamps(): Promise<Map<string, bigint>> {
    const { root, limits } = this.job;
    const stamps = new Map<string, bigint>();
    for (const { path, kind } of await listFolder(root, 2 * limits.files))
      if (kind === 'file') stamps.set(path, (await lstat(join(root, path), { bigint: true })).ctimeNs);
    return stamps;
  }
}
