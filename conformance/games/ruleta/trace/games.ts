import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { claimOf, endsTheGame, soundsRefused } from '../../../../protocol/ruleta/meaning.js';
import { exactly, possibleSoloScores, UNKNOWN } from '../../../../protocol/ruleta/model/points.js';
import {
  allowedOutcomes,
  mayBeOnTurn,
  mustBeOnTurn,
  pointsOf,
  type TableEvent,
  type TableState,
  tableAfter,
} from '../../../../protocol/ruleta/model/table.js';
import { anyTurn, STATEMENT_TURNS } from '../../../../protocol/ruleta/model/turn.js';
import { countsIn } from '../../../../protocol/ruleta/numbers.js';
import type { Panel } from '../../../../protocol/ruleta/panel.js';
import { allOf, anyOf, defineTexts, type Message } from '../../../kit/engine.js';
import type { ClauseId } from '../clauses.js';
import { checkPanel, isLetterFor } from '../fuzz/rules/panels.js';
import type { Heard } from './heard.js';

const texts = defineTexts('ruleta.trace.game', {
  notItsLetter: {
    en: '“{sent}” was played, and should have been refused.',
    es: 'Se ha jugado «{sent}», que debía rechazarse.',
  },
  rightLoses: { en: 'The phrase on the panel did not win.', es: 'La frase del panel no ha ganado.' },
  wrongWins: {
    en: 'A phrase that does not fit the panel won.',
    es: 'Ha ganado una frase que no encaja en el panel.',
  },
  score: {
    en: 'This first win is worth {due}, and the answer shows {shown}.',
    es: 'Esta primera victoria vale {due}, y la respuesta muestra {shown}.',
  },
  outOfTurn: {
    en: 'This player cannot be on turn, and its move was played.',
    es: 'Este jugador no puede tener el turno, y su jugada se ha atendido.',
  },
  onTurn: {
    en: 'This player must be on turn, and was told to wait.',
    es: 'Este jugador debe tener el turno, y se le ha pedido esperar.',
  },
  couldNotPay: {
    en: 'A vowel was sold to a player with {points} points.',
    es: 'Se ha vendido una vocal a un jugador con {points} puntos.',
  },
});

/** A game, for as long as it can be followed. */
export abstract class TracedGame {
  isOver = false;
  /** Every letter that has been revealed is on `panel`. */
  protected isUpToDate = true;

  constructor(
    public panel: Panel,
    protected readonly figures: Figures,
  ) {}

  abstract solve(heard: Heard): void;
  protected abstract followLetter(heard: Heard, player: string, isPlayed: boolean, isValid: boolean): void;
  abstract noMove(player: string): void;

  show(panels: readonly Panel[]): void {
    this.panel = panels.reduce((known, panel) => known.merge(panel), this.panel);
  }

  letter(heard: Heard, player: string, command: 'consonant' | 'vowel'): void {
    const { answer, isCalm } = heard;
    const sent = heard.command.letter ?? '';
    const letter = sent.toLowerCase();
    const claims = heard.says('consonant-hit', 'consonant-miss', 'vowel-hit', 'vowel-miss');
    const reveals = this.isUpToDate && answer.gains.some((cell) => fold(cell) === letter);
    const isAnnounced = claims || (claimOf(answer.reply) !== undefined && !soundsRefused(answer.reply));
    const isPlayed = reveals || (isCalm && !!answer.panel && answer.played && isAnnounced);
    this.followLetter(heard, player, isPlayed, isLetterFor(command, letter));
    if (!heard.isRefused || claims) this.isUpToDate = !!answer.panel && (isCalm || reveals);
    this.isOver ||= endsTheGame(answer.reply);
  }
}

export class TracedSolo extends TracedGame {
  private readonly played = new Set<string>();
  private sent = 0;

  constructor(
    panel: Panel,
    figures: Figures,
    private readonly isFirstGame: boolean,
  ) {
    super(panel, figures);
  }

  noMove(): void {
    this.sent++;
  }

  protected followLetter(heard: Heard, _player: string, isPlayed: boolean, isValid: boolean): void {
    const { answer, command, isCalm } = heard;
    const letter = command.letter?.toLowerCase() ?? '';
    this.sent++;
    if (!isPlayed) return;
    // Some take y for a vowel.
    if (
      !isValid &&
      /^[a-xz]$/.test(letter) &&
      (answer.gains.length > 0 || heard.says('consonant-miss', 'vowel-miss'))
    )
      heard.flag(texts.notItsLetter({ sent: answer.sent }), 'solo.invalid-letter');
    if (!isValid || this.played.has(letter)) return;
    this.played.add(letter);
    if (!isCalm || !this.isUpToDate) return;

    const expect = (holds: boolean, clause: ClauseId, symptom: string, message: Message): void => {
      if (!holds)
        heard.flag(message, ...new Set([clause, symptom === 'forgets' ? 'solo.hit' : clause] as const));
    };
    // Words beside the panel may be a part of the phrase that was never hidden.
    const isBeside = answer.reply.lines.some(({ hasPanel, plain }) => hasPanel && plain.includes(letter));
    if (answer.gains.length > 0 || !isBeside) checkPanel({ expect }, answer, letter, false);
    if (endsTheGame(answer.reply) || answer.panel?.holes === 0) return;
    const kind = command.name === 'vowel' ? 'vowel' : 'consonant';
    const [hit, miss] = [`${kind}-hit`, `${kind}-miss`] as const;
    if (answer.gains.length > 0) heard.checkWording(this.figures, hit, miss);
    else heard.checkWording(this.figures, miss, hit);
  }

