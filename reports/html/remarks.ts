import type { ComponentChild } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { deathsOf, REMARK_VERDICTS, type Remark, remarksOf, type ToldDeath } from '../failure-facts.js';
import { sentences, titles } from '../texts.js';
import { caseLink } from './case.js';
import { el } from './elements.js';
import { folded, type Part, type ReportPage } from './report-page.js';

const DEATHS_IN_SIGHT = 3;

const texts = defineTexts('report.htmlRemarks', {
  moreDeaths: { en: 'Other times that it went down: {count}', es: 'Otras caídas: {count}' },
});

function deathEntry({ headline, message, output, restarted }: ToldDeath, page: ReportPage): ComponentChild {
  return el(
    '.entry',
    el(
      'p',
      el('strong', headline),
      ' ',
      page.recorded(message),
      ' ',
      restarted && page.own(sentences.restarted()),
    ),
    output.length > 0 && [el('p.soft', page.own(sentences.lastOutput())), el('pre', output.join('\n'))],
  );
}

export function deathsPart(page: ReportPage): Part[] {
  const entries = deathsOf(page).map((death) => deathEntry(death, page));
  if (entries.length === 0) return [];
  const rest = entries.slice(DEATHS_IN_SIGHT);
  const more = el('span.printed', page.own(texts.moreDeaths({ count: rest.length })));
  const card = el('.card', entries.slice(0, DEATHS_IN_SIGHT), rest.length > 0 && folded(more, rest));
  return [{ id: 'deaths', title: page.own(titles.deaths()), body: [card] }];
}

function remarkEntry({ summary, cases, where }: Remark, page: ReportPage): ComponentChild {
  const [{ verdict, hint, id }] = cases;
  const links = cases.map((result) => caseLink(result, page));
  return el(
    '.entry',
    el('p', page.badge(verdict), ' ', summary),
    hint && el('p.soft', page.recorded(hint)),
    cases.length > 1 ? folded(el('span.printed', where), links) : el('p', page.link('case', id)),
  );
}

export function remarkParts(page: ReportPage): Part[] {
  return REMARK_VERDICTS.flatMap((verdict) => {
    const entries = remarksOf(verdict, page).map((remark) => remarkEntry(remark, page));
    if (entries.length === 0) return [];
    return { id: verdict, title: page.own(titles[verdict]()), body: [el('.card', entries)] };
  });
}
