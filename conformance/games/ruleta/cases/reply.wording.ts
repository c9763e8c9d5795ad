import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { aside, defineTexts, fail } from '../../../kit/engine.js';
import { isRefusal } from '../assertions.js';
import { checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { ANSWER_KINDS, type AnswerKind, sampleOf } from '../shared/answer-kinds.js';
import { junkInLobby } from '../shared/samples.js';
import { needsTwoStepLogin } from '../states.js';

const check = checksAt('junk');

const INVALID = 'Mensaje no válido';

const texts = defineTexts('ruleta.reply.wording', {
  reads: { en: 'The answer to {what} says “{text}”', es: 'La respuesta a {what} dice «{text}»' },
  otherWords: { en: 'The answer does not say “{text}”.', es: 'La respuesta no dice «{text}».' },
});

/** A wrong encoding turns an accented letter into one or two of anything. */
function spellingIn(answer: Answer, text: string): 'exact' | 'no-accents' | 'other-case' | undefined {
  const said = answer.reply.text.replace(/\s+/g, ' ');
  const loose = `${text.replace(/\P{ASCII}/gu, '\\S{0,3}')}(?![a-z])`;
  if (new RegExp(`${text}(?![a-z])`).test(said)) return 'exact';
  if (new RegExp(loose).test(said)) return 'no-accents';
  return new RegExp(`(?<!no )${loose}`, 'i').test(said) ? 'other-case' : undefined;
}

function wordingCase(kind: AnswerKind, first: string): RuletaCase {
  const expected = texts.reads({ what: kind.title, text: first });
  return checksAt(kind.stage)(`reply.wording/${kind.id}`, expected, async (bench) => {
    if (kind.clause === 'login.user') needsTwoStepLogin(bench);
    const { answer, refused } = await sampleOf(bench, kind);
    for (const text of kind.texts) {
      const spelling = spellingIn(answer, text);
      if (!spelling) continue;
      if (kind.texts.length > 1)
        bench.reading('vowel-answer', text === first ? 'vocal' : 'consonante', answer);
      return bench.reading('text-spelling', spelling, answer);
    }
    const saysSomethingElse = answer.headline?.cues.has('hit') && kind.clause === 'solo.miss';
    if (refused !== kind.refuses || saysSomethingElse) aside(findings.needs({ cause: kind.clause }));
    if (kind.id === 'lost' && answer.stance === 'refused')
      bench.restsOn('solo.solve-wrong/lost', 'solo.solve-wrong/ends-the-game');
    fail(texts.otherWords({ text: first }), answer);
  });
}

export const replyWording: readonly RuletaCase[] = [
  ...ANSWER_KINDS.flatMap((kind) => (kind.texts[0] ? [wordingCase(kind, kind.texts[0])] : [])),
  check(
    'reply.wording/unknown-command',
    {
      en: `An unknown command is refused, best with the rubric’s “${INVALID}”`,
      es: `Un comando desconocido se rechaza, mejor con el «${INVALID}» de la rúbrica`,
    },
    async (bench) => {
      const { answer } = await bench.watch(junkInLobby);
      if (!isRefusal(bench, answer)) aside(findings.needs({ cause: 'command.unknown' }));
      if (!spellingIn(answer, INVALID)) bench.warn(texts.otherWords({ text: INVALID }), answer);
    },
  ),
];
