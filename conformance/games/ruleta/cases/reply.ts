import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Prefix, spellingOf } from '../../../../protocol/ruleta/prefix.js';
import { defineTexts } from '../../../../text/messages.js';
import { aside, fail } from '../../../engine/case.js';
import { isRefusal } from '../assertions.js';
import { type Bench, checksAt, type RuletaCase } from '../bench.js';
import { findings } from '../findings.js';
import { junkInLobby } from '../scenes/samples.js';
import { needsTwoStepLogin } from '../states.js';
import { ANSWER_KINDS, type AnswerKind } from './answers.js';

const texts = defineTexts('ruleta.reply', {
  opensWith: {
    en: 'The answer to {what} opens with {prefix}',
    es: 'La respuesta a {what} empieza por {prefix}',
  },
  reads: { en: 'The answer to {what} says “{text}”', es: 'La respuesta a {what} dice «{text}»' },
  noPrefix: { en: 'The answer has no prefix.', es: 'La respuesta no lleva prefijo.' },
  misspelt: { en: 'The prefix is written “{prefix}”.', es: 'El prefijo se escribe «{prefix}».' },
  refusesUnderOk: { en: 'It refuses, but under “{prefix}”.', es: 'Rechaza, pero con «{prefix}».' },
  acceptsUnderErr: { en: 'It accepts, but under “{prefix}”.', es: 'Acepta, pero con «{prefix}».' },
  otherWords: { en: 'The answer does not say “{text}”.', es: 'La respuesta no dice «{text}».' },
});

const INVALID = 'Mensaje no válido';

/** Some prefix, spelt as the statement allows. */
export function mustHavePrefix(bench: Bench, answer: Answer): Prefix | undefined {
  const { lines } = answer.reply;
  const about = lines.find((line) => line.prefix && (line.cues.has('hit') || line.cues.has('miss')));
  const prefix = (answer.played ? about?.prefix : undefined) ?? answer.headline?.prefix;
  if (
    !prefix &&
    answer.opening &&
    answer.sent.toUpperCase() === bench.remote.dialect.commands.solo?.toUpperCase()
  ) {
    bench.reading('extra-text', 'bare-panel', answer);
    return undefined;
  }
  if (!prefix) fail(texts.noPrefix(), answer);
  const spelling = spellingOf(prefix) ?? fail(texts.misspelt({ prefix: prefix.text }), answer);
  bench.reading('prefix-spelling', spelling, answer);
  bench.reading(
    'extra-text',
    lines.every((line) => line.prefix || (line.hasPanel && !line.text)) ? 'none' : 'extra',
    answer,
  );
  return prefix;
}

async function sampleOf(bench: Bench, kind: AnswerKind): Promise<{ answer: Answer; refused: boolean }> {
  const { answer, control } = await kind.sample(bench);
  if (answer.missing) aside(findings[answer.missing]());
  return { answer, refused: kind.refuses && isRefusal(bench, answer, control) };
}

/** The prefix must match what the server did, even where it did the wrong thing. */
function prefixCase(kind: AnswerKind): RuletaCase {
  const expected = texts.opensWith({ what: kind.title, prefix: kind.refuses ? '-Err.' : '+Ok.' });
  return checksAt(kind.stage)(`reply.prefix/${kind.id}`, expected, async (bench) => {
    const { answer, refused } = await sampleOf(bench, kind);
    const prefix = mustHavePrefix(bench, answer);
    if (prefix?.says === 'ok' && refused) fail(texts.refusesUnderOk({ prefix: prefix.text }), answer);
    if (prefix?.says !== 'err' || refused) return;
    // The statement does not say which prefix a lost group game takes.
    if (kind.id === 'group-lost') return;
    // A server that turns down what it should take is right to do so under -Err.
    if (kind.id === 'lost') bench.restsOn('solo.solve-wrong/ends-the-game');
    if (answer.headline?.cues.has('refused') && !answer.played) bench.restsOn(kind.clause);
    fail(texts.acceptsUnderErr({ prefix: prefix.text }), answer);
  });
}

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

export const replyCases: readonly RuletaCase[] = [
  ...ANSWER_KINDS.map(prefixCase),
  ...ANSWER_KINDS.flatMap((kind) => (kind.texts[0] ? [wordingCase(kind, kind.texts[0])] : [])),
  checksAt('junk')(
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
