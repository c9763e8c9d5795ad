// How the server treats one client while another is there.
import type { Answer } from '../client/answer.js';
import type { Trial } from './trial.js';

/** It lacks company if a second client is ignored while the first is connected, and answered once that has left. */
export async function findCompany(trial: Trial): Promise<void> {
  const { party, remote } = trial;
  const first = await party.guest();
  const second = await party.stranger();
  const { briefMs, timeoutMs } = remote.pace;
  if (remote.dialect.greets && !(await second.hear({ kind: 'greeting', patienceMs: briefMs })).missing)
    return;
  const ignored = await second.probe({ patienceMs: timeoutMs });
  if (ignored.missing !== 'silent') return;
  await party.dismiss(first);
  const late = await second.hear({ kind: 'in-turn', linger: true });
  if (!late.missing) trial.lack('company', [ignored, late]);
}

/** What an idle client is sent while another comes and goes is a notice, and answers no command. */
export async function learnNotices({ party, remote }: Trial): Promise<void> {
  const idle = await (remote.can('enter') ? party.member() : party.guest());
  const visitor = await party.guest();
  const account = remote.accounts.invent();
  // Every step, whether or not it works, since a server may relay any of them.
  for (const kind of ['register', 'user', 'password'] as const)
    if (remote.dialect.commands[kind] !== null)
      await visitor.ask(visitor.spell(kind, account), { kind, optional: true });
  await party.dismiss(visitor);
  const { reply } = await idle.hear({
    kind: 'notices',
    patienceMs: remote.pace.quietMs,
    linger: true,
    until: () => true,
  });
  const linesOf = (answer: Answer): string[] => answer.reply.lines.map((line) => line.skeleton);
  const answers = new Set(visitor.history.flatMap(linesOf));
  const notices = reply.lines.filter(({ skeleton }) => skeleton && !answers.has(skeleton));
  for (const { skeleton } of notices) remote.vocabulary.learn(skeleton, 'notice');
  // A notice that was taken for the tail of a reply would be waited for after every reply like it.
  if (notices.length > 0) remote.shapes.forget();
}
