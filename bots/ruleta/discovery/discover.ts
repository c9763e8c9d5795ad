import type { SendFraming } from '../../../protocol/framing.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import { Avoided } from '../../journal.js';
import type { Answer } from '../answer.js';
import { Party } from '../party.js';
import { lacking, type Profile } from '../profile.js';
import type { Remote } from '../remote.js';
import { orSetback, Setback } from '../setback.js';
import { OutOfLetters } from '../table.js';
import { findAccess, findEntryInCompany } from './access.js';
import { findCompany, learnNotices } from './company.js';
import { adopt, type FirstContact, firstContact } from './first-contact.js';
import { FLAWLESS, findIfRegisteringLogsIn, tryPlaying } from './solo.js';
import { findTable } from './table.js';
import { Trial } from './trial.js';

/** The framing that servers most often half accept in place of each. */
const RIVALS: Readonly<Partial<Record<SendFraming, SendFraming>>> = {
  none: 'lf',
  block: 'lf-block',
  nul: 'lf-block',
};
const WAY_IN = ['register', 'store', 'user', 'password'] as const;
const MOST_REVIVALS_A_STEP = 6;

/** From gentle to rough. Any may kill the server, so each waits until it is needed. */
export const PARTS = ['access', 'solo', 'table', 'guests'] as const;
export type Part = (typeof PARTS)[number];

/** Called after a step went wrong. It says whether the server lived, was brought back, or is gone. */
export type Aftercare = () => Promise<'alive' | 'revived' | 'gone'>;

/** Makes the remote's profile. Each part adds to it, and changes nothing that an earlier one has shown to work. */
export class Discovery {
  /** It takes a wrong password and junk alike, and plays no game. */
  acceptsAnything: Answer | undefined;
  private done = 0;
  private gone = false;

  private constructor(
    private readonly remote: Remote,
    private readonly aftercare: Aftercare,
    readonly contact: FirstContact,
    readonly log: WireEvent[],
  ) {}

  /** It throws a Setback only where the server cannot be reached at all. */
  static async begin(remote: Remote, aftercare: Aftercare): Promise<Discovery> {
    const party = new Party(remote);
    const contact = await firstContact(party, aftercare);
    await party.leave();
    const discovery = new Discovery(remote, aftercare, contact, [...party.log]);
    await discovery.upTo('access');
    return discovery;
  }

  /** No command of the statement's was understood, or no answer could be read. */
  get isBaffled(): boolean {
    const { enter } = this.remote.profile.lacks;
    const { probe } = this.contact;
    const [refusal] = enter?.answers ?? [];
    const tellsThemApart = !!refusal && !probe.missing && refusal.skeleton !== probe.skeleton;
    return enter?.why === 'key' && enter.root === 'register' && !tellsThemApart;
  }

  get readsObjects(): boolean {
    return this.remote.dialect.framing.receive === 'object-stream';
  }

  async upTo(last: Part): Promise<void> {
    for (const part of PARTS.slice(this.done, PARTS.indexOf(last) + 1)) {
      this.done++;
      if (part === 'access' || (this.remote.can('enter') && !this.acceptsAnything)) await this[part]();
    }
  }

  private async access(): Promise<void> {
    const { remote, contact } = this;
    if (contact.probe.closed && contact.probe.sent) this.gone = (await this.aftercare()) === 'gone';
    await this.findFraming();
    if (this.isBaffled) return;
    if (contact.probe.taken) this.acceptsAnything = await this.attempt(tryJunk, false);
    if (this.acceptsAnything) return;
    await this.attempt(findCompany, false);
    if (!remote.can('company')) return;
    if (remote.can('enter')) await this.attempt(findEntryInCompany, false);
    await this.attempt(learnNotices, false);
  }

  /** The statement's spellings under every framing come before any other: unknown commands kill some servers. */
  private async findFraming(): Promise<void> {
    const { remote, contact } = this;
    const start = remote.profile;
    const unreached = { root: 'register', why: 'key', answers: [contact.probe], log: this.log } as const;
    let best = (['register', 'store', 'enter'] as const).reduce(
      (rest, each) => lacking(rest, each, unreached),
      start,
    );
    let bestMerit = -1;
    for (const wide of [false, true]) {
      for (const send of contact.framings.slice(0, wide ? 3 : undefined)) {
        this.adopt(start, send);
        const merit =
          (await this.attempt(
            async (trial) => findAccess(trial).then(() => meritOf(remote.profile)),
            wide,
          )) ?? -1;
        if (merit > bestMerit) [best, bestMerit] = [remote.profile, merit];
        if (merit === FULL_ACCESS) return;
        // Other spellings are a matter for the framing that has got furthest.
        if (wide && bestMerit >= WAY_IN.length) break;
      }
    }
    this.adopt(best, best.dialect.framing.send);
  }

