import type { Line, Options } from './lines.js';

/** A server that sends more than this is not describing a table. */
const MOST_ENTRIES = 1000;

interface Position {
  readonly scores: readonly number[];
  /** With their spaces as they came, since a game may draw with them. */
  readonly view: readonly string[];
  /** Empty once the match is over. */
  readonly turn: readonly number[];
}

interface Seated {
  readonly name: string;
  readonly mark: string;
}

/** All that one client has been told about where it is. After a match it keeps that table until the next. */
export class TableState {
  phase: 'lobby' | 'asking' | 'waiting' | 'playing' = 'lobby';
  table = -1;
  seat = -1;
  options: Options = {};
  /** Those seated now. */
  readonly players = new Map<number, Seated>();
  /** Those too who have left the match, since their pieces and scores stay. Each is the line that first told of them. */
  readonly roster = new Map<number, Seated>();
  /** The last whole one. */
  position: Position = { scores: [], view: [], turn: [] };
  ending: { readonly how: string; readonly seats: readonly number[] } | undefined;
  /** The name that the table is voting on. */
  ballot: string | undefined;
  private draft: { scores: readonly number[]; view: string[] } | undefined;

  get isInvited(): boolean {
    return this.phase === 'playing' && this.position.turn.includes(this.seat);
  }

  follow(line: Line): void {
    switch (line.kind) {
      case 'SEATED':
        this.sit(line);
        break;
      case 'PLAYER':
        this.seatPlayer(line);
        break;
      case 'START':
        this.phase = 'playing';
        break;
      case 'SCORES':
        this.draft = { scores: line.scores, view: [] };
        break;
      case 'VIEW':
        if (this.draft && this.draft.view.length < MOST_ENTRIES)
          this.draft.view.push(line.raw.replace(/^.*?VIEW ?/, ''));
        break;
      case 'TURN':
        this.settle(line.seats);
        break;
      case 'END':
        this.settle([]);
        this.ending = line;
        this.phase = 'lobby';
        break;
      case 'LEFT':
        this.players.delete(line.seat);
        if (this.phase === 'waiting' && line.seat !== this.seat) this.roster.delete(line.seat);
        if (line.seat === this.seat) this.phase = 'lobby';
        break;
      case 'ASKING':
        this.phase = 'asking';
        break;
      case 'BALLOT':
        this.ballot = line.name;
        break;
      case 'REFUSED':
        this.ballot = undefined;
        if (this.phase === 'asking') this.phase = 'lobby';
        break;
    }
  }

  private sit({ table, seat, options }: Line & { kind: 'SEATED' }): void {
    const isRefresh = table === this.table && (this.phase === 'waiting' || this.phase === 'playing');
    Object.assign(this, { table, seat, options });
    this.players.clear();
    if (isRefresh) return;
    this.phase = 'waiting';
    this.roster.clear();
    this.position = { scores: [], view: [], turn: [] };
    this.ending = undefined;
    this.ballot = undefined;
  }

  private seatPlayer(line: Line & { kind: 'PLAYER' }): void {
    if (line.name === this.ballot) this.ballot = undefined;
    if (Math.max(this.players.size, this.roster.size) >= MOST_ENTRIES) return;
    this.players.set(line.seat, line);
    const known = this.roster.get(line.seat);
    if (known?.name !== line.name || known.mark !== line.mark) this.roster.set(line.seat, line);
  }

  private settle(turn: readonly number[]): void {
    this.position = { ...(this.draft ?? this.position), turn };
    this.draft = undefined;
  }
}

export function wordsIn(line: string): string[] {
  return line.split(' ').filter((word) => word !== '');
}

/** The cells of a view that is a board, by row. */
export function boardIn(view: readonly string[]): string[][] {
  return view.map(wordsIn).flatMap(([kind, , ...cells]) => (kind === 'row' ? [cells] : []));
}
