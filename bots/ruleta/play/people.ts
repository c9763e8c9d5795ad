import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import type { Client } from '../../../protocol/ruleta/client/client.js';
import { CONSONANTS, fold } from '../../../protocol/ruleta/letters.js';
import { letterPoints } from '../../../protocol/ruleta/model/points.js';
import type { Panel } from '../../../protocol/ruleta/panel.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { Decision } from '../strategies/strategies.js';
import type { Context } from './context.js';
import { lettersIn, reportsDeparture } from './group-replies.js';
import type { Audience } from './record.js';
import { lettersOf, type Seat } from './seat.js';
import { GamesStopped } from './stop-reason.js';

/** A wait is cut into slices this long, to notice Ctrl-C. */
const SLICE_MS = 200;

const texts = defineTexts('bots.people', {
  waiting: { en: 'Waiting for a person to move…', es: 'A la espera de que juegue una persona…' },
  giveWay: {
    en: 'it would resolve now, but misses on purpose so that a person gets a turn',
    es: 'resolvería ya, pero falla a propósito para que una persona llegue a jugar',
  },
  left: { en: 'A person has left the table.', es: 'Una persona ha dejado la mesa.' },
  nobodyMoved: {
    en: 'Nobody has moved for {seconds} s, and the server gives no bot the turn.',
    es: 'Nadie ha jugado en {seconds} s, y el servidor no da el turno a ningún bot.',
  },
});

/** Resolves true as soon as one of the clients has something unread, and false at the deadline. */
export async function anyHasUnread(
  clients: readonly Client[],
  deadline: number,
  signal: AbortSignal,
): Promise<boolean> {
  while (!clients.some((client) => client.connection.inbox.events.length > 0 || !client.open)) {
    signal.throwIfAborted();
    if (performance.now() >= deadline) return false;
    const slice = Math.min(deadline, performance.now() + SLICE_MS);
    await Promise.race(clients.map(({ connection }) => connection.changed(slice)));
  }
  return true;
}

/** The players of a table who are not bots, as far as the server's reports show them. */
export class People {
  /** Of them all together: not every server says who moved. */
  points = 0;
  private lastMoveAt = performance.now();
  private awaited = false;
  private haveMoved = false;

  constructor(
    public present: number,
    private readonly context: Context,
    private readonly audience: Audience,
  ) {}

  /** A bot that knows the proverb would end the game before any person had played. Each gives way once. */
  giveWay(seat: Seat): Decision | undefined {
    if (this.haveMoved || this.present === 0 || seat.hasMissed) return undefined;
    const phrase = fold(seat.bestGuess());
    const letter = seat
      .untried(CONSONANTS)
      .findLast((each) => !phrase.includes(each) && !seat.refused.letters.has(each));
    return letter === undefined ? undefined : { move: 'consonant', letter, reason: texts.giveWay() };
  }

  /** Anyone's move shows that the table is alive. */
  noteLife(): void {
    this.lastMoveAt = performance.now();
    this.awaited = false;
  }

  /** Throws once the wait has been too long. With everybody gone, there is little to wait for. */
  noteWait(): void {
    const { patienceMs, remote } = this.context;
    const limitMs = this.present > 0 ? patienceMs : Math.min(patienceMs, 2 * remote.pace.timeoutMs);
    if (performance.now() - this.lastMoveAt >= limitMs) {
      const message: Message = texts.nobodyMoved({ seconds: Math.round(limitMs / 1000) });
      throw new GamesStopped({ kind: this.present > 0 ? 'deserted' : 'server', messages: [message] });
    }
    if (!this.awaited && this.present > 0) this.audience.note(texts.waiting());
    this.awaited = true;
  }

  /**
   * Follows what one bot was told. `asked` are the letters that are accounted for, and it adds to them.
   * `unprompted` says that no bot has just moved.
   */
  follow({ reply, sent }: Answer, before: Panel, asked: Set<string>, unprompted: boolean): void {
    const panel = reply.panels.reduce((known, later) => known.merge(later), before);
    const gains = lettersOf(panel.gainsOver(before));
    const named = lettersIn(reply);
    const letters = [...new Set([...named, ...gains])].filter((letter) => !asked.has(letter));
    for (const letter of letters) {
      asked.add(letter);
      this.noteMove(letter, gains.filter((gain) => gain === letter).length, panel);
    }
    if (unprompted && !sent && reply.panels.length > 0 && letters.length + gains.length === 0)
      this.noteMove(named.at(-1) ?? null, 0, panel);
    if (sent || !reportsDeparture(reply)) return;
    this.present = Math.max(0, this.present - 1);
    this.noteLife();
    this.audience.note(texts.left());
  }

  /** `letter` is null for a miss that the server reports with no letter. */
  private noteMove(letter: string | null, occurrences: number, panel: Panel): void {
    if (letter) this.points += letterPoints(letter, occurrences, this.context.remote.figures);
    this.present ||= 1;
    this.haveMoved = true;
    this.noteLife();
    this.audience.move({
      kind: 'letter',
      player: null,
      letter,
      occurrences,
      panel: panel.text,
      reason: null,
    });
  }
}
