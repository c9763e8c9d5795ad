import { setTimeout as sleep } from 'node:timers/promises';
import { LineClient, type Received } from '../../../protocol/line-client.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import type { Message } from '../../../text/messages.js';
import { isPassedOver, type LineProtocol } from '../../kit/line-protocol.js';
import { freshName, logIn } from '../../kit/login.js';
import { expectations, type Got, lastOf, mismatch, oneOf } from '../../kit/mismatch.js';
import { checkReply, type Mismatch, type Model, type Player, type Ruling } from '../../kit/model.js';
import type { Endpoint } from '../endpoint.js';
import type { Rubric } from '../run.js';
import { loseTrack, Stop } from './fault.js';
import { isOdd, LineSymbols } from './line-symbols.js';
import { OddMessage } from './odd-message.js';
import { ACTS, bytesOf, CLIENTS, isAct, isHangUp, type Step, unpadded, writesOf } from './script.js';
import { GUEST, type Guide, NO_COMMAND, Session } from './session.js';

/** How long to listen for a line that need not come. */
const QUIET_MS = { hasty: 20, careful: 200 };
/** How long a hasty session waits for a line that this server has already failed to send. */
const IMPATIENT_MS = 250;
/** More first words than this are no commands, and would only swell the record. */
const MOST_VERBS = 30;
export const PLAYER = 'player';

/** What it takes to fuzz a protocol of lines. */
export interface FuzzedProtocol<State> extends LineProtocol {
  /** It must have the clause `server.survives`, and each that the model names. */
  readonly rubric: Rubric;
  /** Without it, only survival is judged. */
  readonly model?: Model<State> | undefined;
  /** The longest line that the statement allows. Odd lines cluster around it. */
  readonly longestLine?: number | undefined;
}

/** What the sessions of one run share. */
export interface LineRun<State> extends FuzzedProtocol<State> {
  readonly endpoint: Endpoint;
  /** The first words of the moves so far. */
  readonly verbs: Set<string>;
  /** The clauses under which a line has failed to come. */
  readonly silences: Set<string>;
}

export function newPlayers({ players = 1 }: { readonly players?: number } = {}): [Player, ...Player[]] {
  const player = (number: number): Player => ({ number, name: freshName() });
  return [player(0), ...Array.from({ length: players - 1 }, (_, at) => player(at + 1))];
}

/**
 * Plays one script of a line protocol against its model. The first letters are the model's players, who
 * all log in before the first step. Any other letter is a guest, who only connects.
 */
export class LineSession<State> extends Session {
  readonly log: WireEvent[] = [];
  readonly players: readonly Player[];
  readonly symbols: LineSymbols;
  private readonly clients = new Map<string, LineClient>();
  /** Players whose connection the server has closed, as it should. */
  private readonly gone = new Set<string>();
  private readonly game: { readonly model: Model<State>; state: State } | undefined;
  private last: { readonly command: string; readonly clause: string } | undefined;

  constructor(
    private readonly run: LineRun<State>,
    guide: Guide,
    private readonly careful: boolean,
  ) {
    super(guide);
    this.players = newPlayers(run.model);
    this.symbols = new LineSymbols(this.players);
    this.game = run.model && { model: run.model, state: run.model.start(this.players) };
  }

  private get quietMs(): number {
    return this.careful ? QUIET_MS.careful : QUIET_MS.hasty;
  }

  /** What the model would have each player send now. */
  moves(): { step: Step; command: string; ruling: Ruling<State> | undefined }[] {
    const { game } = this;
    const { verbs } = this.run;
    return this.players.flatMap((player) => {
      const who = CLIENTS.charAt(player.number);
      if (!game || this.gone.has(who)) return [];
      return game.model.moves(game.state, player).map((command) => {
        const text = this.symbols.write(command);
        const [verb] = /^[\w/-]+(?= |$)/.exec(text) ?? [];
        if (verb && verbs.size < MOST_VERBS) verbs.add(verb);
        return { step: { who, text }, command, ruling: game.model.rule(game.state, player, command) };
      });
    });
  }

  async play(step: Step): Promise<void> {
    const { who, text } = step;
    const { format = {}, verbs } = this.run;
    const { lineEnd = '\n', encoding = 'utf-8' } = format;
    const expanded = (notation: string): string[] =>
      writesOf(notation, lineEnd, (name) => this.symbols.read(name));
    const writes = isAct(text) ? [] : expanded(text);
    const line = writes.join('');
    const player = this.players[CLIENTS.indexOf(who)];
    const odd =
      isOdd(text) && !isAct(text)
        ? new OddMessage(line, bytesOf(line, encoding), expanded(unpadded(text)).join(''))
        : undefined;
    const [verb = ''] = line.split(' ', 1);
    const command = isHangUp(text) ? NO_COMMAND.disconnect : verbs.has(verb) ? verb : NO_COMMAND.unknown;
    await this.catchUp();
    if (this.clients.size === 0) await this.seatPlayers();
    const client = await this.clientOf(who);
    if (!this.admits({ ...step, state: player ? PLAYER : GUEST, command, odd })) return;

    if (text === ACTS.connect) return;
    const isJudged = player && !odd && !this.adrift && !isAct(text);
    const ruling = isJudged ? this.game?.model.rule(this.game.state, player, line) : undefined;
    this.adrift ||= !ruling;
    if (text === ACTS.close) return client.close();
    if (text === ACTS.reset) return client.reset();
    for (const [at, write] of writes.entries()) {
      if (at > 0) await sleep(this.quietMs);
      client.sendRaw(bytesOf(at === writes.length - 1 ? write + lineEnd : write, encoding), text);
    }
    if (player && ruling) return this.judge(ruling, player, line);
    await client.next(1, this.quietMs);
    // If it has died, the next step must find it so, and not be taken for the cause.
    if (!client.isOpen) await sleep(this.quietMs);
  }

