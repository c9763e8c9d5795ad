import type { Answer } from '../../../../../protocol/ruleta/client/answer.js';
import type { Table } from '../../../../../protocol/ruleta/client/table.js';
import type { Line, Reply } from '../../../../../protocol/ruleta/reply.js';
import type { Round } from './history.js';

const ROUNDS_TO_TRUST = 8;
/** On a busy machine a few rounds seem to be over before they are. */
const TIDY_FOR_EACH_UNTIDY = 20;

function keyOf({ prefix, skeleton }: Line): string {
  return `${prefix?.says ?? ''}:${skeleton}`;
}

function keysIn(answers: readonly Answer[]): Set<string> {
  return new Set(answers.flatMap(({ reply }) => reply.lines.map(keyOf)));
}

/** How this server talks at a table, learnt from a game that was played one move at a time. */
export class TableWording {
  private readonly ordinary: ReadonlySet<string>;
  private readonly played: ReadonlySet<string>;
  private readonly aboutMoves: ReadonlySet<string>;
  private readonly refusal: string;
  /** Its words, where they are too many to turn up by chance and no ordinary line has them. */
  private readonly refusalWords: string | undefined;
  private readonly broadcastsPanels: boolean;
  private readonly waitedOut = { hits: 0, misses: 0, untidy: 0 };

  constructor({ moves, starts }: Table, outOfTurn: Line) {
    const heard = moves.flatMap((move) => [...move.heard.values()]);
    this.aboutMoves = keysIn(heard);
    this.ordinary = keysIn([...heard, ...starts.values()]);
    this.played = new Set(moves.flatMap(({ answer }) => (answer.headline ? keyOf(answer.headline) : [])));
    this.refusal = keyOf(outOfTurn);
    const { skeleton } = outOfTurn;
    const isTelling = skeleton.includes(' ') && ![...this.ordinary].some((key) => key.includes(skeleton));
    this.refusalWords = isTelling ? skeleton : undefined;
    this.broadcastsPanels = moves.every((move) => [...move.heard.values()].every(({ panel }) => panel));
  }

  /** A server that tells everyone to wait after each move leaves no way to tell who was refused. */
  get isAmbiguous(): boolean {
    return this.ordinary.has(this.refusal);
  }

  /** Counting panels and refusals has shown when a round is over, so silence need not be waited for. */
  get isCountable(): boolean {
    const { hits, misses, untidy } = this.waitedOut;
    return Math.min(hits, misses) >= ROUNDS_TO_TRUST && hits + misses >= untidy * TIDY_FOR_EACH_UNTIDY;
  }

  noteWaitedOut({ tidy, calls }: Round): void {
    if (!tidy) this.waitedOut.untidy++;
    else if (calls.some(({ found }) => found > 0)) this.waitedOut.hits++;
    else if (calls.some(({ refused }) => !refused)) this.waitedOut.misses++;
  }

  /** The known refusal, or any error that ordinary play never draws. Unless `whole`, a line may be half there. */
  refusalsIn({ lines, unfinished }: Reply, whole: boolean): number {
    return lines.filter((line, at) => {
      if (this.isOutOfTurn(line)) return true;
      if (this.ordinary.has(keyOf(line)) || line.cues.has('miss')) return false;
      return line.prefix?.says === 'err' && (whole || !unfinished || at < lines.length - 1);
    }).length;
  }

  saysToWait({ lines }: Reply): boolean {
    return lines.some((line) => this.isOutOfTurn(line));
  }

  tellsOfAPlayedLetter({ lines, panels }: Reply): boolean {
    return (
      lines.some((line) => this.played.has(keyOf(line))) || (panels.length > 0 && !this.broadcastsPanels)
    );
  }

  /** The players that it names in telling of a move. */
  moversIn({ lines }: Reply): string[] {
    return lines.flatMap((line) => (this.aboutMoves.has(keyOf(line)) ? line.names : []));
  }

  endsTheGame({ lines }: Reply): boolean {
    return lines.some((line) => line.cues.has('winner') && !this.ordinary.has(keyOf(line)));
  }

  private isOutOfTurn(line: Line): boolean {
    const key = keyOf(line);
    // With no terminator, the next message runs into the refusal.
    const runsOn = !this.refusal.endsWith(':') && key.startsWith(this.refusal) && !this.ordinary.has(key);
    // With no usual prefix either, it runs into the message before.
    return key === this.refusal || runsOn || (!!this.refusalWords && key.includes(this.refusalWords));
  }
}
