import { ACTS, expand, SEAMS, type Step } from '../../../engine/fuzz/script.js';
import { NO_TABLE, rule } from '../model/commands.js';
import { Memory } from '../model/memory.js';
import type { Ruling } from '../model/ruling.js';
import { Person } from '../model/table.js';
import { freshName, type Player, type Referee } from '../referee.js';
import { tileFor } from '../tactics.js';
import { Untracked } from '../violation.js';

export const SYMBOLS = /^(?:(?:name|table)[A-Z]|pair|miss)$/;
/** The model learns the server's choices from these, and could not tell whose were which in one write. */
const CHOOSING = ['CREATE', 'PLAY', 'JOIN', 'SYNC', 'PEERS', 'GAMES'];
/** No step holds it, and it marks a pause while a step is expanded. */
const PAUSE_MARK = '\ue000';

/** Plays the steps of one script to a referee. */
export class Stage {
  private readonly names = new Map<string, string>();
  /** A step is read before it is played, and must stand for the same tile both times. */
  private readonly expansions = new WeakMap<Step, string>();
  private readonly tables = new Map<string, number>();

  constructor(
    readonly referee: Referee,
    private readonly lineEnd: string,
  ) {}

  /** A client that has not connected, or has gone, is a new guest. */
  person(who: string): Person {
    return this.connected(who) ?? new Person();
  }

  /** The lines of a step, each with what the protocol says of it now. */
  read(step: Step): { line: string; ruling: Ruling }[] {
    const { who } = step;
    const whole = this.expanded(step).replaceAll(PAUSE_MARK, '');
    const lines = whole.split(/[\r\n]/).filter((line) => line !== '');
    return (lines.length > 0 ? lines : ['']).map((line) => ({
      line,
      ruling: rule(this.referee.world, this.person(who), line),
    }));
  }

  async play(step: Step): Promise<void> {
    const { who, text } = step;
    const from = this.connected(who) ?? (await this.referee.connect(who));
    if (text === ACTS.connect) return;
    if (text === ACTS.close || text === ACTS.reset)
      return void (await from.hangsUp(text === ACTS.close ? 'close' : 'reset'));
    const lines = this.read(step);
    const rulings = lines.map(({ ruling }) => ruling);
    const isTangled =
      rulings.filter(({ verb }) => CHOOSING.includes(verb)).length > 1 ||
      rulings.some(({ verb, replies }) => verb === 'QUIT' || replies === 'perhaps');
    if (lines.length > 1 && isTangled) throw new Untracked();
    const written = this.expanded(step);
    const writes = (/[\r\n]$/.test(written) ? written : written + this.lineEnd).split(PAUSE_MARK);
    await this.referee.together(
      lines.map(({ line }) => ({ from, line })),
      writes,
    );
    if (from.table) this.tables.set(who, from.table.id);
  }

  private connected(who: string): Player | undefined {
    return this.referee.players.find(({ label, isGone }) => label === who && !isGone);
  }

  private expanded(step: Step): string {
    const { who, text } = step;
    const symbol = (name: string): string => (name === 'pause' ? PAUSE_MARK : this.meaningOf(name, who));
    const whole =
      this.expansions.get(step) ??
      text
        .split(SEAMS.end)
        .map((message) => expand(message, symbol))
        .join(this.lineEnd);
    this.expansions.set(step, whole);
    return whole;
  }

  private meaningOf(symbol: string, who: string): string {
    const letter = symbol.slice(-1);
    if (symbol.startsWith('table')) return `${this.tables.get(letter) ?? NO_TABLE}`;
    if (symbol === 'pair' || symbol === 'miss') {
      const match = this.person(who).table?.match;
      return match instanceof Memory ? tileFor(match, symbol) : '0 0';
    }
    const name = this.names.get(letter) ?? freshName(letter.toLowerCase());
    this.names.set(letter, name);
    return name;
  }
}
