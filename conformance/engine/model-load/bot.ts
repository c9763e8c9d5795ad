import { admitMany, admitWithin } from '../../../load/admission.js';
import type { Bot, BotRun } from '../../../load/driver.js';
import type { Meter } from '../../../load/meter.js';
import { LineClient, type Received } from '../../../protocol/line-client.js';
import type { Target } from '../../../protocol/target.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import type { Message } from '../../../text/messages.js';
import { isPassedOver, type LineProtocol } from '../../kit/line-protocol.js';
import { freshName, logIn } from '../../kit/login.js';
import { expectations, type Got, lastOf, mismatch, oneOf } from '../../kit/mismatch.js';
import { checkReply, type Model, type NextLine, type Player, type Ruling } from '../../kit/model.js';

/** A game is then ended, since a model's state may grow with every move. */
const MOST_MOVES_A_GAME = 1000;
const MOST_WRONG_REPLIES = 3;
const EVENTS_KEPT = 24;

export interface ModelledProtocol<State> extends LineProtocol {
  readonly model: Model<State>;
}

/** What the bots of one run share. */
export interface BotSetup<State> extends ModelledProtocol<State> {
  readonly target: Target;
  readonly timeoutMs: number;
  /** The wait for a line that may rightly not come. */
  readonly briefMs: number;
  readonly logins: Meter;
  /** Takes how many replies were right, by clause. */
  readonly checked: Map<string, number>;
  /** Takes the first fault of each clause, or the first that is certain. */
  readonly faults: Map<string, Fault>;
}

/** A reply that the model does not allow. */
export interface Fault {
  readonly command: string;
  readonly message: Message;
  /** A line came, rather than nothing. */
  readonly isAnswered: boolean;
  /** The bytes prove it, whatever the timing. */
  readonly isCertain: boolean;
  readonly events: readonly WireEvent[];
}

/** Why a bot stopped early. */
export type Stop =
  | { readonly kind: 'faulty'; readonly fault: Fault }
  | { readonly kind: 'rejected'; readonly events: readonly WireEvent[] }
  | { readonly kind: 'no-moves' };

export interface BotClient {
  readonly client: LineClient;
  /** Only the end of its transcript. */
  readonly log: WireEvent[];
}

/** Connects and logs in, and adds the client to `served`. Otherwise it gives the bytes of the attempt. */
export async function admit<State>(
  { target, timeoutMs, format, login = {}, logins }: BotSetup<State>,
  served: BotClient[],
): Promise<readonly WireEvent[] | undefined> {
  const name = freshName();
  const log: WireEvent[] = [];
  const client = await LineClient.connect({ ...format, target, timeoutMs, name, log, isTimed: true }).catch(
    () => undefined,
  );
  if (!client) return log;
  if (await logIn(client, login, name)) {
    await client.close();
    return log;
  }
  for (const [at, { direction, bytes }] of log.entries())
    if (direction === 'sent') logins.noteExchange(firstWord(bytes.toString()), log.slice(at));
  served.push({ client, log });
  return undefined;
}

export async function closeAll(clients: BotClient[]): Promise<void> {
  await Promise.all(clients.splice(0).map(({ client }) => client.close()));
}

function firstWord(command: string): string {
  return command.split(/\s/, 1).join();
}

interface Move<State> {
  readonly player: Player;
  readonly command: string;
  readonly ruling: Ruling<State>;
}

interface Game<State> {
  readonly players: readonly Player[];
  state: State;
  moves: number;
  last?: Move<State>;
  /** A line that need not come has not come in a brief wait. It may only have been late. */
  isInDoubt: boolean;
}

/** The clients that share one state of the model, with one command in flight. Each game has new clients. */
export class ModelBot<State> implements Bot<Stop> {
  private game: Game<State> | undefined;
  private wrongReplies = 0;

  constructor(
    private readonly setup: BotSetup<State>,
    private readonly clients: BotClient[],
    private readonly random: (bound: number) => number,
  ) {}

  async move(run: BotRun): Promise<Stop | undefined> {
    const rejection = this.clients.length === 0 && (await this.reconnect());
    if (rejection) return { kind: 'rejected', events: rejection };
    this.game ??= this.newGame();
    const { game } = this;
    const unasked = this.unaskedLine(game);
    if (unasked && game.last) return this.noteFault(game.last.ruling, unasked);

    const move = this.choose(game);
    if (!move) return game.moves === 0 ? { kind: 'no-moves' } : this.endGame(run);
    return this.play(game, move, run);
  }

  async leave(): Promise<void> {
    this.game = undefined;
    await closeAll(this.clients);
  }

  private reconnect(): Promise<readonly WireEvent[] | undefined> {
    const { setup, clients } = this;
    const admitOne = () => admitWithin(setup.timeoutMs, () => admit(setup, clients));
    return admitMany(setup.model.players ?? 1, admitOne, 1);
  }

  private newGame(): Game<State> {
    const players = this.clients.map(({ client }, number) => ({ number, name: client.name }));
    return { players, state: this.setup.model.start(players), moves: 0, isInDoubt: false };
  }

  private async endGame({ meter }: BotRun): Promise<undefined> {
    meter.counts.games++;
    await this.leave();
  }

