import { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../../protocol/ruleta/client/client.js';
import {
  type Account,
  type Blanks,
  type CommandName,
  STATEMENT_COMMANDS,
} from '../../../../protocol/ruleta/client/dialect.js';
import { SoloGame } from '../../../../protocol/ruleta/client/solo-game.js';
import { Table } from '../../../../protocol/ruleta/client/table.js';
import { isVowel } from '../../../../protocol/ruleta/letters.js';
import type { Line as Message } from '../../../../protocol/ruleta/reply.js';
import {
  defineTexts,
  described,
  expectations,
  fail,
  inconclusive,
  isLine,
  mismatch,
  mustTake,
  type OwnCommands,
  QUIET_MS,
  type Supervisor,
  UserError,
} from '../../../kit/engine.js';
import type { Line } from '../../../kit/index.js';
import { mustAnswer } from '../assertions.js';
import type { Bench } from '../bench.js';
import { needsTwoStepLogin } from '../states.js';
import { DialectReply } from './reply.js';
import { commandIn, respelt, type Statement } from './statement-line.js';

const texts = defineTexts('ruleta.own', {
  noGame: {
    en: 'win() is for a client of soloGame() whose game is still on.',
    es: 'win() es para un cliente de soloGame() cuya partida sigue en curso.',
  },
  notWon: { en: 'The bench could not win the game.', es: 'El banco no ha podido ganar la partida.' },
});

function messagesIn({ reply }: Answer): Message[] {
  return [...reply.lines, ...reply.notices];
}

/** What the clients of one case share. */
export interface Setting {
  readonly bench: Bench;
  readonly supervisor: Supervisor;
  readonly timeoutMs: number;
  readonly kind: string;
  readonly commands: OwnCommands;
}

/** A client of a teacher's case. It takes lines as the statement spells them, and speaks the server's dialect. */
export class DialectClient {
  /** Its account. A guest's has not been registered. */
  readonly name: string;
  readonly password: string;
  /** The last name that it has given. */
  private user: string;
  /** What it was told before the case got it, or has been asked about since. */
  private readonly heeded: Set<Message>;

  constructor(
    private readonly client: Client,
    private readonly setting: Setting,
    private readonly game?: SoloGame | Table,
  ) {
    const { user, password }: Account = client.account ?? client.remote.accounts.invent();
    this.name = this.user = user;
    this.password = password;
    this.heeded = new Set(client.history.flatMap(messagesIn));
  }

  /** All that it has been shown of the phrase, with `_` for each hole. */
  get panel(): string | undefined {
    return this.client.panel?.text;
  }

  /** Sends one message, and reads its whole reply. With `last`, the reply goes on until it says that. */
  ask(line: string, last?: Line): Promise<DialectReply> {
    mustTake(typeof line === 'string' && (last === undefined || isLine(last)), 'ask()', 'string');
    const command = commandIn(line, this.statement);
    return this.setting.supervisor.wait(async () => {
      const answer = await (command ? this.give(command.name, command.blanks) : this.askOwn(line, last));
      const reply = this.replyOf(answer);
      if (!command) this.setting.commands.note(line, answer, !reply.isRefusal);
      // SALIR may get no answer but the end of the connection.
      if (command?.name !== 'quit') mustAnswer(answer);
      return reply;
    });
  }

  /** Waits for a message that it did not ask for. Others may come first. */
  mustBeTold(line: Line): Promise<DialectReply> {
    mustTake(isLine(line), 'mustBeTold()', 'line');
    return this.setting.supervisor.wait(async () => {
      const { told, last } = await this.listen(line, this.setting.timeoutMs);
      const lines = last.missing ? [] : [last.reply.text.trim()];
      const missing = last.closed ? 'closed' : 'silence';
      return told ?? fail(mismatch(undefined, described(line), { lines, missing }), last);
    });
  }

  /** No such message has come, or comes within a moment. Check first that whoever should get it has. */
  mustNotBeTold(line: Line, withinMs = QUIET_MS): Promise<void> {
    mustTake(isLine(line), 'mustNotBeTold()', 'line');
    return this.setting.supervisor.wait(async () => {
      const { told } = await this.listen(line, withinMs);
      if (told) fail(mismatch(undefined, expectations.noSuchLine(), told), told);
    });
  }

  /** The server closes the connection. Any last words may come first. */
  mustClose(): Promise<void> {
    return this.setting.supervisor.wait(async () => {
      const patienceMs = this.setting.timeoutMs;
      if (!this.client.open) return;
      const last = await this.client.hear({ kind: 'own-closing', patienceMs, until: () => false });
      if (!last.closed)
        fail(mismatch(undefined, expectations.end(), { lines: [], missing: 'silence' }), last);
    });
  }

  /** Plays its individual game to a win, and gives the reply that ends it. */
  win(): Promise<DialectReply> {
    const { game } = this;
    if (!(game instanceof SoloGame) || game.over) throw new UserError(texts.noGame());
    return this.setting.supervisor.wait(async () => {
      await game.reveal();
      const { won, answer } = game.ending ?? (await game.solve());
      return won ? this.replyOf(answer) : inconclusive(texts.notWon(), answer);
    });
  }

  /** Leaves without a word. */
  close(): Promise<void> {
    return this.setting.supervisor.wait(async () => {
      await this.client.hangUp();
      this.table?.unseat(this.client);
    });
  }

  /** In this edition. Where there is no game, a line that looks like one of its commands is the teacher's own. */
  private get statement(): Statement {
    const { figures, hasNoGame } = this.client.remote;
    const { register, user, password, quit, ...moves } = { ...STATEMENT_COMMANDS, ...figures.commands };
    return { register, user, password, quit, ...(!hasNoGame && moves) };
  }

  private get table(): Table | undefined {
    return this.game instanceof Table && !this.game.over ? this.game : undefined;
  }

  private get solo(): SoloGame | undefined {
    return this.game instanceof SoloGame && !this.game.over ? this.game : undefined;
  }

  private replyOf(answer: Answer, heard?: readonly Message[]): DialectReply {
    const { probe } = this.setting.bench.run.discovery.contact;
    const marksRefusals = probe.headline?.prefix?.says === 'err';
    return new DialectReply(answer, { habits: this.client.remote.habits, marksRefusals }, heard);
  }

  /** Through the game that it is in, so that the bench can still follow that game and end it. */
  private async give(name: CommandName, blanks: Blanks): Promise<Answer> {
    const { client, table, solo } = this;
    const { bench } = this.setting;
    const { user = this.user, password = this.password, letter = '', phrase = '' } = blanks;
    this.user = user;
    switch (name) {
      case 'register':
        return client.register({ user, password });
      case 'user':
        needsTwoStepLogin(bench);
        return client.user(user);
      case 'password':
        return client.password({ user, password });
      case 'solo':
        return client.startSolo();
      case 'group':
      case 'join':
        return bench.seating.join(client, true);
      case 'consonant':
      case 'vowel':
        if (!/^[a-z]$/.test(letter) || isVowel(letter) !== (name === 'vowel'))
          return client.move(name, letter, 'invalid-letter');
        if (table) return (await table.attempt(client, letter)).answer;
        return solo ? solo.play(letter) : client.letter(letter);
      case 'solve': {
        const written = client.remote.notebook.phraseForms.write(phrase);
        if (table) return (await table.solve(client, written)).answer;
        return solo ? (await solo.attempt(written)).answer : client.solve(written);
      }
      case 'quit':
        return table ? (await table.quit(client)).answer : client.quit();
    }
  }

  private async askOwn(line: string, last: Line | undefined): Promise<Answer> {
    const { client, table } = this;
    const { kind, timeoutMs } = this.setting;
    const answer = await client.ask(respelt(line, this.statement, client.remote.dialect.commands), {
      kind,
      patienceMs: timeoutMs,
      // Nothing is known of how its reply ends.
      linger: true,
      until: (reply) =>
        last === undefined
          ? reply.lines.length > 0
          : this.replyOf(new Answer('', reply, [], 'open', undefined)).says(last),
    });
    // It may have moved the turn, or shown a letter.
    table?.turns.loseTrack();
    if (this.game && client.panel) this.game.panel = this.game.panel.merge(client.panel);
    return answer;
  }

  /** The first message that says this, of those that came unasked or come within this time. */
  private async listen(line: Line, withinMs: number): Promise<{ told?: DialectReply; last: Answer }> {
    const { client } = this;
    const deadline = performance.now() + withinMs;
    for (let last = client.catchUp(); ; ) {
      const told = this.takeTold(line);
      if (told) return { told, last };
      const patienceMs = deadline - performance.now();
      if (patienceMs <= 0 || !client.open) return { last };
      last = await client.hear({ kind: 'own-told', patienceMs, linger: true, until: () => true });
    }
  }

  private takeTold(line: Line): DialectReply | undefined {
    for (const answer of this.client.history.filter(({ sent }) => sent === '')) {
      for (const message of messagesIn(answer).filter((each) => !this.heeded.has(each))) {
        const told = this.replyOf(answer, [message]);
        if (!told.says(line)) continue;
        this.heeded.add(message);
        return told;
      }
    }
    return undefined;
  }
}
