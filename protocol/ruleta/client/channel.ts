import { Connection, type Inbox } from '../../connection.js';
import { decode, encode, guessEncoding } from '../../encoding.js';
import { frame } from '../../framing.js';
import type { Act } from '../../journal.js';
import type { WireEvent } from '../../transcript.js';
import { type Progress, waitForReply } from '../../wait-for-reply.js';
import { stanceOf } from '../meaning.js';
import { isOpenEnded, outlineOf, wordingOf } from '../outline.js';
import type { Panel } from '../panel.js';
import { type Line, NO_REPLY, type Reply, readReply } from '../reply.js';
import { Answer } from './answer.js';
import type { Ability, Move } from './profile.js';
import { isKnownAsPlayed } from './refusal.js';
import type { Remote } from './remote.js';

export type Phase = 'guest' | 'named' | 'lobby' | 'solo' | 'waiting' | 'table';

export interface Expectation {
  /** The kind of command or event. Replies of one kind are expected to look alike. */
  readonly kind: string;
  /** The content to wait for. By default, anything with a prefix or a meaning. */
  readonly until?: (reply: Reply) => boolean;
  /** No verdict rests on it, so a server that never sends it is not waited for. */
  readonly optional?: boolean;
  /** Wait for quiet after it, because a further message would matter. */
  readonly linger?: boolean;
  /** The client is about to leave, so the rest of the reply may go unread. */
  readonly hurried?: boolean;
  readonly patienceMs?: number;
  /** The pause before the next command, if this one's answer is not waited for. */
  readonly apartMs?: number;
}

/** A stretch of the run with one transcript. `careful` is a rerun, which takes no short cuts. */
export interface Scope {
  readonly remote: Remote;
  readonly log: WireEvent[];
  readonly careful: boolean;
  /** Whatever goes wrong in it is run again with care, so a silence that is expected gets a short wait. */
  readonly hasty?: boolean;
  /** Other cases are being run on the same server. */
  readonly isInCompany?: boolean;
  /** How many hang-ups in a row, with no connection between them, the server has not followed with its own. */
  ignoredHangUps?: number;
  /** Throws where the server is known not to have this. A move outside a game needs it in either game. */
  requires?(ability: Ability | Move): void;
}

const COMMANDS_APART_MS = 20;
/** A server that has got stuck would otherwise be waited for over each client of a crowd. */
const MOST_IGNORED_HANG_UPS = 2;
const REALIGNMENT_CELLS = 3;

export function hasMeaning({ lines }: Reply): boolean {
  return lines.some((line) => line.prefix || line.hasPanel || line.cues.size > 0);
}

/** It may be the tail of what came before the command. */
function onlyGivesTheTurn({ lines }: Reply): boolean {
  const givesTheTurn = ({ cues, plain, prefix, hasPanel }: Line): boolean =>
    !hasPanel &&
    prefix?.says !== 'err' &&
    (cues.has('yourTurn') ? cues.size === 1 : cues.size === 0 && /turn|toca/.test(plain));
  return lines.every(givesTheTurn);
}

export async function connect(scope: Scope): Promise<[Connection, string]> {
  const { remote, log } = scope;
  const name = remote.nextClientName();
  remote.journal.opened++;
  scope.ignoredHangUps = 0;
  const { timeoutMs } = remote.pace;
  const record = (event: WireEvent): void => void log.push(event);
  const { isTimed, dialect, target, waits } = remote;
  const options = { name, framing: dialect.framing, timeoutMs, record, isTimed, waits };
  return [await waits.during(Connection.open(target, options)), name];
}

/** One connection, read as ruleta: it sends a message and returns the whole of its answer. */
export class Channel {
  phase: Phase = 'guest';
  /** All that is known of the game in progress. */
  panel: Panel | undefined;
  /** Everything received, in order, pushed messages included. */
  readonly history: Answer[] = [];
  protected quitting = false;
  private served = false;
  private objection: (() => void) | undefined;
  private lastRead: { payload: Buffer; reply: Reply } | undefined;
  private previous: { inbox: Inbox; assess: (payload: Buffer) => Progress } | undefined;

  constructor(
    readonly connection: Connection,
    readonly name: string,
    readonly scope: Scope,
  ) {}

  get remote(): Remote {
    return this.scope.remote;
  }

  get open(): boolean {
    return this.connection.state === 'open';
  }

  /** The server has not said a word on this connection, so it may not even have accepted it. */
  protected get isUnattended(): boolean {
    return !this.served && this.connection.inbox.payload.length === 0;
  }

  /** Sends one message in the server's framing. */
  ask(text: string, expectation: Expectation, bytes: Buffer = this.encode(text)): Promise<Answer> {
    return this.askRaw(text, expectation, frame(bytes, this.remote.dialect.framing));
  }

