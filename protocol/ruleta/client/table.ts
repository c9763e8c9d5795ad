import { CONSONANTS, fold, isVowel } from '../letters.js';
import { endsTheGame, winsUnseen } from '../meaning.js';
import type { Panel } from '../panel.js';
import type { Answer } from './answer.js';
import { type Expectation, hasMeaning } from './channel.js';
import { type Client, WRONG_PHRASE } from './client.js';
import { Game } from './game.js';
import type { MoveKind } from './profile.js';
import { isOutOfTurn } from './refusal.js';
import { Setback } from './setback.js';

import { Turns } from './turns.js';

/** One command at a table, and what every seat got for it. */
export interface Exchange {
  readonly player: Client;
  readonly answer: Answer;
  /** By seat, the player's own answer included. */
  readonly heard: ReadonlyMap<Client, Answer>;
}

export interface Move extends Exchange {
  readonly letter: string;
  /** Undefined for a move that was not played. */
  readonly kind: MoveKind | undefined;
  readonly occurrences: number;
  /** The server had announced that it was this player's turn. */
  readonly announced: boolean;
}

const LIKELY_ORDERS = {
  hit: CONSONANTS,
  single: [...new Set([...'bpqvghymtc', ...CONSONANTS])],
  miss: CONSONANTS.toReversed(),
} as const;
const WANTED_OCCURRENCES = { hit: 99, single: 1, miss: 0 } as const;

/** This phrase has no letters left for what was wanted. Another table may. */
export class OutOfLetters extends Error {}

/** A group game in which every seat is ours. */
export class Table extends Game {
  readonly turns: Turns;
  /** The letters that were played. */
  readonly moves: Move[] = [];

  constructor(
    public seats: readonly [Client, ...Client[]],
    opening: Panel,
    /** What each seat was told as the game began. */
    readonly starts: ReadonlyMap<Client, Answer>,
    private readonly careful: boolean,
  ) {
    super(seats[0].remote, opening);
    for (const seat of seats) seat.begin('table', opening);
    this.turns = new Turns(seats, seats[0], this.remote.habits);
    this.turns.noteAnnouncements(starts);
  }

  /** An untried consonant that is likely to be in the phrase, to be there just once, or not to be there. */
  consonant(hope: keyof typeof LIKELY_ORDERS): string {
    const phrase = fold(this.recall()?.phrase ?? '');
    const count = (letter: string): number => phrase.split(letter).length - 1;
    const distance = (letter: string): number => Math.abs(count(letter) - WANTED_OCCURRENCES[hope]);
    const [letter] = this.untried(LIKELY_ORDERS[hope]).toSorted((a, b) => distance(a) - distance(b));
    if (letter === undefined || this.over) throw new OutOfLetters();
    return letter;
  }

  /** A letter that has been played already. What it does to the turn is the server's choice. */
  async repeat(player: Client, letter: string): Promise<Exchange> {
    for (const seat of this.seats) seat.catchUp();
    const answer = await player.move(isVowel(letter) ? 'vowel' : 'consonant', player.cased(letter), 'repeat');
    const heard = await this.hearOthers(player, answer, {
      kind: 'repeat',
      patienceMs: this.remote.pace.quietMs,
    });
    this.turns.loseTrack();
    return { player, answer, heard };
  }

  /** This player sends this letter, on turn or not. */
  async attempt(player: Client, letter: string): Promise<Move> {
    const before = this.panel;
    const announced = this.turns.announced && this.turns.holder === player;
    for (const seat of this.seats) seat.catchUp();
    player.panel = before;
    const answer = this.noteTurn(player, await player.letter(letter));
    if (!answer.played) {
      if (announced) this.turns.noteRefused(player);
      return {
        player,
        answer,
        heard: new Map([[player, answer]]),
        letter,
        kind: undefined,
        occurrences: 0,
        announced,
      };
    }

    const command = isVowel(letter) ? 'vowel' : 'consonant';
    const heard = await this.hearOthers(player, answer, {
      kind: `${command}-${answer.letterOutcome}`,
      until: (reply) => reply.panels.length > 0,
    });
    for (const { panel } of heard.values()) this.panel = panel ? this.panel.merge(panel) : this.panel;
    if (winsUnseen(answer.reply, before)) this.panel = this.panel.filledWith(letter);
    const occurrences = this.panel.gainsOver(before).filter((cell) => fold(cell) === fold(letter)).length;
    const hit = occurrences > 0 || answer.letterOutcome === 'hit';
    const kind: MoveKind = `${command}-${hit ? 'hit' : 'miss'}`;
    const move = { player, answer, heard, letter, kind, occurrences, announced };
    this.follow(move, kind);
    return move;
  }

  /** Whoever is on turn plays this letter. */
  async play(letter: string, among: readonly Client[] = this.turns.candidates): Promise<Move> {
    const refusals: Answer[] = [];
    for (const player of among) {
      const move = await this.attempt(player, letter);
      if (move.kind) return move;
      refusals.push(move.answer);
    }
    for (const refusal of refusals.length === this.seats.length ? refusals : [])
      refusal.missedItsTurn &&= 'everyone';
    throw new Setback('turn', refusals);
  }

