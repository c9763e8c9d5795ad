import type { ConnectionState } from '../../connection.js';
import type { WireEvent } from '../../transcript.js';
import {
  headlineOf,
  type LetterOutcome,
  letterOutcomeOf,
  type SolveOutcome,
  type Stance,
  solveOutcomeOf,
  stanceOf,
} from '../meaning.js';
import type { Panel } from '../panel.js';
import { type Line, type Reply, readReply } from '../reply.js';
import type { Vocabulary } from '../vocabulary.js';

const SPEAKS_OF_A_CEILING =
  /llen[oa]|demasiad|m.{1,2}ximo|l.{1,2}mite|(?<!registro )completo|plazas|full|too many/;

export type NoAnswer = 'silent' | 'closed';

/** What one client got for a command, or was pushed, with the bytes that show it. */
export class Answer {
  /** Its sender was taken to be on turn and was treated as one who is not, and so was `everyone` else at the table. */
  missedItsTurn: 'sender' | 'everyone' | undefined;
  /** It answers a command from a player who was waiting for a table. */
  isFromTheQueue = false;

  constructor(
    /** Empty for what was pushed. */
    readonly sent: string,
    readonly reply: Reply,
    readonly events: readonly WireEvent[],
    readonly connection: ConnectionState,
    /** The panel as it was known before. */
    readonly before: Panel | undefined,
    /** Whether these words, with no panel, can be this server's for a letter that it played. */
    private readonly mayBePlayed: (skeleton: string) => boolean = () => true,
  ) {}

  /** The same bytes, read with what has been learnt since. */
  reread(vocabulary: Vocabulary): Answer {
    const { sent, before } = this;
    const reply = readReply(this.reply.text, { vocabulary, sent, panel: before });
    return new Answer(sent, reply, this.events, this.connection, before);
  }

  get missing(): NoAnswer | undefined {
    if (this.reply.lines.length > 0 || this.reply.opening) return undefined;
    return this.closed ? 'closed' : 'silent';
  }

  get closed(): boolean {
    return this.connection !== 'open';
  }

  /** From the command to the last bytes that came for it. */
  get tookMs(): number {
    const end = this.events.findLast(({ direction }) => direction === 'received');
    return end ? end.at - (this.events[0]?.at ?? end.at) : 0;
  }

  get stance(): Stance | NoAnswer {
    return this.missing ?? stanceOf(this.reply);
  }

  /** Answered, and not with a refusal. */
  get taken(): boolean {
    return this.stance === 'accepted' || this.stance === 'unclear';
  }

  get letterOutcome(): LetterOutcome | NoAnswer {
    const outcome = this.missing ?? letterOutcomeOf(this.reply, this.before);
    return outcome === 'miss' && !this.panel && !this.mayBePlayed(this.skeleton) ? 'refused' : outcome;
  }

  get played(): boolean {
    return this.letterOutcome === 'hit' || this.letterOutcome === 'miss';
  }

  get solveOutcome(): SolveOutcome | NoAnswer {
    return this.missing ?? solveOutcomeOf(this.reply);
  }

  get headline(): Line | undefined {
    return headlineOf(this.reply);
  }

  get skeleton(): string {
    return this.headline?.skeleton ?? '';
  }

  get soundsFull(): boolean {
    return this.closed || SPEAKS_OF_A_CEILING.test(this.skeleton);
  }

  get panel(): Panel | undefined {
    return this.reply.panels.at(-1);
  }

  /** The letters that it revealed. */
  get gains(): string[] {
    return this.before && this.panel ? this.panel.gainsOver(this.before) : [];
  }

  /** The panel of a new game. A row of dashes around a refusal or a request to wait is only a ruler. */
  get opening(): Panel | undefined {
    const { opening, lines } = this.reply;
    if (opening?.unmistakable) return opening.panel;
    const otherwise = this.stance === 'refused' || lines.some((line) => line.cues.has('waiting'));
    return otherwise ? undefined : opening?.panel;
  }
}