  /** A line that nobody was due, or a closed connection, is put down to the last command. */
  async catchUp(): Promise<void> {
    if (this.careful && this.last) await sleep(this.quietMs);
    for (const [who, client] of this.clients) {
      const received = client.drain();
      if (this.adrift || this.gone.has(who) || !this.players[CLIENTS.indexOf(who)]) continue;
      const got = received.lines.find((line) => !isPassedOver(this.run, line));
      if (got !== undefined) this.fail('extra', expectations.noMore(), { lines: [got] }, who, [received]);
      if (!client.isOpen) this.fail('closed', expectations.open(), lastOf(received), who, [received]);
    }
  }

  async leave(): Promise<void> {
    await Promise.all([...this.clients.values()].map((client) => client.close()));
  }

  override abandon(): void {
    for (const client of this.clients.values()) client.reset();
  }

  private async seatPlayers(): Promise<void> {
    for (const { number, name } of this.players) await this.connect(CLIENTS.charAt(number), name);
    // They may have been told of each other's arrival.
    if (this.careful || this.players.length > 1) await sleep(this.quietMs);
    for (const client of this.clients.values()) client.drain();
  }

  /** A player who comes back is a stranger to the model. */
  private async clientOf(who: string): Promise<LineClient> {
    const client = this.clients.get(who);
    if (client?.isOpen) return client;
    const isPlayer = !!this.players[CLIENTS.indexOf(who)];
    this.adrift ||= isPlayer;
    return this.connect(who, isPlayer ? freshName() : undefined);
  }

  /** With a `name`, it logs in. A login that fails is for the cases to charge. */
  private async connect(who: string, name: string | undefined): Promise<LineClient> {
    const { endpoint, format, login = {} } = this.run;
    const { target, journal, setup } = endpoint;
    const client = await LineClient.connect({
      ...format,
      target,
      journal,
      timeoutMs: setup.timeoutMs,
      name: freshName(),
      log: this.log,
    });
    this.clients.set(who, client);
    if (name !== undefined && (await logIn(client, login, name))) loseTrack();
    return client;
  }

  private async judge(ruling: Ruling<State>, sender: Player, command: string): Promise<void> {
    const { silences } = this.run;
    const { clause } = ruling;
    this.last = { command, clause };
    this.tests(clause);
    const patienceMs = silences.has(clause) && !this.careful ? IMPATIENT_MS : undefined;
    const heard: Received[] = [];
    const result = await checkReply(ruling, sender.number, async (number, due, expected) => {
      const counts = (line: string): boolean => !isPassedOver(this.run, line, expected);
      const received = await this.clients
        .get(CLIENTS.charAt(number))
        ?.until(counts, due ? patienceMs : this.quietMs);
      if (received) heard.push(received);
      return received?.line;
    });
    if ('expected' in result) return this.failAt(result, clause, heard);

    const { outcome, reply } = result;
    this.symbols.learnFrom(reply, outcome.reply);
    if (this.game && outcome.next) this.game.state = outcome.next(reply);
    const who = CLIENTS.charAt(sender.number);
    const client = this.clients.get(who);
    if (!outcome.closes || !client) return;
    this.gone.add(who);
    const closing = await client.untilClosed(patienceMs);
    if (!client.isOpen) return;
    silences.add(clause);
    this.fail('open', expectations.end(), closing, who, [...heard, closing]);
  }

  private failAt({ player, expected, got }: Mismatch, clause: string, heard: readonly Received[]): never {
    const who = CLIENTS.charAt(player);
    const last = heard.at(-1);
    const symptom = got !== undefined ? 'reply' : this.clients.get(who)?.isOpen ? 'silent' : 'closed';
    if (symptom === 'silent') this.run.silences.add(clause);
    this.fail(symptom, oneOf(expected), last ? lastOf(last) : { lines: [], missing: 'closed' }, who, heard);
  }

  private fail(
    symptom: string,
    expected: Message,
    got: Got,
    who: string,
    evidence: readonly Received[],
  ): never {
    const { command, clause } = this.last ?? loseTrack();
    throw new Stop({ clause, symptom, message: mismatch(command, expected, got, who), evidence });
  }
}
