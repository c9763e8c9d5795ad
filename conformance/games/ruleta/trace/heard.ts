// What an overheard answer certainly says. Whatever could be read in two ways says nothing.
import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import type { Figures, TextId } from '../../../../protocol/ruleta/figures.js';
import { STATEMENT_TEXTS, textsAllowed } from '../../../../protocol/ruleta/fixed-texts.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import { spellingOf } from '../../../../protocol/ruleta/prefix.js';
import type { Message } from '../../../kit/engine.js';
import { spellingIn, wordingTexts } from '../cases/reply.wording.js';
import type { ClauseId } from '../clauses.js';
import { prefixTexts } from '../shared/prefix.js';
import type { Command } from './commands.js';

export class Heard {
  constructor(
    readonly command: Command,
    readonly answer: Answer,
    readonly isCalm: boolean,
    readonly flag: (message: Message, ...clauses: ClauseId[]) => void,
  ) {}

  /** An edition's texts are read as the statement's. */
  says(...ids: TextId[]): boolean {
    const { lines } = this.answer.reply;
    return ids.some((id) => lines.some(({ text }) => fold(text).startsWith(fold(STATEMENT_TEXTS[id]))));
  }

  get isAccepted(): boolean {
    const { stance, headline, reply } = this.answer;
    const hasDoubts =
      headline?.cues.has('refused') || reply.lines.some(({ prefix }) => prefix?.says === 'err');
    const confirms = !!headline?.cues.has('accepted') || /realizad|completad/.test(headline?.plain ?? '');
    return this.isCalm && stance === 'accepted' && confirms && !hasDoubts;
  }

  get isRefused(): boolean {
    const { stance, reply } = this.answer;
    const hasDoubts = reply.lines.some(({ prefix, cues }) => prefix?.says === 'ok' || cues.has('accepted'));
    return this.isCalm && stance === 'refused' && !hasDoubts;
  }

  checkPrefix(): void {
    const { headline, opening, reply } = this.answer;
    if (!this.isCalm || !headline) return;
    const { prefix, cues } = headline;
    if (prefix && !reply.lines.some((line) => line.prefix && spellingOf(line.prefix)))
      this.flag(prefixTexts.misspelt({ prefix: prefix.text }), 'reply.prefix');
    const isAnAnswer = (['accepted', 'refused', 'hit', 'miss', 'won', 'lost'] as const).some((cue) =>
      cues.has(cue),
    );
    if (isAnAnswer && !opening && !reply.lines.some((line) => line.prefix))
      this.flag(prefixTexts.noPrefix(), 'reply.prefix');
  }

  /** For an answer that certainly means `id`. `others` are the texts that would make it another fault. */
  checkWording(figures: Figures, id: TextId, ...others: TextId[]): void {
    const allowed = [id, ...others].flatMap((each) => textsAllowed(figures, each));
    if (this.isCalm && !allowed.some((text) => spellingIn(this.answer, text)))
      this.flag(wordingTexts.otherWords({ text: allowed[0] ?? '' }), 'reply.wording');
  }
}
