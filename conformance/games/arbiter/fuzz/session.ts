import {
  type Fault,
  type Guide,
  loseTrack,
  NO_COMMAND,
  OddMessage,
  Session,
  Stop,
} from '../../../kit/fuzz.js';
import {
  ACTS,
  bytesOf,
  isAct,
  isHangUp,
  type Step,
  unpadded,
  type WireEvent,
  writesOf,
} from '../../../kit/wire.js';
import { MURKY, NO_TABLE, rule } from '../model/commands.js';
import { Memory } from '../model/memory.js';
import type { Code, Ruling } from '../model/ruling.js';
import { Person } from '../model/table.js';
import { freshName, type Player, Referee, type RefereeSetup } from '../referee.js';
import type { ClauseId } from '../rubric.js';
import { tileFor } from '../tactics.js';
import type { Violation } from '../violation.js';
import { isReframed } from './reframing.js';

export const SYMBOLS = /^(?:(?:name|table)[A-Z]|pair|miss|move\d+)$/;
/** The model learns the server's choices from these, and could not tell whose were which in one write. */
const CHOOSING = ['CREATE', 'PLAY', 'JOIN', 'SYNC', 'PEERS', 'GAMES'];
const OF_EVERY_REPLY: readonly ClauseId[] = ['reply.form', 'reply.single', 'reply.order'];
/** A line that may be refused with one of these is no well-formed command. */
const OF_ODD_LINES: readonly Code[] = ['long', 'unknown', 'syntax'];
const REFRAMED = 'reframed';

/** Plays the steps of one script to a referee. */
export class ArbiterSession extends Session {
  readonly log: WireEvent[] = [];
  readonly referee: Referee;
  private readonly lineEnd: string;
  private readonly names = new Map<string, string>();
  private readonly tables = new Map<string, number>();
  /** Those that the script has gone past. */
  private readonly violations: Violation[] = [];
  private isMurky = false;

  constructor(guide: Guide, setup: Omit<RefereeSetup, 'log' | 'onViolation'>) {
    super(guide);
    this.lineEnd = setup.quirks.lineEnd;
    this.referee = new Referee({ ...setup, log: this.log, onViolation: (each) => this.judge(each) });
  }

  /** The referee soon stops waiting for what this server never sends. */
  override get timedOut(): boolean {
    return false;
  }

  leave(): Promise<void> {
    return this.referee.leave();
  }

  /** A client that has not connected, or has gone, is a new guest. */
  person(who: string): Person {
    return this.connected(who) ?? new Person();
  }

  async play(step: Step): Promise<void> {
    const { who, text } = step;
    if (!isAct(text)) return this.send(step);
    const command = isHangUp(text) ? NO_COMMAND.disconnect : 'connect';
    if (!this.admits({ ...step, state: this.person(who).state, command, odd: undefined })) return;
    const from = await this.player(who);
    if (isHangUp(text)) await from.hangsUp(text === ACTS.close ? 'close' : 'reset');
  }

  private async send(step: Step): Promise<void> {
    const { who, text } = step;
    const expanded = (notation: string): string[] =>
      writesOf(notation, this.lineEnd, (symbol) => this.meaningOf(symbol, who));
    const writes = expanded(text);
    const whole = writes.join('');
    const [first = '', ...rest] = whole.split(/[\r\n]/).filter((line) => line !== '');
    const lines = [first, ...rest];
    const rulingOf = (line: string): Ruling => rule(this.referee.world, this.person(who), line);
    const ruling = rulingOf(first);
    const rulings = [ruling, ...rest.map(rulingOf)];
    const isOdd = isReframed(text) || OF_ODD_LINES.some((code) => ruling.codes.has(code));
    const bare = expanded(unpadded(text)).join('');
    const played = {
      ...step,
      state: this.person(who).state,
      command: ruling.verb,
      odd: isOdd ? new OddMessage(whole, bytesOf(whole, 'utf-8'), bare) : undefined,
      kind: isReframed(text) ? REFRAMED : ruling.forbiddenBy && `${ruling.verb} ${ruling.forbiddenBy}`,
    };
    if (!this.admits(played)) return;

    const from = await this.player(who);
    const isTangled =
      rulings.filter(({ verb }) => CHOOSING.includes(verb)).length > 1 ||
      rulings.some(({ verb, replies }) => verb === 'QUIT' || replies === 'perhaps');
    if (lines.length > 1 && isTangled) loseTrack();
    this.isMurky = lines.some((line) => MURKY.test(line));
    this.countChecks(text, rulings);
    if (!/[\r\n]$/.test(whole)) writes.push(`${writes.pop()}${this.lineEnd}`);
    await this.referee.together(
      lines.map((line) => ({ from, line })),
      writes,
    );
    if (from.table) this.tables.set(who, from.table.id);
  }

  private countChecks(text: string, rulings: readonly Ruling[]): void {
    if (isReframed(text)) this.tests('line.framing');
    for (const { clause, forbiddenBy } of rulings) {
      const own: ClauseId[] = forbiddenBy ? [forbiddenBy, 'reply.code', 'reply.refusal'] : [clause];
      for (const each of [...own, ...OF_EVERY_REPLY]) this.tests(each);
    }
  }

  private judge(violation: Violation): void {
    const { clause, symptom, harm, fixed, message, evidence } = violation;
    const { violations } = this;
    const last = this.steps.at(-1);
    // An odd byte that comes back in a reply's text may break it in two.
    if (this.isMurky && clause === 'reply.form') return;
    const isDoubted = !fixed && last?.state === 'playing' && violations.some((each) => each.harm === 'doubt');
    if (isDoubted || violations.some((each) => each.symptom === symptom)) return;
    violations.push(violation);

    const plain: Fault = { clause, symptom: symptom.toLowerCase(), message, evidence };
    // A fault that needs its line split, joined or spaced is one of framing, whatever the command.
    const isOfFraming = last?.kind === REFRAMED && !this.guide.overlooks(plain);
    const fault: Fault = isOfFraming
      ? { ...plain, clause: 'line.framing', origin: plain, recurs: true }
      : { ...plain, recurs: harm === 'fatal' && last?.kind !== REFRAMED };
    if (harm === 'fatal') throw new Stop(fault);
    this.report(fault);
  }

  private connected(who: string): Player | undefined {
    return this.referee.players.find(({ label, isGone }) => label === who && !isGone);
  }

  private async player(who: string): Promise<Player> {
    return this.connected(who) ?? this.referee.connect(who);
  }

  private meaningOf(symbol: string, who: string): string {
    const letter = symbol.slice(-1);
    if (symbol.startsWith('table')) return `${this.tables.get(letter) ?? NO_TABLE}`;
    if (symbol.startsWith('move')) {
      const { table, seat } = this.person(who);
      const legal = table?.match?.legalFor(seat) ?? [];
      return legal[Number(symbol.slice('move'.length)) % legal.length] ?? '0';
    }
    if (symbol === 'pair' || symbol === 'miss') {
      const match = this.person(who).table?.match;
      return match instanceof Memory ? tileFor(match, symbol) : '0 0';
    }
    const name = this.names.get(letter) ?? freshName(letter.toLowerCase());
    this.names.set(letter, name);
    return name;
  }
}
