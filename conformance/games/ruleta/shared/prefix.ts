import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { type Prefix, spellingOf } from '../../../../protocol/ruleta/prefix.js';
import { defineTexts, fail } from '../../../kit/engine.js';
import type { Bench } from '../bench.js';

export const prefixTexts = defineTexts('ruleta.prefix', {
  noPrefix: { en: 'The answer has no prefix.', es: 'La respuesta no lleva prefijo.' },
  misspelt: { en: 'The prefix is written “{prefix}”.', es: 'El prefijo se escribe «{prefix}».' },
});

/** Some prefix, spelt as the statement allows. */
export function mustHavePrefix(bench: Bench, answer: Answer): Prefix | undefined {
  const { lines } = answer.reply;
  const about = lines.find((line) => line.prefix && (line.cues.has('hit') || line.cues.has('miss')));
  const prefix = (answer.played ? about?.prefix : undefined) ?? answer.headline?.prefix;
  if (
    !prefix &&
    // A new game of the same phrase reads as a panel of the last.
    (answer.opening || answer.reply.panels.length > 0) &&
    answer.sent.toUpperCase() === bench.remote.dialect.commands.solo?.toUpperCase()
  ) {
    bench.reading('extra-text', 'bare-panel', answer);
    return undefined;
  }
  if (!prefix) fail(prefixTexts.noPrefix(), answer);
  const spelling = spellingOf(prefix) ?? fail(prefixTexts.misspelt({ prefix: prefix.text }), answer);
  bench.reading('prefix-spelling', spelling, answer);
  bench.reading(
    'extra-text',
    lines.every((line) => line.prefix || (line.hasPanel && !line.text)) ? 'none' : 'extra',
    answer,
  );
  return prefix;
}
