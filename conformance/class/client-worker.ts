// Finds, builds and judges a submission's client. In the sandbox it has a copy of the built files and a network to
// itself, so that nothing a client does can touch the server's grade.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { RunRecord } from '../../reports/record.js';
import { shellWord } from '../../reports/rerun.js';
import { textsUsedBy } from '../../reports/texts-used.js';
import { defineTexts, type Message } from '../../text/messages.js';
import { CLAIM_NETWORK } from '../launch/own-network.js';
import type { ClientJob, Job, JudgedClient } from './job.js';
import { contextOf, folderOf } from './prepare.js';
import { findClient } from './recipes/find-client.js';
import type { Command } from './recipes/recipe.js';
import { readProject } from './recipes/sources.js';
import { runJudge } from './run-judge.js';
import { confined } from './sandbox/bubblewrap.js';
import { watching } from './sandbox/watchdog.js';
import { SubmissionRunner } from './submission-runner.js';

/** As the statement has it, then with the port too, and then for one that takes no argument. */
const ARGUMENTS = [' {host}', ' {host} {port}', ''];

const texts = defineTexts('grading.client', {
  none: {
    en: 'No client was found among its files.',
    es: 'No se ha encontrado ningún cliente entre sus archivos.',
  },
  notBuilt: {
    en: '{entry} did not build. The log has its errors.',
    es: '{entry} no compiló. El registro tiene sus errores.',
  },
  failed: { en: 'The bench failed on its client: {cause}', es: 'El banco falló con su cliente: {cause}' },
});

const job: Job & { readonly client: ClientJob } = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const server: Command | null = JSON.parse(process.argv[3] ?? 'null');
const runner = new SubmissionRunner(job);

function finish(result: RunRecord | Message): never {
  const found = 'key' in result ? { reason: result } : { reason: null, record: result };
  const told = { reason: found.reason, steps: runner.steps };
  const judged: JudgedClient = { ...found, ...told, texts: textsUsedBy(told) };
  writeFileSync(job.client.outcomeFile, JSON.stringify(judged));
  process.exit();
}

function shellLine({ folder, command }: Command): string {
  const { sandbox, limits, root } = job;
  return sandbox
    ? confined(`export TERM=xterm; ${command}`, folder, sandbox, limits)
    : `cd ${shellWord(`${root}/${folder}`)} && ${command}`;
}

async function launches(): Promise<Command[]> {
  const { folder: given, client: command } = job.instructions;
  const project = await readProject(job.root);
  const folder = folderOf(given, project) ?? '.';
  if (command !== undefined) return [{ folder, command }];
  const context = { ...contextOf(project, job), isForClient: true };
  const program = findClient(context, given === undefined ? '.' : folder, server?.folder);
  if (!program) finish(texts.none());
  for (const { build, launches } of await program.recipes()) {
    const built = build && (await runner.build(build));
    if (built?.timedOut) break;
    const found = built?.worked === false ? [] : await launches(built?.made ?? []);
    if (found.length > 0)
      return found.flatMap((launch) =>
        ARGUMENTS.map((words) => ({ ...launch, command: launch.command + words })),
      );
  }
  return finish(texts.notBuilt({ entry: program.entry }));
}

async function judge(): Promise<never> {
  const tried = await launches();
  const recordFile = `${job.client.outcomeFile}.record`;
  const words = [
    ...(job.sandbox ? CLAIM_NETWORK : []),
    ...[...job.client.judge, '--json', recordFile],
    ...tried.flatMap((launch, index) => [index === 0 ? '--launch' : '--or', shellLine(launch)]),
    ...(server ? ['--server', shellLine(server)] : []),
  ];
  const { reason, steps } = await runJudge(words, job.limits.clientMs);
  if (reason || !existsSync(recordFile)) finish(reason ?? texts.failed({ cause: steps[0]?.output ?? '' }));

  // The sandbox's command line, and the teacher's paths, are of no use to a student.
  const record: RunRecord = JSON.parse(readFileSync(recordFile, 'utf8'));
  const command = tried.find((launch) => shellLine(launch) === record.launch?.command)?.command ?? '';
  const ownServer = server ? ['--server', server.command] : [];
  return finish({
    ...record,
    launch: record.launch && { ...record.launch, command },
    invocation: ['ruleta-bench', 'client', '--launch', command, ...ownServer, ...job.client.flagsToRepeat],
  });
}

await (job.sandbox ? watching(job.limits, finish, judge) : judge());
