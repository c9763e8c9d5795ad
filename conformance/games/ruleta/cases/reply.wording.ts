import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Figures, TEXT_IDS } from '../../../../protocol/ruleta/figures.js';
import {
  garbled,
  isTelling,
  literally,
  STATEMENT_TEXTS,
  textsAllowed,
} from '../../../../protocol/ruleta/fixed-texts.js';
import { aside, defineTexts, fail } from '../../../kit/engine.js';
import { isRefusal } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { ANSWER_KINDS, type AnswerKind, sampleOf } from '../shared/answer-kinds.js';
import { junkInLobby } from '../shared/samples.js';
import { needsTwoStepLogin } from '../states.js';

const check = checksAt('junk');

const INVALID = STATEMENT_TEXTS['unknown-command'];

export const wordingTexts = defineTexts('ruleta.reply.wording', {
  reads: { en: 'The answer to {what} says “{text}”', es: 'La respuesta a {what} dice «{text}»' },
  otherWords: { en: 'The answer does not say “{text}”.', es: 'La respuesta no dice «{text}».' },
});

export function spellingIn(answer: Answer, text: string): 'exact' | 'no-accents' | 'other-case' | undefined {
  // A short text could be found in the prefix, or inside any word.
  const said = answer.reply.text.replace(/^\s*(?:\+[O0]k|[-–]Err)\./gim, ' ').replace(/\s+/g, ' ');
  const start = isTelling(text) ? '' : '(?<![A-Za-z])';
  const words = text.replace(/(?<=[^.])\.$/, '');
  const end = /\w$/.test(words) ? '(?![a-z])' : '';
  const has = (pattern: string, flags = ''): boolean =>
    new RegExp(start + pattern + end, `u${flags}`).test(said);
  if (has(literally(words))) return 'exact';
  if (has(garbled(words))) return 'no-accents';
  return has(`(?<!no |not )${garbled(words)}`, 'i') ? 'other-case' : undefined;
}

function wordingCase(kind: AnswerKind, allowed: readonly string[]): RuletaCase {
  const [first = ''] = allowed;
  const expected = wordingTexts.reads({ what: kind.title, text: first });
  return checksAt(kind.stage)(`reply.wording/${kind.id}`, expected, async (bench) => {
    if (kind.clause === 'login.user') needsTwoStepLogin(bench);
    const { answer, refused } = await sampleOf(bench, kind);
    for (const text of allowed) {
      const spelling = spellingIn(answer, text);
      if (!spelling) continue;
      if (allowed.length > 1) bench.reading('vowel-answer', text === first ? 'vocal' : 'consonante', answer);
      return bench.reading('text-spelling', spelling, answer);
    }
    const saysSomethingElse = answer.headline?.cues.has('hit') && kind.clause === 'solo.miss';
    if (refused !== kind.refuses || saysSomethingElse) aside(findings.needs({ cause: kind.clause }));
    if (kind.id === 'lost' && answer.stance === 'refused')
      bench.restsOn('solo.solve-wrong/lost', 'solo.solve-wrong/ends-the-game');
    fail(wordingTexts.otherWords({ text: first }), answer);
  });
}

/** Only the rubric of the original statement gives this text, so other words are a warning. */
const unknownCommand = check(
  'reply.wording/unknown-command',
  {
    en: `An unknown command is refused, best with the rubric’s “${INVALID}”`,
    es: `Un comando desconocido se rechaza, mejor con el «${INVALID}» de la rúbrica`,
  },
  async (bench) => {
    const { answer } = await bench.watch(junkInLobby);
    if (!isRefusal(bench, answer)) aside(findings.needs({ cause: 'command.unknown' }));
    if (!spellingIn(answer, INVALID)) bench.warn(wordingTexts.otherWords({ text: INVALID }), answer);
  },
);

export function replyWording(figures: Figures): RuletaCase[] {
  return TEXT_IDS.flatMap((id) => {
    if (id === 'unknown-command' && !figures.texts?.[id]) return unknownCommand;
    return ANSWER_KINDS.filter((kind) => kind.id === id).map((kind) =>
      wordingCase(kind, textsAllowed(figures, id)),
    );
  });
}