  async askRaw(text: string, expectation: Expectation, bytes: Buffer): Promise<Answer> {
    this.write(text, expectation.kind, bytes);
    const answer = await this.hear(expectation, text);
    // An answer that was not waited for must not let the next command, anyone's, reach the server in the same instant.
    if (answer.events.at(-1)?.direction === 'sent')
      await this.remote.waits.pause(
        this.scope.careful ? this.remote.pace.quietMs : (expectation.apartMs ?? COMMANDS_APART_MS),
      );
    return answer;
  }

  /** The bench has closed this connection, so its silence would say nothing of the server. */
  forbid(objection: () => void): void {
    this.objection = objection;
  }

  /** Sends these very bytes, and does not wait. */
  write(text: string, kind: string, bytes: Buffer): void {
    this.objection?.();
    this.catchUp();
    if (this.open) this.noteAct('sent', text, kind);
    this.connection.write(bytes);
  }

  async hear(expectation: Expectation, sent = ''): Promise<Answer> {
    const { pace, shapes, journal } = this.remote;
    const { kind, until = hasMeaning, optional, linger } = expectation;
    const situation = `${kind}@${this.phase}`;
    const setting =
      this.phase === 'table' || this.phase === 'waiting' || kind.endsWith('join') ? 'table' : 'alone';
    const refusals = `refusal@${setting}`;
    // Endings are where a second write is likeliest, however the server has written so far.
    const inGame = this.phase === 'solo' || this.phase === 'table';
    const trusting = !this.scope.careful && !(inGame ? /solve|quit/ : /quit/).test(kind);
    const { panel, phase } = this;
    const assess = (payload: Buffer): Progress => {
      const reply = this.read(payload, sent, panel);
      const refused = stanceOf(reply) === 'refused' && reply.panels.length === 0;
      const outline = outlineOf(reply);
      const looksWhole =
        pace.writesOnce(setting) || (setting === 'alone' && shapes.keepsEnding(situation, outline));
      return {
        empty: reply.lines.length === 0 && !reply.opening,
        size: reply.notices.length > 0 ? reply.lines.length : payload.length,
        satisfied: until(reply) && !(sent !== '' && setting === 'table' && onlyGivesTheTurn(reply)),
        outlines: [[situation, outline], ...(refused ? [[refusals, wordingOf(reply)] as const] : [])],
        openEnded: isOpenEnded(reply),
        enough: !!expectation.hurried || (trusting && !reply.unfinished && looksWhole),
      };
    };
    const usual =
      optional && !(this.scope.careful && this.phase === 'table' && !expectation.hurried)
        ? pace.courtesyFor(situation)
        : pace.patienceFor(situation);
    const { careful, hasty } = this.scope;
    const due = hasty && usual < pace.timeoutMs ? Math.min(usual, pace.hasteIn(situation)) : usual;
    const isHopeless = hasty && sent !== '' && pace.isDeafIn(phase);
    const patienceMs = expectation.patienceMs ?? (isHopeless ? Math.min(due, pace.briefMs) : due);
    const inbox = await waitForReply(this.connection, {
      pace,
      shapes,
      journal,
      situation,
      wants: until === hasMeaning ? 'any-meaning' : undefined,
      setting,
      assess,
      trusting,
      patienceMs,
      lingerMs: !linger ? 0 : careful ? pace.carefulQuietMsIn(situation) : pace.quietMs,
    });

    if (sent !== '') pace.noteCommand(phase, inbox.payload.length > 0, patienceMs);
    this.previous = setting === 'alone' && !expectation.hurried ? { inbox, assess } : undefined;
    return this.absorb(inbox, sent);
  }

  /** Takes in what has come since the last answer, so that it is not read as part of the next. */
  catchUp(): Answer {
    const inbox = this.connection.take();
    if (this.previous && inbox.payload.length > 0) {
      // The last reply went on after it looked whole. Replies like it will be waited for.
      const { inbox: earlier, assess } = this.previous;
      const { outlines } = assess(Buffer.concat([earlier.payload, inbox.payload]));
      for (const [context, shape] of outlines) this.remote.shapes.learn(context, shape);
      if (this.read(inbox.payload, '', this.panel).lines.length > 0) {
        this.remote.pace.noteSecondWrite();
        this.remote.pace.notePause((inbox.events[0]?.at ?? 0) - (earlier.events.at(-1)?.at ?? 0));
      }
    }
    this.previous = undefined;
    return this.absorb(inbox, '');
  }

  /** What has come since the last answer, left where it is. */
  peek(): Reply {
    return this.read(this.connection.inbox.payload, '', this.panel);
  }

