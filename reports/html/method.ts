import type { ComponentChild } from 'preact';
import { defineTexts } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';
import { type Reading, VERDICTS } from '../record.js';
import { policyOf } from '../recorded-policy.js';
import { shellWord } from '../rerun.js';
import { lastLines } from '../server-output.js';
import { el } from './elements.js';
import { facts, folded, type Part, type ReportPage } from './report-page.js';

const OUTPUT_LINES = 100;

const meanings = defineTexts('report.meaning', {
  pass: { en: 'Observed, and right.', es: 'Se observó y es correcto.' },
  warn: {
    en: 'Allowed, but worth telling. It costs nothing.',
    es: 'Se admite, pero conviene saberlo. No resta.',
  },
  fail: { en: 'Observed, and against a clause.', es: 'Se observó e incumple una cláusula.' },
  blocked: {
    en: 'An earlier failure kept it from running. Its points are lost to that failure.',
    es: 'Un fallo anterior impidió probarlo. Sus puntos se pierden por ese fallo.',
  },
  inconclusive: {
    en: 'There was no way to observe it. Not judged.',
    es: 'No hubo forma de observarlo. Queda sin juzgar.',
  },
  skipped: { en: 'Left out of the run. Not judged.', es: 'Excluido de la ejecución. Queda sin juzgar.' },
  error: { en: 'The bench’s own fault. Not judged.', es: 'Un fallo del propio banco. Queda sin juzgar.' },
});

const texts = defineTexts('report.method', {
  title: { en: 'How it was judged', es: 'Cómo se ha evaluado' },
  scoring: {
    en: 'Each clause has a fixed share of its criterion. It earns that share times the fraction of its cases that passed, and half of that if any of them failed. What was not judged is neither earned nor lost: it makes the grade a range.',
    es: 'Cada cláusula vale una parte fija de su criterio. Obtiene esa parte por la fracción de sus casos superados, y la mitad si alguno ha fallado. Lo que no se juzga ni se gana ni se pierde: convierte la nota en un intervalo.',
  },
  command: { en: 'Command', es: 'Comando' },
  bench: { en: 'Bench', es: 'Banco' },
  dialect: { en: 'Dialect', es: 'Dialecto' },
  server: { en: 'Server', es: 'Servidor' },
  client: { en: 'Client', es: 'Cliente' },
  clientOutput: { en: 'The client’s screen', es: 'La pantalla del cliente' },
  strict: { en: 'Policy', es: 'Política' },
  isStrict: { en: 'Strict: every warning is a failure.', es: 'Estricta: todo aviso es un fallo.' },
  without: { en: 'Left out', es: 'Se excluye' },
  weights: { en: 'Own weights', es: 'Pesos propios' },
  figures: { en: 'Figures', es: 'Cifras' },
  readings: {
    en: 'How the server settles what the statement leaves open',
    es: 'Cómo resuelve el servidor lo que el enunciado deja abierto',
  },
  output: { en: 'The last that the server printed', es: 'Lo último que escribió el servidor' },
});

function settings(values: object): ComponentChild {
  const pairs = Object.entries(values).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return pairs.length > 0 && el('code', plainText(pairs.join(', ').replaceAll('"', '')));
}

function runFacts(page: ReportPage): ComponentChild {
  const { invocation, version, discovered, dialect, judged } = page.record;
  const discovery = Object.keys(dialect).length > 0 ? texts.dialect() : texts[judged ?? 'server']();
  const { strict, without, weights, figures } = policyOf(page.record);
  return facts([
    [page.own(texts.command()), el('code.command', invocation.map(shellWord).join(' '))],
    [page.own(texts.bench()), plainText(`ruleta-bench ${version}`)],
    [page.own(discovery), discovered.map((message) => page.recorded(message)).join(' ')],
    [page.own(texts.strict()), strict && page.own(texts.isStrict())],
    [page.own(texts.without()), without.length > 0 && el('code', plainText(without.join(', ')))],
    [page.own(texts.weights()), settings({ ...weights.criteria, ...weights.clauses })],
    [page.own(texts.figures()), settings(figures)],
  ]);
}

function readingsList(page: ReportPage): ComponentChild {
  const { openPoints, strict } = policyOf(page.record);
  const all = page.record.cases.flatMap(({ readings }) => readings);
  const distinct = new Map<string, Reading>(all.map((each) => [`${each.point}: ${each.reading}`, each]));
  const sorted = [...distinct].sort(([a], [b]) => (a < b ? -1 : 1));
  const items = sorted.map(([name, { point, reading, message }]) => {
    const worth = VERDICTS.find((verdict) => verdict === openPoints[point]?.[reading]) ?? 'pass';
    const verdict = strict && worth === 'warn' ? 'fail' : worth;
    return el(
      'p.case',
      page.badge(verdict),
      ' ',
      page.recorded(message),
      ' ',
      el('code.soft', plainText(name)),
    );
  });
  return items.length > 0 && folded(page.own(texts.readings()), items);
}

export function methodPart(page: ReportPage): Part[] {
  const { cases, launch, stopped } = page.record;
  const output = lastLines(launch?.output ?? '', OUTPUT_LINES).map(plainText);
  const seen = VERDICTS.filter((verdict) => cases.some((result) => result.verdict === verdict));
  const legend = seen.map((verdict) => el('p', page.badge(verdict), ' ', page.own(meanings[verdict]())));
  const card = el(
    '.card.unbroken',
    page.isGraded && el('p', page.own(texts.scoring())),
    stopped !== 'unreachable' && el('.entry', legend),
    el('.entry', runFacts(page)),
    readingsList(page),
    output.length > 0 &&
      folded(
        page.own(page.record.judged ? texts.clientOutput() : texts.output()),
        el('pre', output.join('\n')),
      ),
  );
  return [{ id: 'method', title: page.own(texts.title()), body: [card] }];
}