  /** Plays consonants until one has the outcome hoped for, with at least so many occurrences. */
  async playUntil(hope: 'hit' | 'miss', occurrences = 1): Promise<Move> {
    for (;;) {
      const move = await this.play(this.consonant(hope));
      if (hope === 'miss' ? move.kind === 'consonant-miss' : move.occurrences >= occurrences) return move;
    }
  }

  /** The others play unlikely consonants until the turn is certainly this player's. */
  async passTurnTo(player: Client): Promise<void> {
    while (!(this.turns.sure && this.turns.holder === player)) {
      const others = this.turns.candidates.filter((seat) => seat !== player);
      try {
        await this.play(this.consonant('miss'), others);
      } catch (error) {
        if (!(error instanceof Setback)) throw error;
        this.turns.settleOn(player);
      }
    }
  }

  /** `watched` where a verdict rests on what the others are told. */
  async solve(player: Client, phrase: string, watched = true): Promise<Exchange> {
    for (const seat of this.seats) seat.catchUp();
    const kind = !watched ? 'solve-to-leave' : phrase === WRONG_PHRASE ? 'solve-wrong' : 'solve';
    const linger = watched && this.careful;
    const answer = await player.solve(phrase, {
      kind,
      linger,
      ...(!watched && { hurried: true, until: hasMeaning }),
    });
    this.noteTurn(player, answer);
    if (answer.missing || answer.solveOutcome === 'refused')
      return { player, answer, heard: new Map([[player, answer]]) };
    const heard = await this.hearOthers(player, answer, {
      kind,
      linger,
      optional: !watched,
      hurried: !watched,
    });
    this.end();
    return { player, answer, heard };
  }

  async quit(player: Client): Promise<Exchange> {
    for (const seat of this.seats) seat.catchUp();
    const answer = await player.quit({ optional: true });
    const heard = await this.hearOthers(player, answer, {
      kind: 'quit',
      optional: false,
      linger: this.careful,
    });
    await player.hangUp();
    this.unseat(player);
    this.turns.noteAnnouncements(heard);
    return { player, answer, heard };
  }

  /** A player has left, and the game has not ended since. */
  get deserted(): boolean {
    return !this.over && this.seats.length < this.starts.size;
  }

  unseat(player: Client): void {
    const [first, ...rest] = this.seats.filter((seat) => seat !== player);
    if (first) this.seats = [first, ...rest];
    this.turns.remove(player);
  }

  /** Ends the game with `RESOLVER`: many servers cannot cope with a table that empties. */
  async finish(phrase: string = this.recall()?.phrase ?? WRONG_PHRASE): Promise<void> {
    for (const player of this.turns.candidates) {
      if (!this.over && player.open) await this.solve(player, phrase, false);
    }
  }

  private noteTurn(player: Client, answer: Answer): Answer {
    if (player === this.turns.holder && isOutOfTurn(this.remote.habits, answer))
      answer.missedItsTurn = this.seats.length > 1 ? 'sender' : 'everyone';
    return answer;
  }

  end(): void {
    this.over = true;
    for (const seat of this.seats) seat.phase = 'lobby';
  }

  private follow(move: Move, kind: MoveKind): void {
    this.tried.add(move.letter);
    this.moves.push(move);
    this.turns.noteMove(move.player, kind);
    this.turns.noteAnnouncements(move.heard);
    for (const seat of this.seats) seat.panel = this.panel;
    if (this.revealed === undefined) return;
    this.remote.solver.remember(this.revealed);
    const { reply, before } = move.answer;
    if (!endsTheGame(reply) && !winsUnseen(reply, before)) return;
    this.remote.notebook.fullPanelWins = true;
    this.end();
  }

  private async hearOthers(
    player: Client,
    answer: Answer,
    expectation: Expectation,
  ): Promise<Map<Client, Answer>> {
    const others = await hearOtherSeats(this.seats, player, expectation);
    return new Map(this.seats.map((seat) => [seat, others.get(seat) ?? answer]));
  }
}

/** What the other seats are told of a player's command. */
export async function hearOtherSeats(
  seats: readonly Client[],
  player: Client,
  expectation: Expectation,
): Promise<Map<Client, Answer>> {
  const from = seats.indexOf(player);
  const others = seats.filter((seat) => seat !== player);
  const hearing = others.map(async (seat): Promise<[Client, Answer]> => {
    // The next player is often told more than the rest, so each place learns its own outline.
    const place = `${(seats.indexOf(seat) - from + seats.length) % seats.length}/${seats.length}`;
    return [seat, await seat.hear({ optional: true, ...expectation, kind: `${expectation.kind}:${place}` })];
  });
  return new Map(await Promise.all(hearing));
}
