import picocolors from 'picocolors';
import type { Line } from '../../../protocol/arbiter/lines.js';
import type { TableState } from '../../../protocol/arbiter/table-state.js';
import { defineTexts, type Message, say } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import type { Look } from '../../summary.js';

const SEAT_COLOURS = ['red', 'yellow', 'cyan', 'green', 'magenta', 'blue'] as const;

const texts = defineTexts('arbiter.scene', { you: { en: '{name}, you', es: '{name}, tú' } });

export interface ConsoleLook extends Look {
  /** Breaks a sentence that is wider than the terminal. */
  readonly fold?: ((sentence: string) => string) | undefined;
}

/** One table as it is shown. All the text that it gives is safe for a terminal, but for names. */
export class TableView {
  readonly colours: ReturnType<typeof picocolors.createColors>;

  constructor(
    readonly state: TableState,
    readonly look: ConsoleLook,
    /** False for someone who only watches. */
    readonly isPlayer: boolean,
  ) {
    this.colours = picocolors.createColors(look.colour);
  }

  tell(message: Message): string {
    return plainText(say(message, this.look.language));
  }

  /** For a sentence on a line of its own. */
  prose(message: Message): string {
    return (this.look.fold ?? String)(this.tell(message));
  }

  isOwn(seat: number): boolean {
    return this.isPlayer && seat === this.state.seat;
  }

  /** As the server gave it, for a message's parameter. */
  nameOf(seat: number): string {
    return this.state.roster.get(seat)?.name ?? `#${seat + 1}`;
  }

  labelOf(seat: number): string {
    const name = this.nameOf(seat);
    return this.isOwn(seat) ? this.tell(texts.you({ name })) : plainText(name);
  }

  markOf(seat: number): string {
    const mark = this.state.roster.get(seat)?.mark ?? '';
    return /^[!-~]$/.test(mark) ? mark : '#';
  }

  paint(seat: number, text: string): string {
    return this.colours.bold(this.colours[SEAT_COLOURS[seat % SEAT_COLOURS.length] ?? 'blue'](text));
  }

  /** Everyone's score, on one line. */
  get scores(): string {
    return this.state.position.scores
      .map((score, seat) => `${plainText(this.nameOf(seat))} ${score}`)
      .join(' · ');
  }
}

/** How one match of a game looks, and how its moves are typed. */
export interface GameView {
  readonly howToPlay: Message;
  /** The legal moves are listed at each turn, since the player cannot know them. */
  readonly listsMoves?: boolean;
  prompt(): Message;
  /** The move for the server, or why the text is none. */
  read(text: string): string | Message;
  /** A legal move as it is typed, where that differs. */
  spell?(move: string): string;
  /** What to say of a move or an event, if anything. */
  narrate(line: Line): Message | undefined;
  draw(): string[];
  /** What to show for a moment before the position that has just come. */
  glimpse?(): string[] | undefined;
  /** A winner, where the name is not enough. */
  title?(seat: number): string;
}