  /** For a caller that has done its own waiting. */
  takeAsAnswer(sent: string): Answer {
    return this.absorb(this.connection.take(), sent);
  }

  /** Closes the socket without a word. */
  async hangUp(): Promise<void> {
    const { pace } = this.remote;
    this.catchUp();
    if (!this.open) return void (await this.connection.leave(0));
    if (!this.quitting) this.noteAct('left', '', 'hang-up');
    const { ignoredHangUps = 0 } = this.scope;
    if (this.isUnattended || ignoredHangUps >= MOST_IGNORED_HANG_UPS)
      return void (await this.connection.leave(0));
    const patienceMs = pace.courtesyFor('hang-up');
    const isFollowed = await this.connection.leave(patienceMs);
    this.scope.ignoredHangUps = isFollowed ? 0 : ignoredHangUps + 1;
    if (isFollowed) pace.noteAnswer('hang-up', 0);
    else pace.noteSilence('hang-up', patienceMs);
  }

  /** Ends the connection with a TCP reset, as a killed client does. */
  reset(): void {
    if (this.open) this.noteAct('aborted', '', 'reset');
    this.connection.abort();
  }

  encode(text: string): Buffer {
    return encode(text, this.remote.encoding ?? 'utf-8');
  }

  private noteAct(kind: Act['kind'], text: string, what: string): void {
    const situation = `${what}@${this.phase}`;
    const { log } = this.scope;
    const isAfterADrop = this.remote.journal.drops > 0;
    if (kind !== 'sent' && this.phase !== 'guest') this.remote.journal.drops++;
    // One plain letter is like another, so a death by chance does not keep the game from being played.
    const isPlainLetter = what === 'consonant' || what === 'vowel';
    const shape = isPlainLetter ? text.replace(/\b\w$/, '@') : this.remote.accounts.anonymous(text);
    this.remote.journal.noteAct({
      kind,
      text,
      shape,
      situation,
      isAfterADrop,
      client: this.name,
      log,
      position: log.length,
    });
  }

  private read(payload: Buffer, sent: string, panel: Panel | undefined): Reply {
    const { vocabulary, given, journal } = this.remote;
    if (payload.length === 0) return NO_REPLY;
    if (this.lastRead?.payload === payload) return this.lastRead.reply;
    const holes = given.hole ? [given.hole] : undefined;
    const context = { vocabulary, sent, panel, holes, commands: journal.recentTexts };
    this.lastRead = { payload, reply: readReply(decode(payload), context) };
    return this.lastRead.reply;
  }

  /** An opening panel can be misread, as after "Frase - ", or misdrawn. The first one after it then sets the layout. */
  private realign({ panels, opening }: Reply): void {
    if (!this.panel || this.panel.revealed.length > 0 || panels.length > 0 || !opening?.unmistakable) return;
    if (Math.abs(opening.panel.cells.length - this.panel.cells.length) > REALIGNMENT_CELLS) return;
    this.panel = opening.panel.blanked();
    this.lastRead = undefined;
  }

  private absorb({ payload, events }: Inbox, sent: string): Answer {
    const { notebook, journal, habits } = this.remote;
    const showsPanel = habits.panelOnMiss.includes(this.phase);
    this.realign(this.read(payload, sent, this.panel));
    const answer = new Answer(
      sent,
      this.read(payload, sent, this.panel),
      events,
      this.connection.state,
      this.panel,
      showsPanel ? (skeleton) => isKnownAsPlayed(habits, skeleton) : undefined,
    );
    answer.isFromTheQueue = sent !== '' && this.phase === 'waiting';
    if (events.length === 0) return answer;
    if (answer.missing === 'silent' && events.at(-1)?.direction === 'silence')
      journal.noteSilence(this.name, !this.served);
    if (payload.length > 0 && !this.served) journal.served++;
    this.served ||= payload.length > 0;
    this.history.push(answer);

    const lost = events.some(({ direction }) => direction === 'closed' || direction === 'reset');
    if (lost && !this.quitting && this.phase !== 'guest') journal.drops++;
    if (lost && !this.quitting) journal.noteLoss();
    else if (sent && payload.length > 0) journal.noteAnswer(this.name);
    else if (lost) journal.noteClosed(this.name);

    notebook.encoding ??= guessEncoding(payload);
    const accented = answer.gains.find((letter) => /[ñáéíóúü]/i.test(letter));
    if (accented) notebook.phraseEncoding = payload.includes(accented) ? 'utf-8' : 'windows-1252';
    for (const panel of answer.reply.panels) this.panel = this.panel?.merge(panel);
    return answer;
  }
}
