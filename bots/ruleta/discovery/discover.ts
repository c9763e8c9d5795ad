import type { SendFraming } from '../../../protocol/framing.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import { Avoided } from '../../journal.js';
import type { Answer } from '../answer.js';
import { Party } from '../party.js';
import type { Remote } from '../remote.js';
import { Setback, type Step } from '../setback.js';
import { findAccess } from './access.js';
import { adopt, type FirstContact, firstContact } from './first-contact.js';
import { FLAWLESS, findGroup, tryPlaying } from './games.js';
import { Trial } from './trial.js';

/** The framing that servers most often half accept in place of each. */
const RIVALS: Readonly<Partial<Record<SendFraming, SendFraming>>> = {
  none: 'lf',
  block: 'lf-block',
  nul: 'lf-block',
};
const ACCESS_STEPS: readonly Step[] = ['connect', 'register', 'user', 'password'];
const MOST_REVIVALS_A_STEP = 12;

export interface Discovery {
  readonly contact: FirstContact;
  /** Why no player can log in, if none can. */
  readonly barrier: Setback | undefined;
  /** It takes a wrong password and junk alike, and plays no game. */
  readonly acceptsAnything: Answer | undefined;
  readonly log: readonly WireEvent[];
}

/** Called after a step went wrong. It says whether the server lived, was brought back, or is gone. */
export type Aftercare = () => Promise<'alive' | 'revived' | 'gone'>;

/** Fills in the remote's dialect. It throws a Setback only where the server cannot be reached at all. */
export async function discover(remote: Remote, aftercare: Aftercare): Promise<Discovery> {
  const log: WireEvent[] = [];
  const first = new Party(remote);
  const contact = await firstContact(first);
  await first.leave();
  log.push(...first.log);
  const search = new Search(remote, contact, aftercare, log);
  const barrier = await search.forAccess();
  const acceptsAnything = barrier ? undefined : await search.forPlay();
  return { contact, barrier, acceptsAnything, log };
}

class Search {
  private gone = false;

  constructor(
    private readonly remote: Remote,
    private readonly contact: FirstContact,
    private readonly aftercare: Aftercare,
    private readonly log: WireEvent[],
  ) {}

  /** The statement's spellings under every framing come before any other: unknown commands kill some servers. */
  async forAccess(): Promise<Setback | undefined> {
    const { framings, probe } = this.contact;
    if (probe.closed && probe.sent) this.gone = (await this.aftercare()) === 'gone';
    let furthest: Setback | undefined;
    let partial: SendFraming | undefined;
    for (const wide of [false, true]) {
      for (const send of framings.slice(0, wide ? 3 : undefined)) {
        adopt(this.remote, { send });
        const result = await this.attempt(findAccess, wide);
        if (result === 'login') return undefined;
        if (result === 'registration-only') {
          partial ??= send;
          continue;
        }
        if (!furthest || ACCESS_STEPS.indexOf(result.step) > ACCESS_STEPS.indexOf(furthest.step))
          furthest = result;
      }
      if (!partial) continue;
      adopt(this.remote, { send: partial });
      await this.attempt(findAccess, wide);
      return undefined;
    }
    if (framings[0]) adopt(this.remote, { send: framings[0] });
    return furthest ?? new Setback('connect', [probe]);
  }

  async forPlay(): Promise<Answer | undefined> {
    const depth = await this.settleFraming();
    if (depth < FLAWLESS) await this.attempt(tryPlaying, true);
    const junk =
      this.contact.probe.taken && !this.remote.dialect.hole ? await this.attempt(tryJunk, false) : undefined;
    if (junk && !(junk instanceof Setback)) return junk;
    this.remote.habits.oneAtATime = (await this.attempt(servesInTurn, false)) === true;
    if (this.remote.habits.oneAtATime) return undefined;
    await this.attempt(learnNotices, false);
    await this.attempt(findGroup, true);
    return undefined;
  }

  /** Login can work under a framing that spoils `RESOLVER` or `SALIR`, so a flawed game gives its rival a try. */
  private async settleFraming(): Promise<number> {
    const { dialect, given } = this.remote;
    const depthOf = (result: number | Setback): number => (result instanceof Setback ? -1 : result);
    const { send } = dialect.framing;
    const depth = depthOf(await this.attempt(tryPlaying, false));
    const rival = RIVALS[send];
    if (depth === FLAWLESS || !rival || given.framing?.send) return depth;

    adopt(this.remote, { send: rival });
    this.remote.accounts.forgetRegistered();
    const rivalDepth = depthOf(await this.attempt(tryPlaying, false));
    if (rivalDepth > depth) return rivalDepth;
    adopt(this.remote, { send });
    this.remote.accounts.forgetRegistered();
    return depth;
  }

  /** Runs a step with clients of its own, and again if it killed the server and that was restarted. */
  private async attempt<T>(step: (trial: Trial) => Promise<T>, wide: boolean): Promise<T | Setback> {
    let result: T | Setback = new Setback('connect', [this.contact.probe]);
    for (let revivals = 0; revivals <= MOST_REVIVALS_A_STEP && !this.gone; revivals++) {
      const party = new Party(this.remote);
      const losses = this.remote.journal.losses;
      result = await step(new Trial(party, this.contact, wide)).catch(asSetback);
      await party.leave();
      this.log.push(...party.log);
      const unreachable = result instanceof Setback && result.step === 'connect';
      if (!unreachable && losses === this.remote.journal.losses) break;
      const fate = await this.aftercare();
      this.gone = fate === 'gone';
      if (fate !== 'revived') break;
    }
    return result;
  }
}

function asSetback(error: unknown): Setback {
  if (error instanceof Avoided) return new Setback('register');
  if (error instanceof Setback) return error;
  throw error;
}

/** What an idle client is sent while another comes and goes is a notice, and answers no command. */
async function learnNotices({ party, remote }: Trial): Promise<void> {
  const idle = await party.member();
  const visitor = await party.member();
  await party.dismiss(visitor);
  const { reply } = await idle.hear({
    kind: 'notices',
    patienceMs: remote.pace.quietMs,
    linger: true,
    until: () => true,
  });
  const answers = new Set(
    visitor.history.flatMap((answer) => answer.reply.lines.map((line) => line.skeleton)),
  );
  const notices = reply.lines.filter(({ skeleton }) => skeleton && !answers.has(skeleton));
  for (const { skeleton } of notices) remote.vocabulary.addNotice(skeleton);
  // A notice that was taken for the tail of a reply would be waited for after every reply like it.
  if (notices.length > 0) remote.shapes.forget();
}

/** A second client is ignored while the first is connected, and answered as soon as it has left. */
async function servesInTurn({ party, remote }: Trial): Promise<boolean> {
  const first = await party.guest();
  const second = await party.stranger();
  const patienceMs = remote.pace.timeoutMs;
  if (
    remote.dialect.greets &&
    !(await second.hear({ kind: 'greeting', patienceMs: remote.pace.briefMs })).missing
  )
    return false;
  if ((await second.probe({ patienceMs })).missing !== 'silent') return false;
  await party.dismiss(first);
  return !(await second.hear({ kind: 'in-turn', linger: true })).missing;
}

/** Returns the answer to junk if neither that nor a wrong password is refused. */
async function tryJunk({ party, remote }: Trial): Promise<Answer | undefined> {
  const client = await party.guest();
  if (!(await client.logIn(remote.accounts.invent())).taken) return undefined;
  const junk = await client.ask('HOLA', { kind: 'unknown' });
  return junk.taken ? junk : undefined;
}