  solve(heard: Heard): void {
    const { answer, command, isCalm } = heard;
    const { text, holes, revealed, style } = this.panel;
    const guess = command.phrase ?? '';
    this.isOver = true;
    if (!isCalm) return;
    if (holes === 0 && !style.spaced && /^[a-z ,]+$/i.test(text) && guess === text && heard.says('lost'))
      heard.flag(texts.rightLoses(), 'solo.solve');
    if (answer.solveOutcome !== 'won' || !heard.says('won')) return;
    const isMissing = (cell: string): boolean => /^[a-z]$/i.test(cell) && !fold(guess).includes(fold(cell));
    const isWrong = revealed.some(isMissing) || guess.length < (holes + revealed.length) / 2;
    if (holes > 0 && isWrong) heard.flag(texts.wrongWins(), 'solo.solve-wrong');
    else this.checkScore(heard);
  }

  private checkScore(heard: Heard): void {
    const counts = countsIn(heard.answer.reply);
    const shown = counts.filter(({ label }) => label === 'score').map(({ value }) => value);
    const due = possibleSoloScores({ least: this.played.size, most: this.sent }, this.figures);
    if (this.isFirstGame && shown.length > 0 && !counts.some(({ value }) => due.includes(value)))
      heard.flag(texts.score({ due: anyOf(new Set(due)), shown: allOf(new Set(shown)) }), 'solo.score');
  }
}

/** Only turns and funds: too many faults of a table could explain a wrong panel there. */
export class TracedTable extends TracedGame {
  /** The clause that put the turn where it is. */
  private turnRule: ClauseId | undefined;
  private readonly tried = new Set<string>();

  constructor(
    panel: Panel,
    figures: Figures,
    private state: TableState<string>,
  ) {
    super(panel, figures);
  }

  noMove(player: string): void {
    this.follow(player, { kind: 'no-move' });
  }

  solve(): void {
    this.isOver = true;
  }

  protected followLetter(heard: Heard, player: string, isPlayed: boolean, isValid: boolean): void {
    const { answer, command, isCalm } = heard;
    const letter = command.letter?.toLowerCase() ?? '';
    if (isCalm && heard.says('out-of-turn') && answer.gains.length === 0) {
      if (this.turnRule && mustBeOnTurn(this.state, player))
        heard.flag(texts.onTurn(), this.turnRule, 'group.turn');
      this.follow(player, { kind: 'out-of-turn' });
    } else if (heard.isRefused && !answer.played) this.noMove(player);
    else {
      if (isPlayed && isValid && isCalm && !this.tried.has(letter)) this.followPlayed(heard, player, letter);
      else this.loseTrack(player);
      this.tried.add(letter);
    }
  }

  private followPlayed(heard: Heard, player: string, letter: string): void {
    const { state, turnRule } = this;
    const { answer, command } = heard;
    if (!mayBeOnTurn(state, player))
      heard.flag(texts.outOfTurn(), 'group.turn', ...(turnRule ? [turnRule] : []));
    else if (
      command.name === 'vowel' &&
      !allowedOutcomes(state, player, 'vowel', this.figures).includes('played')
    )
      heard.flag(texts.couldNotPay({ points: pointsOf(state, player).most }), 'group.vowel-funds');
    // Where the words and the panel disagree, the server may have gone by either.
    const reveals = answer.gains.some((cell) => fold(cell) === letter);
    const hit = reveals === (claimOf(answer.reply) !== 'miss') ? reveals : undefined;
    // Points are followed only as far as "none yet", which no fault in counting them can blur.
    this.follow(player, { kind: 'letter', letter, hit, occurrences: hit === false ? exactly(0) : UNKNOWN });
    if (this.state.turns.length > 0 && hit !== undefined && mayBeOnTurn(state, player))
      this.turnRule = hit ? 'group.keep-turn' : 'group.pass-turn';
    this.isOver ||= answer.panel?.holes === 0;
  }

  private follow(player: string, event: TableEvent): void {
    const state = tableAfter(this.state, player, event, { ...STATEMENT_TURNS, ...this.figures });
    if (state.turns.length === 0) this.loseTrack(player);
    else this.state = state;
  }

  private loseTrack(player: string): void {
    const { players, points } = this.state;
    this.state = { ...this.state, turns: anyTurn(players), points: new Map(points).set(player, UNKNOWN) };
    this.turnRule = undefined;
  }
}
