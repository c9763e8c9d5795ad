import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { hasOpening, WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { fill, stated } from '../../../../protocol/ruleta/client/dialect.js';
import type { Remote } from '../../../../protocol/ruleta/client/remote.js';
import { CONSONANTS, fold, isVowel, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { endsTheGame, says } from '../../../../protocol/ruleta/meaning.js';
import type { Panel } from '../../../../protocol/ruleta/panel.js';
import { encode, frame } from '../../../kit/wire.js';
import { labelOf } from './clients.js';

export type SoloCommand = 'solo' | 'consonant' | 'vowel' | 'solve';

/** Some consonants go first, since a server may want points for a vowel. */
const LETTERS = [...CONSONANTS.slice(0, 8), ...VOWELS, ...CONSONANTS.slice(8)];
/** Bounds on memory, for a server whose answers never repeat. */
const MOST_STEPS = 50_000;
const MOST_OPENINGS = 2000;
const MOST_OUTCOMES = 16;

/** A point in an individual game, and the command that a bot sends there. */
export interface Step {
  readonly command: SoloCommand;
  /** The command's name in the figures. */
  readonly label: string;
  readonly text: string;
  readonly bytes: Buffer;
  readonly panel: Panel | undefined;
  /** How many of the letters have been asked for before it. */
  readonly asked: number;
  /** The answers to it that have been read and found right, by their fingerprints. */
  readonly known: Map<number, Outcome>;
}

export interface Outcome {
  readonly next: Step;
  readonly refused: boolean;
  /** The answer shows a letter that this game never asked for, or a hit on another phrase. */
  readonly foreign: boolean;
}

/** FNV-1a, cut to a small integer. Digits are left out, as statistics differ in every game. */
export function fingerprint(bytes: Uint8Array, length: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte < 0x30 || byte > 0x39) hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return hash >> 1;
}

/**
 * How bots play under load: letters in one order until the panel is full, and then the phrase. So the same
 * answers come again and again, and only the first of each needs the tolerant reader, which is slow.
 */
export class Script {
  readonly start: Step;
  /** Answers that have needed the tolerant reader. */
  slowReads = 0;
  private readonly steps = new Map<string, Step>();

  constructor(private readonly remote: Remote) {
    this.start = this.newStep('solo', {}, undefined, 0);
  }

  outcomeOf(step: Step, answer: Answer): Outcome {
    const { command, panel } = step;
    this.slowReads++;
    if (command === 'solve')
      return { next: this.start, refused: answer.solveOutcome === 'refused', foreign: false };
    if (panel) return this.afterLetter(step, panel, answer);
    const opening = hasOpening(answer.reply) || answer.taken ? answer.opening : undefined;
    // A refusal may mean that the last game is still on.
    const next = opening
      ? this.stepAt(opening, 0)
      : this.newStep('solve', { phrase: WRONG_PHRASE }, panel, 0);
    return { next, refused: !opening, foreign: false };
  }

  /** Only an answer that came in one read can be recognised in one. */
  remember(step: Step, answer: Answer, outcome: Outcome): void {
    const [read, ...more] = answer.events.filter(({ direction }) => direction === 'received');
    const room = step === this.start ? MOST_OPENINGS : MOST_OUTCOMES;
    if (!read || more.length > 0 || outcome.foreign || outcome.refused || step.known.size >= room) return;
    if (this.steps.size < MOST_STEPS) step.known.set(fingerprint(read.bytes, read.bytes.length), outcome);
  }

  private afterLetter({ asked }: Step, before: Panel, answer: Answer): Outcome {
    const panel = answer.panel ? before.merge(answer.panel) : before;
    const tried = LETTERS.slice(0, asked + 1);
    // A server that ends a game may show the whole phrase as it does.
    const unasked = answer.gains.some((cell) => /^[a-z]$/i.test(cell) && !tried.includes(fold(cell)));
    const over = panel.holes === 0 && (endsTheGame(answer.reply) || (unasked && says(answer.reply, 'lost')));
    const reshaped = !answer.panel && (answer.letterOutcome === 'hit' || hasOpening(answer.reply));
    return {
      next: over ? this.start : this.stepAt(panel, asked + 1),
      refused: answer.letterOutcome === 'refused',
      foreign: !over && ((unasked && panel.holes > 0) || reshaped),
    };
  }

  private stepAt(panel: Panel, asked: number): Step {
    const key = `${asked} ${panel.text}`;
    const step = this.steps.get(key) ?? this.chooseMove(panel, asked);
    if (this.steps.size < MOST_STEPS) this.steps.set(key, step);
    return step;
  }

  private chooseMove(panel: Panel, asked: number): Step {
    const { dialect } = this.remote;
    const { phraseForms } = this.remote.notebook;
    const letter = panel.holes > 0 ? LETTERS[asked] : undefined;
    if (letter === undefined) {
      const phrase = panel.holes > 0 ? WRONG_PHRASE : phraseForms.write(panel.text);
      return this.newStep('solve', { phrase }, panel, asked);
    }
    const cased = dialect.letterCase === 'upper' ? letter.toUpperCase() : letter;
    return this.newStep(isVowel(letter) ? 'vowel' : 'consonant', { letter: cased }, panel, asked);
  }

  private newStep(
    command: SoloCommand,
    blanks: { letter?: string; phrase?: string },
    panel: Panel | undefined,
    asked: number,
  ): Step {
    const { dialect, notebook, encoding, figures } = this.remote;
    const text = fill(dialect.commands[command] ?? stated(figures, command), blanks);
    const bytes = frame(encode(text, notebook.phraseEncoding ?? encoding ?? 'utf-8'), dialect.framing);
    return { command, label: labelOf(figures, command), text, bytes, panel, asked, known: new Map() };
  }
}
