import type { ComponentChild } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { deathsOf, REMARK_VERDICTS, type Remark, remarksOf, type ToldDeath } from '../digest.js';
import { phrases, titles } from '../phrases.js';
import { caseLink } from './case.js';
import { el } from './page.js';
import { folded, type Part, type Sheet } from './sheet.js';

const DEATHS_IN_SIGHT = 3;

const texts = defineTexts('report.htmlRemarks', {
  moreDeaths: { en: 'Other times that it went down: {count}', es: 'Otras caídas: {count}' },
});

function deathEntry({ headline, message, output, restarted }: ToldDeath, sheet: Sheet): ComponentChild {
  return el(
    '.entry',
    el(
      'p',
      el('strong', headline),
      ' ',
      sheet.recorded(message),
      ' ',
      restarted && sheet.own(phrases.restarted()),
    ),
    output.length > 0 && [el('p.soft', sheet.own(phrases.lastOutput())), el('pre', output.join('\n'))],
  );
}

export function deathsPart(sheet: Sheet): Part[] {
  const entries = deathsOf(sheet).map((death) => deathEntry(death, sheet));
  if (entries.length === 0) return [];
  const rest = entries.slice(DEATHS_IN_SIGHT);
  const more = el('span.printed', sheet.own(texts.moreDeaths({ count: rest.length })));
  const card = el('.card', entries.slice(0, DEATHS_IN_SIGHT), rest.length > 0 && folded(more, rest));
  return [{ id: 'deaths', title: sheet.own(titles.deaths()), body: [card] }];
}

function remarkEntry({ summary, cases, where }: Remark, sheet: Sheet): ComponentChild {
  const [{ verdict, hint, id }] = cases;
  const links = cases.map((result) => caseLink(result, sheet));
  return el(
    '.entry',
    el('p', sheet.badge(verdict), ' ', summary),
    hint && el('p.soft', sheet.recorded(hint)),
    cases.length > 1 ? folded(el('span.printed', where), links) : el('p', sheet.link('case', id)),
  );
}

export function remarkParts(sheet: Sheet): Part[] {
  return REMARK_VERDICTS.flatMap((verdict) => {
    const entries = remarksOf(verdict, sheet).map((remark) => remarkEntry(remark, sheet));
    if (entries.length === 0) return [];
    return { id: verdict, title: sheet.own(titles[verdict]()), body: [el('.card', entries)] };
  });
}
