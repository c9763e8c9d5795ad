import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SubmissionJudge } from '#conformance/class/judge-submission';
import { DEFAULT_LIMITS } from '#conformance/class/limits';
import { openSandbox } from '#conformance/class/sandbox/open-sandbox';
import { SERVER_WORDS } from '#conformance/games/ruleta/server-words';
import { definedTexts, say } from '#text/messages';

const sandbox = await openSandbox(undefined, DEFAULT_LIMITS).catch(() => undefined);

/** Tap's options for a test that needs the sandbox, and these programs in it. */
export function needing(...programs) {
  if (!sandbox) return { skip: 'there is no working bubblewrap here' };
  const missing = programs.find((program) => spawnSync('sh', ['-c', `command -v ${program}`]).status !== 0);
  return { skip: missing !== undefined && `${missing} is not installed` };
}

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'grading-test-'));
  t.teardown(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Builds and starts a submission, with a judge that does nothing. `started` is the launch that worked. */
export async function tryOut(t, files, override, limits = {}, changes = {}) {
  const bench = {
    sandbox,
    limits: { ...DEFAULT_LIMITS, ...limits },
    libraries: null,
    port: 2050,
    words: SERVER_WORDS,
    judge: ['true'],
    flagsToRepeat: [],
    signal: new AbortController().signal,
    ...changes,
  };
  const content = new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
  const { outcome, texts } = await new SubmissionJudge(bench, scratchFolder(t)).ofFiles(content, override);
  const told = (message) => message && say(message, 'en', { ...definedTexts(), ...texts });
  return {
    status: outcome.status,
    reason: told(outcome.reason),
    notes: outcome.notes.map(told),
    steps: outcome.steps,
    log: outcome.steps.map(({ output }) => output).join(''),
    started: outcome.steps.find(({ kind, failure }) => kind === 'launch' && !failure),
  };
}
