import { defineTexts } from '../../protocol/text.js';
import { plainText } from '../../protocol/visible.js';
import type { CaseResult, Cause } from '../record.js';
import { caseDetail, rerunLine } from './case-detail.js';
import { type Page, spaced } from './page.js';

const texts = defineTexts('report.failures', {
  oneFix: { en: 'The fix worth most points', es: 'El arreglo que más puntos vale' },
  twoFixes: { en: 'The two fixes worth most points', es: 'Los dos arreglos que más puntos valen' },
  threeFixes: { en: 'The three fixes worth most points', es: 'Los tres arreglos que más puntos valen' },
  title: { en: 'Failures, by root cause', es: 'Fallos, por causa de origen' },
  must: { en: 'The server must {title}.', es: 'El servidor debe {title}.' },
  worth: { en: 'up to {points}', es: 'hasta {points}' },
  costs: { en: 'costs {points}', es: 'cuesta {points}' },
  alsoFailed: { en: 'Also failed:', es: 'También fallan:' },
  blocksOne: {
    en: 'It blocks 1 case, counted in its cost: {clauses}',
    es: 'Bloquea 1 caso, incluido en su coste: {clauses}',
  },
  blocks: {
    en: 'It blocks {count} cases, counted in its cost: {clauses}',
    es: 'Bloquea {count} casos, incluidos en su coste: {clauses}',
  },
});

const FIX_TITLES = [texts.oneFix(), texts.twoFixes(), texts.threeFixes()];
const MOST_CLAUSES_NAMED = 5;

function casesNamed(ids: readonly string[], page: Page): CaseResult[] {
  return ids.flatMap((id) => page.record.cases.find((result) => result.id === id) ?? []);
}

function requirement({ clause }: Cause, indent: string, page: Page): string[] {
  const title = page.record.clauses.find(({ id }) => id === clause)?.title;
  return title ? page.paragraph(indent, page.own(texts.must({ title: page.recorded(title) }))) : [];
}

export function bestFixes(page: Page): Cause[] {
  return page.record.grade.causes.filter(({ points }) => points > 0).slice(0, FIX_TITLES.length);
}

export function fixesSection(page: Page): string[] {
  const { bold, dim, green } = page.colours;
  const fixes = bestFixes(page).map((cause, index) => {
    const hint = casesNamed(cause.failed, page)[0]?.hint;
    const worth = page.own(texts.worth({ points: page.points(cause.points) }));
    return [
      `${index + 1}. ${bold(plainText(cause.clause))}  ${green(worth)}`,
      ...requirement(cause, '   ', page),
      ...(hint ? page.paragraph('   ', page.recorded(hint), { text: dim }) : []),
    ];
  });
  return page.section(FIX_TITLES[fixes.length - 1] ?? texts.oneFix(), spaced(fixes));
}

function otherFailures(others: readonly CaseResult[], page: Page): string[] {
  if (others.length === 0) return [];
  const lines = others.flatMap(({ id, message }) =>
    page.paragraph('    - ', `${plainText(id)}: ${page.recorded(message)}`),
  );
  return [`  ${page.own(texts.alsoFailed())}`, ...lines];
}

function blockedCases(cause: Cause, page: Page): string[] {
  const blocked = casesNamed(cause.blocked, page);
  const [first] = blocked;
  if (!first) return [];
  const all = [...new Set(blocked.map(({ clause }) => clause))];
  const clauses = [
    ...all.slice(0, MOST_CLAUSES_NAMED),
    ...(all.length > MOST_CLAUSES_NAMED ? ['…'] : []),
  ].join(', ');
  const sentence = (blocked.length === 1 ? texts.blocksOne : texts.blocks)({
    count: blocked.length,
    clauses,
  });
  const count = page.paragraph('  ', page.own(sentence));
  if (cause.failed.length > 0) return count;
  // The clause's own cases did not run, so a blocked one must tell what went wrong.
  return [
    ...count,
    ...page.paragraph('    ', page.recorded(first.message)),
    rerunLine(`${cause.clause}/*`, page),
  ];
}

function causeBlock(cause: Cause, page: Page): string[] {
  const { bold, red } = page.colours;
  const failed = casesNamed(cause.failed, page);
  const inFull = page.showsEveryCase ? failed.length : 1;
  const cost = page.own(texts.costs({ points: page.points(cause.points) }));
  return spaced([
    [red(`${bold(`× ${plainText(cause.clause)}`)}  ${cost}`), ...requirement(cause, '  ', page)],
    ...failed.slice(0, inFull).map((result) => caseDetail(result, page)),
    [...otherFailures(failed.slice(inFull), page), ...blockedCases(cause, page)],
  ]);
}

export function failuresSection(page: Page): string[] {
  return page.section(
    texts.title(),
    spaced(page.record.grade.causes.map((cause) => causeBlock(cause, page))),
  );
}
