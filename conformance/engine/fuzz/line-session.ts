import { setTimeout as sleep } from 'node:timers/promises';
import { LineClient, type LineFormat, matches, type Received } from '../../../protocol/line-client.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import { anyOf, defineTexts, type Message, UserError } from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';
import { freshName, type Login, logIn } from '../../kit/login.js';
import {
  checkReply,
  type Line,
  type Mismatch,
  type Model,
  type Player,
  type Ruling,
} from '../../kit/model.js';
import type { Rubric } from '../run.js';
import { loseTrack, Stop } from './fault.js';
import type { Endpoint } from './fixed-protocol.js';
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

const texts = defineTexts('fuzz.lines', {
  reply: {
    en: 'After “{command}”, {who} got “{got}” in place of {expected}.',
    es: 'Tras «{command}», {who} recibió «{got}» en lugar de {expected}.',
  },
  silent: {
    en: 'After “{command}”, {who} did not get {expected}.',
    es: 'Tras «{command}», {who} no recibió {expected}.',
  },
  closed: {
    en: 'After “{command}”, the connection of {who} was closed.',
    es: 'Tras «{command}», se cerró la conexión de {who}.',
  },
  open: {
    en: 'After “{command}”, the connection of {who} was left open.',
    es: 'Tras «{command}», la conexión de {who} siguió abierta.',
  },
  extra: {
    en: 'After “{command}”, {who} got “{got}”, and should not have.',
    es: 'Tras «{command}», {who} recibió «{got}» y no debía.',
  },
  quoted: { en: '“{line}”', es: '«{line}»' },
  noSuchClause: {
    en: 'The model charges “{command}” to the clause {clause}, which the suite does not have.',
    es: 'El modelo imputa «{command}» a la cláusula {clause}, que la suite no tiene.',
  },
});

/** What it takes to fuzz a protocol of lines. */
export interface LineProtocol<State> {
  /** It must have the clause `server.survives`, and each that the model names. */
  readonly rubric: Rubric;
  readonly format?: LineFormat | undefined;
  /** What comes before the model's moves. */
  readonly login?: Login | undefined;
  /** Lines that may come at any moment. They are judged only where the model expects one. */
  readonly unasked?: Line | undefined;
  /** Without it, only survival is judged. */
  readonly model?: Model<State> | undefined;
  /** The longest line that the statement allows. Odd lines cluster around it. */
  readonly longestLine?: number | undefined;
}

/** What the sessions of one run share. */
export interface LineRun<State> extends LineProtocol<State> {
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
      const got = received.lines.find((line) => !this.isUnasked(line));
      if (got !== undefined)
        this.fail('extra', (facts) => texts.extra({ ...facts, got: clipped(got) }), who, [received]);
      if (!client.isOpen) this.fail('closed', texts.closed, who, [received]);
    }
  }

  async leave(): Promise<void> {
    await Promise.all([...this.clients.values()].map((client) => client.close()));
  }

  override abandon(): void {
    for (const client of this.clients.values()) client.reset();
  }

  private isUnasked(line: string): boolean {
    const { unasked } = this.run;
    return unasked !== undefined && matches(line, unasked);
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
    const { rubric, silences } = this.run;
    const { clause } = ruling;
    if (!rubric.clauses.some(({ id }) => id === clause))
      throw new UserError(texts.noSuchClause({ command: clipped(command), clause }));
    this.last = { command, clause };
    this.tests(clause);
    const patienceMs = silences.has(clause) && !this.careful ? IMPATIENT_MS : undefined;
    const heard: Received[] = [];
    const result = await checkReply(ruling, sender.number, async (number, due, expected) => {
      const counts = (line: string): boolean =>
        !this.isUnasked(line) || expected.some((each) => matches(line, each));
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
    this.fail('open', texts.open, who, [...heard, closing]);
  }

  private failAt({ player, expected, got }: Mismatch, clause: string, heard: readonly Received[]): never {
    const who = CLIENTS.charAt(player);
    const due = anyOf(
      expected.map((line) =>
        typeof line === 'string' ? texts.quoted({ line: clipped(line) }) : String(line),
      ),
    );
    if (got !== undefined)
      this.fail('reply', (facts) => texts.reply({ ...facts, got: clipped(got), expected: due }), who, heard);
    if (!this.clients.get(who)?.isOpen) this.fail('closed', texts.closed, who, heard);
    this.run.silences.add(clause);
    this.fail('silent', (facts) => texts.silent({ ...facts, expected: due }), who, heard);
  }

  private fail(
    symptom: string,
    describe: (facts: { command: string; who: string }) => Message,
    who: string,
    evidence: readonly Received[],
  ): never {
    const { command, clause } = this.last ?? loseTrack();
    throw new Stop({ clause, symptom, message: describe({ command: clipped(command), who }), evidence });
  }
}
