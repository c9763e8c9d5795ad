import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Habits } from '../../../../protocol/ruleta/client/profile.js';
import { isRefusal } from '../../../../protocol/ruleta/client/refusal.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { soundsRefused } from '../../../../protocol/ruleta/meaning.js';
import { splitAtPrefixes } from '../../../../protocol/ruleta/prefix.js';
import { described, fail, isLine, type Message, mismatch, mustTake, Reply } from '../../../kit/engine.js';
import type { Line } from '../../../kit/index.js';

/** Whole words in this order, whatever their case, accents and punctuation. A wrong encoding garbles an accent. */
function patternOf(words: string): RegExp {
  const spoken = splitAtPrefixes(words)
    .map(({ text }) => text)
    .join(' ');
  const each = (spoken.normalize().match(/[\p{L}\d]+/gu) ?? []).map((word) =>
    word.toLowerCase().replace(/\P{ASCII}/gu, (letter) => `(?:${fold(letter)}|[^\\sb-z\\d]{0,3})`),
  );
  return new RegExp(`(?<![a-z\\d]|\\bno )${each.join('[^a-z\\d]+')}(?![a-z\\d])`);
}

/** How this server answers. */
interface Manner {
  readonly habits: Habits;
  /** It has been seen to refuse under an error's prefix. */
  readonly marksRefusals: boolean;
}

/** An answer, read by its meaning: its framing and its prefix have clauses of their own. */
export class DialectReply extends Reply {
  constructor(
    private readonly answer: Answer,
    private readonly manner: Manner,
    heard = answer.reply.lines,
  ) {
    const lines = heard.map(({ text }) => text);
    super(answer.sent || undefined, lines, answer.events, {});
  }

  /** The panel that came in it, with `_` for each hole. */
  get panel(): string | undefined {
    return (this.answer.panel ?? this.answer.opening)?.text;
  }

  /** The whole numbers in it, in order. Those in a user's name are none. */
  get numbers(): number[] {
    return this.answer.reply.lines.flatMap(({ plain }) => plain.match(/\d+/g) ?? []).map(Number);
  }

  override get isRefusal(): boolean {
    return !this.answer.taken && !this.answer.played;
  }

  /** It has these words, or matches this pattern. */
  says(line: Line): boolean {
    if (typeof line !== 'string') return this.match(line) !== undefined;
    const pattern = patternOf(line);
    // What would be an empty pattern is a prefix alone.
    if (!/[\p{L}\d]/u.test(splitAtPrefixes(line).at(-1)?.text ?? ''))
      return this.isRefusal === /err/i.test(line);
    return pattern.test(fold(this.text));
  }

  /** It says each of these, whatever else it says. */
  override mustBe(...lines: readonly Line[]): this {
    mustTake(lines.length > 0 && lines.every(isLine), 'mustBe()', 'lines');
    const missing = lines.find((line) => !this.says(line));
    return missing === undefined ? this : this.fail(described(missing));
  }

  override mustMatch(pattern: RegExp): RegExpMatchArray {
    mustTake(pattern instanceof RegExp, 'mustMatch()', 'pattern');
    return this.match(pattern) ?? this.fail(described(pattern));
  }

  /** A right command has many answers, so to differ from the control tells only where nothing is marked. */
  protected override refuses(control: Reply): boolean {
    const { answer, manner } = this;
    const isMarked = manner.marksRefusals || answer.headline?.prefix?.says === 'ok';
    if (isMarked && !soundsRefused(answer.reply)) return false;
    return isRefusal(manner.habits, answer, control instanceof DialectReply ? control.answer : undefined);
  }

  protected override fail(expected: Message): never {
    return fail(mismatch(this.sent, expected, { lines: [this.answer.reply.text.trim()] }), this.answer);
  }

  /** Each line is tried as it is, and under the prefix that a right server would give it. */
  private match(pattern: RegExp): RegExpMatchArray | undefined {
    const prefix = this.isRefusal ? '-Err.' : '+Ok.';
    const readings = [this.text, ...this.lines].flatMap((text) => [text, `${prefix} ${text}`]);
    return readings.map((text) => text.match(pattern)).find((found) => found !== null);
  }
}
