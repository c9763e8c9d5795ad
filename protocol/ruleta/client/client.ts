import { encode } from '../../encoding.js';
import { frame } from '../../framing.js';
import { isVowel } from '../letters.js';
import { says, soundsRefused, winsUnseen } from '../meaning.js';
import type { Panel } from '../panel.js';
import type { Reply } from '../reply.js';
import type { Answer } from './answer.js';
import { Channel, type Expectation, hasMeaning } from './channel.js';
import { type Account, type Blanks, type CommandName, fill, stated } from './dialect.js';
import type { Move } from './profile.js';
import { Setback } from './setback.js';

/** No proverb reads like this, and it has no word that the reader takes for a cue. */
export const WRONG_PHRASE = 'siete gatos verdes bailan';

export const RARE_LETTER = 'w';
/** The wait for a goodbye from a server that has said nothing else. */
const UNATTENDED_MS = 20;

function turnsDown(reply: Reply): boolean {
  return soundsRefused(reply) && !says(reply, 'miss') && !says(reply, 'lost');
}

export function hasOpening(reply: Reply): boolean {
  return reply.opening?.unmistakable ?? false;
}

export function announcesAStart(reply: Reply): boolean {
  return hasOpening(reply) || (says(reply, 'started') && !says(reply, 'waiting'));
}

/** The ruleta commands, in the server's dialect. It keeps track of the state that they lead to. */
export class Client extends Channel {
  account: Account | undefined;
  /** The name that it logged in with, which outlasts the session. */
  userName: string | undefined;
  greeting: Answer | undefined;
  private hasPlayedAlone = false;

  /** The text of a command. One that the server lacks is spelt as the statement has it. */
  spell(name: CommandName, blanks: Blanks = {}): string {
    const template =
      this.remote.dialect.commands[name] ?? (name === 'join' ? '' : stated(this.remote.figures, name));
    return fill(template, { ...this.account, ...blanks });
  }

  register(account: Account): Promise<Answer> {
    this.scope.requires?.('register');
    return this.ask(this.spell('register', account), { kind: 'register' });
  }

  async user(user: string): Promise<Answer> {
    this.scope.requires?.('user');
    const answer = await this.ask(this.spell('user', { user }), { kind: 'user' });
    if (answer.taken && this.phase === 'guest') this.phase = 'named';
    return answer;
  }

  async password(account: Account): Promise<Answer> {
    this.scope.requires?.('password');
    const answer = await this.ask(this.spell('password', account), { kind: 'password' });
    if (answer.taken && (this.phase === 'guest' || this.phase === 'named')) this.enter(account);
    return answer;
  }

  /** Harmless in any state, and answered by any server that is listening. */
  probe(expectation: Partial<Expectation> = {}): Promise<Answer> {
    const { probeAccount } = this.remote.habits;
    if (probeAccount)
      return this.ask(this.spell('register', probeAccount), { kind: 'register', ...expectation });
    const name = this.remote.dialect.commands.user === null ? 'password' : 'user';
    return this.ask(this.spell(name, this.remote.accounts.invent()), { kind: name, ...expectation });
  }

  /** The step that gives the name: the first of two, or the only one. */
  introduce(account: Account): Promise<Answer> {
    return this.remote.dialect.commands.user === null ? this.password(account) : this.user(account.user);
  }

  /** Returns the answer to the last step that was reached. */
  async logIn(account: Account): Promise<Answer> {
    const named = this.remote.dialect.commands.user === null ? undefined : await this.user(account.user);
    return named && !named.taken ? named : this.password(account);
  }

  /** As `logIn`, where only the answer to the password will do. */
  async tryPassword(account: Account): Promise<Answer> {
    const answer = await this.logIn(account);
    if (this.phase === 'guest' && this.remote.dialect.commands.user !== null)
      throw new Setback('user', [answer]);
    return answer;
  }

  enter(account: Account): void {
    this.account = account;
    this.userName = account.user;
    this.phase = 'lobby';
  }

  async startSolo(text: string = this.spell('solo')): Promise<Answer> {
    this.scope.requires?.('solo');
    const current = this.panel;
    this.panel = undefined;
    const answer = await this.ask(text, {
      kind: this.hasPlayedAlone ? 'replay' : 'solo',
      until: (reply) => hasOpening(reply) || turnsDown(reply) || says(reply, 'waiting'),
    });
    const idle = this.phase !== 'table' && this.phase !== 'waiting';
    if (answer.opening && idle) this.begin('solo', answer.opening);
    else this.panel = current;
    return answer;
  }

