import type { SendFraming } from '../../framing.js';
import { Avoided, ignoreAvoided } from '../../journal.js';
import type { WireEvent } from '../../transcript.js';
import type { Answer } from '../client/answer.js';
import { JUNK } from '../client/dialect.js';
import { Party } from '../client/party.js';
import { lacking, type Profile } from '../client/profile.js';
import type { Remote } from '../client/remote.js';
import { orSetback, Setback } from '../client/setback.js';
import { OutOfLetters } from '../client/table.js';
import {
  findAnotherEntry,
  findClosingQuit,
  findEntryInCompany,
  findLogin,
  findProbe,
  losesLastLetter,
  withNoEntry,
} from './access.js';
import { assumeDialect } from './assume.js';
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
const ASKS_FOR_A_LOGIN = /identif|sesion|log[ueg]|login|autentic|validad|registr/;
/** In timeouts: enough to wait for a greeting, or for an answer, and to try again. */
const SILENT_AFTER = 1.5;
const TIE_BREAK = 0.25;
/** One for each spelling, where every unknown command kills. */
const MOST_REVIVALS_A_STEP = 40;
/** By then a fatal input would be avoided, so it is the framing that kills, or something else that cannot be. */
const MOST_LIKE_DEATHS = 4;

/** From gentle to rough. Any may kill the server, so each waits until it is needed. */
export const PARTS = ['access', 'solo', 'table', 'guests'] as const;
export type Part = (typeof PARTS)[number];

/** Called after a step went wrong. It says whether the server lived, was brought back, or is gone. */
export type Aftercare = () => Promise<'alive' | 'revived' | 'gone'>;

/** Makes the remote's profile. Each part adds to it, and changes nothing that an earlier one has shown to work. */
export class Discovery {
  /** It takes a wrong password and junk alike, and plays no game. */
  acceptsAnything: Answer | undefined;
  /** As the last whole part left it. The remote's own changes with each trial. */
  profile: Profile;
  private done = 0;
  private gone = false;

  private constructor(
    private readonly remote: Remote,
    private readonly aftercare: Aftercare,
    readonly contact: FirstContact,
    readonly log: WireEvent[],
  ) {
    this.profile = remote.profile;
  }

