// What the formats that a grader's program reads hold until a run has a result.
import { defineTexts, type Language, say } from '../text/messages.js';
import { renderJson } from './json.js';

const texts = defineTexts('report.unfinished', {
  note: {
    en: 'No grade: the bench has not finished this run. If it has ended, its output says why.',
    es: 'Sin nota: el banco no ha terminado esta ejecución. Si ya se ha detenido, su salida dice por qué.',
  },
});

/** The note is our own, and needs no escaping. */
export function unfinishedReports(language: Language): Partial<Record<string, string>> {
  const note = say(texts.note(), language);
  const counts = 'tests="1" failures="0" errors="1" skipped="0"';
  return {
    tap: `TAP version 13\nBail out! ${note}\n`,
    gradescope: renderJson({ score: 0, output: note, output_format: 'text', tests: [] }),
    vpl: `<|--\n>${note}\n--|>\n`,
    junit: `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="ruleta-bench" ${counts}>
  <testsuite name="run" ${counts}>
    <testcase classname="run" name="run/finishes"><error message="${note}" type="unfinished">${note}</error></testcase>
  </testsuite>
</testsuites>
`,
  };
}