  async joinGroup(
    text: string,
    expectation: Partial<Expectation> & { last?: boolean } = {},
  ): Promise<Answer> {
    this.scope.requires?.('queue');
    const starts = (reply: Reply): boolean =>
      hasOpening(reply) || (turnsDown(reply) && !says(reply, 'waiting'));
    // A table may be full sooner than was thought, and its panel come a while after the news.
    const answers = (reply: Reply): boolean =>
      starts(reply) || (hasMeaning(reply) && !announcesAStart(reply));
    const kind = expectation.last ? 'last-join' : 'join';
    const answer = await this.ask(text, { kind, until: expectation.last ? starts : answers, ...expectation });
    if (this.phase === 'table' || this.phase === 'solo') return answer;
    if (answer.opening && (hasOpening(answer.reply) || says(answer.reply, 'started')))
      this.begin('table', answer.opening);
    else if (!(answer.closed || soundsRefused(answer.reply)) || says(answer.reply, 'waiting'))
      this.phase = 'waiting';
    return answer;
  }

  /** Where a game starts with no panel, the answer to a letter that is rarely there may show it. */
  async askForPanel(letter = RARE_LETTER): Promise<{ answer: Answer; opening: Panel | undefined }> {
    const text = this.spell('consonant', { letter: this.cased(letter) });
    const answer = await this.ask(text, {
      kind: 'first-letter',
      optional: true,
      until: (reply) => hasOpening(reply) || turnsDown(reply),
    });
    return { answer, opening: hasOpening(answer.reply) ? answer.opening?.blanked() : undefined };
  }

  begin(phase: 'solo' | 'table', panel: Panel): void {
    this.phase = phase;
    this.panel = panel;
    this.hasPlayedAlone ||= phase === 'solo';
  }

  endGame(): void {
    this.phase = this.account ? 'lobby' : 'guest';
    this.panel = undefined;
  }

  cased(letter: string): string {
    return this.remote.dialect.letterCase === 'upper' ? letter.toUpperCase() : letter;
  }

  /** A well-formed letter, with the command and in the case that it needs. */
  letter(letter: string): Promise<Answer> {
    return this.move(isVowel(letter) ? 'vowel' : 'consonant', this.cased(letter));
  }

  /** Any argument, sent as it is. `oddity` names what is unusual about it. */
  move(command: 'consonant' | 'vowel', letter: string, oddity?: string): Promise<Answer> {
    this.requires(command);
    const text = this.spell(command, { letter });
    const before = this.panel;
    const until = (reply: Reply): boolean =>
      reply.panels.length > 0 || turnsDown(reply) || winsUnseen(reply, before);
    return this.ask(text, { kind: oddity ?? command, until }, this.encodePhrase(text));
  }

  solve(phrase: string, expectation: Partial<Expectation> = {}): Promise<Answer> {
    this.requires('solve');
    const text = this.spell('solve', { phrase });
    const until = (reply: Reply): boolean =>
      turnsDown(reply) || reply.lines.some((line) => /\d/.test(line.plain));
    return this.ask(
      text,
      { kind: 'solve', until, linger: this.scope.careful, ...expectation },
      this.encodePhrase(text),
    );
  }

  async quit(expectation: Partial<Expectation> = {}, text: string = this.spell('quit')): Promise<Answer> {
    this.catchUp();
    this.quitting = true;
    const answer = await this.ask(text, { kind: 'quit', ...expectation });
    this.quitting = answer.stance !== 'refused' || answer.closed;
    return answer;
  }

  /** What this client would need of the server for the answer to this move to mean anything. */
  requires(move: Move): void {
    const { phase } = this;
    this.scope.requires?.(phase === 'solo' || phase === 'table' ? `${phase}.${move}` : move);
  }

  /** Says `SALIR` and closes, unless that has killed this server more often than closing has. */
  async leave(): Promise<void> {
    const { killers } = this.remote.journal;
    const input = { shape: this.spell('quit'), situation: `quit@${this.phase}` };
    const isWorse = killers.deathsIn(input.situation) > killers.deathsIn(`hang-up@${this.phase}`);
    if (this.open && !this.quitting && !isWorse && !killers.isLethal(input))
      await this.quit({
        optional: true,
        hurried: true,
        ...(this.isUnattended && { patienceMs: 2 * this.remote.pace.latencyMs + UNATTENDED_MS }),
      });
    await this.hangUp();
  }

  /** Leaves at once, for a run that is being interrupted. */
  flee(): void {
    this.connection.write(frame(this.encode(this.spell('quit')), this.remote.dialect.framing));
    void this.connection.leave(0);
  }

  private encodePhrase(text: string): Buffer {
    const { phraseEncoding } = this.remote.notebook;
    return phraseEncoding ? encode(text, phraseEncoding) : this.encode(text);
  }
}