  /** It throws a Setback only where the server cannot be reached at all. */
  static async begin(remote: Remote, aftercare: Aftercare, onSilence?: () => void): Promise<Discovery> {
    const party = new Party(remote);
    const timer = setTimeout(
      () => isUnanswered(party.log) && onSilence?.(),
      SILENT_AFTER * remote.pace.timeoutMs,
    );
    const contact = await firstContact(party, aftercare).finally(() => clearTimeout(timer));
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

  hasDone(part: Part): boolean {
    return PARTS.indexOf(part) < this.done;
  }

  async upTo(last: Part): Promise<void> {
    for (const part of PARTS.slice(this.done, PARTS.indexOf(last) + 1)) {
      this.done++;
      if (part === 'access') await this.access();
      else if (this.remote.can('enter') && !this.acceptsAnything) await this.withAnyEntry(() => this[part]());
      this.profile = this.remote.profile;
    }
  }

  /** A login that is confirmed may still not log in. A game that asks for one then gets the other routes. */
  private async withAnyEntry(search: () => Promise<void>): Promise<void> {
    const { remote } = this;
    const start = remote.profile;
    await search();
    const found = remote.profile;
    const game = (['solo', 'queue'] as const).find((each) => found.lacks[each] && !start.lacks[each]);
    const lack = game && found.lacks[game];
    if (
      !lack ||
      !ASKS_FOR_A_LOGIN.test(lack.answers[0]?.skeleton ?? '') ||
      (game === 'queue' && remote.can('solo'))
    )
      return;
    remote.profile = lacking(start, 'password', { ...lack, root: 'password' });
    if (await this.attempt(findAnotherEntry, false)) await search();
    else remote.profile = found;
  }

  private async access(): Promise<void> {
    const { remote, contact } = this;
    if (contact.probe.closed && contact.probe.sent) this.gone = (await this.aftercare()) === 'gone';
    await this.findWayIn();
    remote.pace.forgetSilences();
    if (remote.habits.entry === 'registration' && remote.can('enter'))
      assumeDialect(remote, { registerLogsIn: true });
    if (this.isBaffled) return;
    await this.attempt(findProbe, false);
    if (contact.probe.taken) this.acceptsAnything = await this.attempt(tryJunk, false);
    if (this.acceptsAnything) return;
    await this.attempt(findCompany, false);
    if (!remote.can('company')) return;
    if (remote.can('enter')) await this.attempt(findEntryInCompany, false);
    await this.attempt(learnNotices, false);
  }

  /** The statement's spellings under every framing come before any other: unknown commands kill some servers. */
  private async findWayIn(): Promise<void> {
    const { remote, contact } = this;
    const start = remote.profile;
    const tried: { profile: Profile; merit: number; logsIn: boolean }[] = [];
    const isSettled = async (send: SendFraming, wide: boolean): Promise<boolean> => {
      this.adopt(start, send);
      const found = await this.attempt(async (trial) => {
        if (wide && !tried.some((each) => each.logsIn)) await findClosingQuit(trial);
        const logsIn = await findLogin(trial);
        const progress = progressOf(remote.profile);
        const quits = await heedsQuit(trial, logsIn).catch(ignoreAvoided);
        // Short of a whole login, a step more may be luck, and SALIR says more of the framing.
        const worth =
          progress > WAY_IN.length - 1
            ? progress
            : Math.min(progress, 1) + (progress * TIE_BREAK) / WAY_IN.length;
        // A whole login then settles nothing, and a part of one loses a tie.
        const doubt = logsIn ? 1.5 * TIE_BREAK : TIE_BREAK / (2 * WAY_IN.length);
        const isCut = send in RIVALS && (await losesLastLetter(trial).catch(ignoreAvoided));
        return { logsIn, merit: worth + (quits ? TIE_BREAK : 0) - (isCut ? doubt : 0) };
      }, wide);
      if (found) tried.push({ ...found, profile: remote.profile });
      tried.sort((one, other) => other.merit - one.merit);
      const [best] = tried;
      // A login that works is proof enough once its one rival has done no better at SALIR.
      const rival = best && RIVALS[best.profile.dialect.framing.send];
      const isUnrivalled = !rival || !contact.framings.includes(rival) || rival === send;
      return !!best && (best.merit > WAY_IN.length || (best.merit === WAY_IN.length && isUnrivalled));
    };
    const framings = (): SendFraming[] => [
      ...new Set(tried.map(({ profile }) => profile.dialect.framing.send)),
    ];
    if (!(await someOf(contact.framings, (send) => isSettled(send, false))))
      await someOf(framings().slice(0, (tried[0]?.merit ?? 0) < 1 ? 2 : 1), (send) => isSettled(send, true));

    const [best] = tried;
    if (!best) {
      const lack = { root: 'register', why: 'key', answers: [contact.probe], log: this.log } as const;
      return this.adopt(withNoEntry(lacking(start, 'register', lack)), start.dialect.framing.send);
    }
    const resume = ({ profile }: typeof best): void => this.adopt(profile, profile.dialect.framing.send);
    resume(best);
    if (best.logsIn) return;

    const enters = async (each: typeof best, wide: boolean): Promise<boolean> => {
      resume(each);
      return (await this.attempt(findAnotherEntry, wide)) ?? false;
    };
    const rivals = tried.filter(({ merit }) => merit === best.merit).slice(0, 2);
    if ((await someOf(rivals, (each) => enters(each, false))) || (await enters(best, true))) return;
    this.adopt(withNoEntry(best.profile), best.profile.dialect.framing.send);
  }

  /** Login can work under a framing that spoils `RESOLVER` or `SALIR`, so a flawed game gives its rival a try. */
  private async solo(): Promise<void> {
    const { remote } = this;
    const start = remote.profile;
    const play = async (send: SendFraming, wide: boolean): Promise<[number, Profile]> => {
      if (send !== remote.dialect.framing.send) remote.pace.forgetSilences();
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

  /** The framing on trial may be one that it never answers, which would look like a hang. */
  private async lookAtServer(): ReturnType<Aftercare> {
    const { remote } = this;
    const { send } = remote.dialect.framing;
    const [answered = send] = this.hasDone('solo') ? [] : this.contact.framings;
    adopt(remote, { send: answered });
    return this.aftercare().finally(() => adopt(remote, { send }));
  }

  /**
   * Runs a step with clients of its own, and again if it killed the server and that was restarted.
   * Undefined where it broke down, which proves no lack: the cases will meet whatever stopped it.
   */
  private async attempt<T>(step: (trial: Trial) => Promise<T>, wide: boolean): Promise<T | undefined> {
    const { remote } = this;
    const start = remote.profile;
    const deaths: string[] = [];
    while (deaths.length <= MOST_REVIVALS_A_STEP && !this.gone) {
      const party = new Party(remote);
      const { losses } = remote.journal;
      const [outcome] = await Promise.allSettled([step(new Trial(party, this.contact, wide))]);
      if (outcome.status === 'rejected' && !isTheServers(outcome.reason)) throw outcome.reason;
      const wentWell = outcome.status === 'fulfilled' && remote.profile.lacks === start.lacks;
      const lostInIt = remote.journal.losses > losses;
      await party.leave();
      this.log.push(...party.log);
      const fate = wentWell && remote.journal.losses === losses ? 'alive' : await this.lookAtServer();
      this.gone = fate === 'gone';
      if (fate === 'alive' || (wentWell && !lostInIt))
        return outcome.status === 'fulfilled' ? outcome.value : undefined;
      remote.profile = { ...remote.profile, lacks: start.lacks };
      const path = party.clients
        .flatMap(({ history }) => history.map(({ sent }) => sent.split(' ')[0]))
        .join();
      deaths.push(path);
      if (deaths.filter((each) => each === path).length >= MOST_LIKE_DEATHS) break;
    }
    return undefined;
  }
}

function isUnanswered(log: readonly WireEvent[]): boolean {
  const asked = log.findIndex(({ direction }) => direction === 'sent');
  return asked >= 0 && !log.slice(asked).some(({ direction }) => direction === 'received');
}

/** How many of the steps of a login work. An account that lasts one connection may be a spoilt password. */
function progressOf({ lacks, habits, dialect }: Profile): number {
  const steps = dialect.commands.register === null ? WAY_IN.slice(1) : WAY_IN;
  const missed = steps.findIndex((step) => lacks[step]);
  return missed >= 0
    ? missed
    : WAY_IN.length - (habits.accountsLast === 'one-connection' ? 2 * TIE_BREAK : 0);
}

/** `SALIR` has no argument to hide a wrong terminator in. */
async function heedsQuit(trial: Trial, logsIn: boolean): Promise<boolean> {
  const { party, remote } = trial;
  const member = logsIn ? await orSetback(party.member('fresh')) : undefined;
  const client = member && !(member instanceof Setback) ? member : await party.guest();
  const quits = async (): Promise<boolean> => {
    const answer = await client.quit({ patienceMs: remote.pace.briefMs });
    // Words with no sign of a goodbye may be the help that any unknown command gets.
    return answer.closed || answer.stance === 'accepted';
  };
  // Nobody misspells the original, and other words are worth their risk only once the framing is known.
  return remote.figures.commands?.quit && logsIn ? trial.findSpelling('quit', quits, true) : quits();
}

async function someOf<T>(items: readonly T[], works: (item: T) => Promise<boolean>): Promise<boolean> {
  for (const item of items) if (await works(item)) return true;
  return false;
}

function isTheServers(error: unknown): boolean {
  return error instanceof Setback || error instanceof Avoided || error instanceof OutOfLetters;
}

/** Returns the answer to junk if neither that nor a wrong password is refused, and no game starts. */
async function tryJunk({ party, remote }: Trial): Promise<Answer | undefined> {
  const client = await party.guest();
  const login = await client.logIn(remote.accounts.invent());
  if (!login.taken) return undefined;
  const junk = await client.ask(JUNK, { kind: 'unknown' });
  if (remote.hasNoGame) return junk.taken && junk.skeleton === login.skeleton ? junk : undefined;
  if (!junk.taken) return undefined;
  // Words that the reader does not know may be refusals, which a real account is spared.
  const member = remote.can('enter') ? await orSetback(party.member('fresh')) : undefined;
  const isIn = !!member && !(member instanceof Setback);
  if (isIn && junk.stance === 'unclear' && member.history.at(-1)?.skeleton !== login.skeleton)
    return undefined;
  const game = await orSetback(party.soloGame(isIn ? member : client));
  return game instanceof Setback && game.answers[0]?.skeleton === junk.skeleton ? junk : undefined;
}
