import type { Client } from '../../../../../protocol/ruleta/client/client.js';
import { fold, isAscii } from '../../../../../protocol/ruleta/letters.js';
import type { Panel } from '../../../../../protocol/ruleta/panel.js';
import { NO_REPLY, type Reply, readReply } from '../../../../../protocol/ruleta/reply.js';
import { Connection, decode } from '../../../../kit/wire.js';
import { type Call, type Round, sorted, type View } from './history.js';
import type { TableWording } from './wording.js';

export interface Command {
  readonly seat: number;
  readonly letter: string | undefined;
  readonly text: string;
}

export interface RoundSetup {
  readonly wording: TableWording;
  /** By seat, those who are still in the game. */
  readonly players: ReadonlyMap<number, Client>;
  /** The names of all who have sat at this table. */
  readonly names: readonly string[];
  readonly panel: Panel;
  readonly commands: readonly Command[];
  readonly calm: boolean;
}

interface Listener {
  readonly seat: number;
  readonly client: Client;
  readonly command: Command | undefined;
  payload: Buffer | undefined;
  reply: Reply;
}

function lettersOf(panel: Panel): string {
  return sorted(panel.revealed.filter((cell) => /^[a-z]$/i.test(cell)).map(fold));
}

/** A round whose commands have been sent. Each seat gets its own answer mixed with the others' moves. */
export class RoundReader {
  /** The table has fallen silent, so a line with no end is whole. */
  private quiet = false;
  private readonly listeners: readonly Listener[];

  constructor(private readonly setup: RoundSetup) {
    this.listeners = [...setup.players]
      .map(([seat, client]) => {
        const command = setup.commands.find((each) => each.seat === seat);
        return { seat, client, command, payload: undefined, reply: NO_REPLY };
      })
      .filter(({ command }) => !command || command.letter !== undefined);
  }

  get lostAPlayer(): boolean {
    return this.listeners.some(({ client }) => !client.open);
  }

  /** Every move has been refused, or has been shown to every seat. */
  get isCounted(): boolean {
    const played = this.played;
    return this.replies.every(({ panels }) => panels.length >= played);
  }

  /** Every player has been told something that could be the answer to their own move. */
  get isAnswered(): boolean {
    const { wording } = this.setup;
    return this.movers.every(
      ({ reply }) => this.refusalsIn(reply) > 0 || wording.tellsOfAPlayedLetter(reply),
    );
  }

  /** It holds the late answer to an earlier round, or an end of the game that the rules leave open. */
  get isUnreadable(): boolean {
    return this.refreshed().some(
      ({ reply, command }) =>
        this.refusalsIn(reply) > (command ? 1 : 0) || this.setup.wording.endsTheGame(reply),
    );
  }

  get panel(): Panel {
    return this.replies
      .flatMap(({ panels }) => panels)
      .reduce((all, panel) => all.merge(panel), this.setup.panel);
  }

  /** False if the deadline comes first. It may move on while this waits. */
  async until(condition: () => boolean, deadline: () => number): Promise<boolean> {
    while (!condition()) {
      if (this.lostAPlayer) return false;
      const due = deadline();
      if (!(await this.changed(due)) && deadline() <= due) return false;
    }
    return true;
  }

  /** A server that never stops talking is cut off. */
  async untilQuiet(quietMs: number, mostMs: number): Promise<void> {
    const cutOff = performance.now() + mostMs + quietMs;
    while (performance.now() < cutOff && (await this.changed(performance.now() + quietMs)));
    for (const { client } of this.listeners) client.connection.markQuiet();
    this.quiet = true;
  }

  /** What has been heard so far. `parting` is what the one who left was sent. */
  read(parting: readonly View[]): Round {
    const { players, commands, calm, panel: before } = this.setup;
    const { panel, played, replies } = this;
    const shown = lettersOf(panel);
    const anyHit = shown !== lettersOf(before);
    const calls = commands.map(({ seat, letter }): Call => {
      const reply = this.listeners.find((listener) => listener.seat === seat)?.reply ?? NO_REPLY;
      const refused = this.refusalsIn(reply) > 0;
      const found = letter === undefined ? 0 : shown.split(letter).length - 1;
      const mayHaveHit = !refused && !anyHit && reply.lines.some((line) => line.cues.has('hit'));
      const oddlyRefused = refused && !this.setup.wording.saysToWait(reply);
      return { seat, letter, refused, oddlyRefused, found, mayHaveHit };
    });
    const silent = this.movers.find(({ reply }) => reply.lines.length === 0);
    const eavesdropper = this.listeners.find(({ reply }) => this.isOfAnotherTable(reply));
    return {
      present: [...players.keys()],
      calls,
      calm,
      before: lettersOf(before),
      panels: [...new Set(replies.flatMap(({ panels }) => panels.map(lettersOf)))],
      tidy: replies.every(({ panels }) => panels.length === played),
      priceable: this.isPriceable(panel, calls),
      views: [...this.listeners.map(viewOf), ...parting],
      silent: silent && viewOf(silent),
      overheard: eavesdropper && viewOf(eavesdropper),
    };
  }

  /** What comes after this belongs to the next round. */
  close(): void {
    for (const { client } of this.listeners) client.connection.take();
  }

  private isPriceable(panel: Panel, calls: readonly Call[]): boolean {
    const gains = panel.gainsOver(this.setup.panel);
    const mixedCase = /[a-z]/.test(panel.text) || !/[A-Z].*[A-Z]/.test(panel.text);
    const { lead, blank, tail } = panel.style;
    const visible = fold(lead + blank.join('') + tail);
    return (
      gains.every((cell) => isAscii(cell) && !(mixedCase && cell !== cell.toLowerCase())) &&
      calls.every(
        ({ letter, refused, mayHaveHit }) => refused || !(mayHaveHit || (letter && visible.includes(letter))),
      )
    );
  }

  private isOfAnotherTable(reply: Reply): boolean {
    return this.setup.wording.moversIn(reply).some((name) => !this.setup.names.includes(name));
  }

  private get played(): number {
    return this.movers.filter(({ reply }) => this.refusalsIn(reply) === 0).length;
  }

  private get movers(): Listener[] {
    return this.refreshed().filter(({ command }) => command);
  }

  private get replies(): Reply[] {
    return this.refreshed().map(({ reply }) => reply);
  }

  private refusalsIn(reply: Reply): number {
    return this.setup.wording.refusalsIn(reply, this.quiet);
  }

  private refreshed(): readonly Listener[] {
    for (const listener of this.listeners) {
      const { connection, remote } = listener.client;
      const { payload } = connection.inbox;
      if (payload === listener.payload || payload.length === 0) continue;
      listener.payload = payload;
      listener.reply = readReply(decode(payload), {
        vocabulary: remote.vocabulary,
        sent: listener.command?.text,
        panel: this.setup.panel,
        holes: [this.setup.panel.style.hole],
      });
    }
    return this.listeners;
  }

  private changed(deadline: number): Promise<boolean> {
    return Connection.anyChanged(
      this.listeners.map(({ client }) => client.connection),
      deadline,
    );
  }
}

function viewOf({ seat, command, reply, client }: Listener): View {
  return { seat, sent: command?.text ?? '', text: reply.text, events: client.connection.inbox.events };
}