  /**
   * Only a move with a ruling, since nothing says how long another's reply is. One that closes the connection
   * is kept for the end of the game, or the run would time little but connecting.
   */
  private choose({ players, state, moves }: Game<State>): Move<State> | undefined {
    const { model } = this.setup;
    const isLast = moves >= MOST_MOVES_A_GAME;
    const offers = players.flatMap((player) =>
      model.moves(state, player).map((command) => ({ player, command })),
    );
    let closing: Move<State> | undefined;
    while (offers.length > 0)
      for (const { player, command } of offers.splice(this.random(offers.length), 1)) {
        const ruling = model.rule(state, player, command);
        if (ruling?.outcomes.every(({ closes }) => closes)) closing ??= { player, command, ruling };
        else if (ruling && !isLast) return { player, command, ruling };
      }
    return closing;
  }

  private async play(game: Game<State>, move: Move<State>, run: BotRun): Promise<Stop | undefined> {
    const { player, command, ruling } = move;
    const { timeoutMs, briefMs, checked } = this.setup;
    const { meter } = run;
    const sender = this.clientOf(player.number);
    let got: Got = { lines: [] };
    let answeredAt: number | undefined;
    const nextLine: NextLine = async (number, due, expected) => {
      const client = this.clientOf(number);
      const counts = (line: string): boolean => !isPassedOver(this.setup, line, expected);
      const received = await (due
        ? this.patiently(() => client.until(counts), meter)
        : client.until(counts, briefMs));
      if (received.line !== undefined) answeredAt ??= meter.answeredAt = performance.now();
      else if (!due && briefMs < timeoutMs) game.isInDoubt = true;
      got = lastOf(received);
      return received.line;
    };

    game.last = move;
    game.moves++;
    const sentAt = performance.now();
    sender.send(command);
    const result = await checkReply(ruling, player.number, nextLine);
    if ('expected' in result && result.got === undefined) {
      meter.counts[this.clientOf(result.player).isOpen ? 'timeouts' : 'resets']++;
      return this.noteFault(ruling, this.faultOf(game, oneOf(result.expected), got));
    }
    const serviceMs = (answeredAt ?? sentAt) - sentAt;
    meter.counts.moves++;
    if (serviceMs > timeoutMs) meter.counts.timeouts++;
    run.timeMove(firstWord(command), serviceMs);
    if ('expected' in result) return this.noteFault(ruling, this.faultOf(game, oneOf(result.expected), got));

    const { outcome, reply } = result;
    const end =
      outcome.closes &&
      (await this.patiently(() => sender.until((line) => !isPassedOver(this.setup, line)), meter));
    if (end && (sender.isOpen || end.line !== undefined))
      return this.noteFault(ruling, this.faultOf(game, expectations.end(), lastOf(end)));
    checked.set(ruling.clause, (checked.get(ruling.clause) ?? 0) + 1);
    if (outcome.next) game.state = outcome.next(reply);
    for (const { log } of this.clients)
      if (log.length > 2 * EVENTS_KEPT) log.splice(0, log.length - EVENTS_KEPT);
    return outcome.closes ? this.endGame(run) : undefined;
  }

  /** A server that is only slow is waited for: silence counts once nobody has had an answer for a time-out. */
  private async patiently(wait: () => Promise<Received>, meter: Meter): Promise<Received> {
    for (;;) {
      const start = performance.now();
      const received = await wait();
      const mayStillCome = received.missing === 'silence' || received.missing === 'partial';
      if (!mayStillCome || meter.answeredAt < start) return received;
    }
  }

  /** A line past those of the last move is that move's fault, and not the next one's. */
  private unaskedLine(game: Game<State>): Fault | undefined {
    if (!game.last) return undefined;
    const line = this.clients
      .flatMap(({ client }) => client.drain().lines)
      .find((each) => !isPassedOver(this.setup, each));
    return line === undefined ? undefined : this.faultOf(game, expectations.noMore(), { lines: [line] });
  }

  private faultOf({ last, isInDoubt }: Game<State>, expected: Message, got: Got): Fault {
    const events = this.clients.flatMap(({ log }) => log).sort((one, other) => one.at - other.at);
    const [command, isAnswered] = [last?.command ?? '', !got.missing];
    const message = mismatch(command, expected, got);
    return {
      command,
      message,
      isAnswered,
      isCertain: isAnswered && !isInDoubt,
      events: events.slice(-EVENTS_KEPT),
    };
  }

  /** The state is unknown from here on. After a wrong line, a new game may still show the faults of other clauses. */
  private async noteFault({ clause }: Ruling<State>, fault: Fault): Promise<Stop | undefined> {
    const { faults } = this.setup;
    const known = faults.get(clause);
    if (!known || (fault.isCertain && !known.isCertain)) faults.set(clause, fault);
    await this.leave();
    const goesOn = fault.isAnswered && ++this.wrongReplies < MOST_WRONG_REPLIES;
    return goesOn ? undefined : { kind: 'faulty', fault };
  }

  private clientOf(number: number): LineClient {
    const member = this.clients[number];
    if (!member)
      throw new RangeError(`The model tells player ${number}, and has only ${this.clients.length}`);
    return member.client;
  }
}