  /** Login can work under a framing that spoils `RESOLVER` or `SALIR`, so a flawed game gives its rival a try. */
  private async solo(): Promise<void> {
    const { remote } = this;
    const start = remote.profile;
    const play = async (send: SendFraming, wide: boolean): Promise<[number, Profile]> => {
      this.adopt(start, send);
      return [(await this.attempt(tryPlaying, wide)) ?? -1, remote.profile];
    };
    const { send } = start.dialect.framing;
    const rival = remote.given.framing?.send ? undefined : RIVALS[send];
    let [depth, best] = await play(send, false);
    const keepIfBetter = ([other, profile]: [number, Profile], evenIfEqual: boolean): void => {
      if (other > depth || (evenIfEqual && other === depth)) [depth, best] = [other, profile];
    };
    if (depth < FLAWLESS && rival) keepIfBetter(await play(rival, false), false);
    const lacksAnything = Object.keys(best.lacks).length > Object.keys(start.lacks).length;
    if (depth < FLAWLESS || lacksAnything) keepIfBetter(await play(best.dialect.framing.send, true), true);
    this.adopt(best, best.dialect.framing.send);
  }

  /** A lack costs many points, so it must show twice. */
  private async table(): Promise<void> {
    const { remote } = this;
    const start = remote.profile;
    if (!remote.can('queue')) return;
    const finished = await this.attempt((trial) => findTable(trial).then(() => true), true);
    if (finished && (remote.profile.lacks === start.lacks || !remote.can('queue'))) return;
    remote.profile = { ...remote.profile, lacks: start.lacks };
    await this.attempt(findTable, true);
  }

  private async guests(): Promise<void> {
    await this.attempt(findIfRegisteringLogsIn, false);
  }

  private adopt(profile: Profile, send: SendFraming): void {
    const { remote } = this;
    const { framing } = remote.dialect;
    // A password that was registered under another framing may hold its terminator.
    if (framing.send !== send) remote.accounts.forgetRegistered();
    remote.profile = { ...profile, dialect: { ...profile.dialect, framing } };
    adopt(remote, { send });
  }

  /**
   * Runs a step with clients of its own, and again if it killed the server and that was restarted.
   * Undefined where it broke down, which proves no lack: the cases will meet whatever stopped it.
   */
  private async attempt<T>(step: (trial: Trial) => Promise<T>, wide: boolean): Promise<T | undefined> {
    const { remote } = this;
    const start = remote.profile;
    for (let revivals = 0; revivals <= MOST_REVIVALS_A_STEP && !this.gone; revivals++) {
      const party = new Party(remote);
      const { losses } = remote.journal;
      const [outcome] = await Promise.allSettled([step(new Trial(party, this.contact, wide))]);
      if (outcome.status === 'rejected' && !isTheServers(outcome.reason)) throw outcome.reason;
      const wentWell = outcome.status === 'fulfilled' && remote.profile.lacks === start.lacks;
      const lostInIt = remote.journal.losses > losses;
      await party.leave();
      this.log.push(...party.log);
      const fate = wentWell && remote.journal.losses === losses ? 'alive' : await this.aftercare();
      this.gone = fate === 'gone';
      if (fate === 'alive' || (wentWell && !lostInIt))
        return outcome.status === 'fulfilled' ? outcome.value : undefined;
      remote.profile = { ...remote.profile, lacks: start.lacks };
    }
    return undefined;
  }
}

const FULL_ACCESS = 2 * WAY_IN.length;

/** How far a login got, and whether some route leads in. */
function meritOf({ lacks, habits, dialect }: Profile): number {
  const steps = dialect.commands.register === null ? WAY_IN.slice(1) : WAY_IN;
  const missed = steps.findIndex((step) => lacks[step]);
  const progress =
    missed >= 0 ? missed : WAY_IN.length - (habits.accountsLast === 'one-connection' ? 0.5 : 0);
  return progress + (lacks.enter ? 0 : WAY_IN.length);
}

function isTheServers(error: unknown): boolean {
  return error instanceof Setback || error instanceof Avoided || error instanceof OutOfLetters;
}

/** Returns the answer to junk if neither that nor a wrong password is refused, and no game starts. */
async function tryJunk({ party, remote }: Trial): Promise<Answer | undefined> {
  const client = await party.guest();
  if (!(await client.logIn(remote.accounts.invent())).taken) return undefined;
  const junk = await client.ask('HOLA', { kind: 'unknown' });
  const game = junk.taken ? await orSetback(party.soloGame(client)) : undefined;
  return game instanceof Setback && game.answers[0]?.skeleton === junk.skeleton ? junk : undefined;
}
