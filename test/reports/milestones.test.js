import t from 'tap';
import { renderHtml } from '#reports/html';
import { parseRecord } from '#reports/record-file';
import { renderTerminal } from '#reports/terminal';
import { renderRound } from '#reports/terminal/round';
import { sampleCase, sampleRecord } from './sample-record.js';

const { texts } = sampleRecord();
const milestone = (en, ...cases) => ({ en, title: { key: en }, cases });
const milestones = [milestone('Accounts', 'login.*'), milestone('Tables', 'group.*')];
const many = (clause, verdict, details) =>
  Array.from({ length: 10 }, (_, n) => sampleCase(`${clause}/case-${n}`, verdict, details));
const recordOf = (...cases) =>
  sampleRecord({
    milestones: milestones.map(({ title, cases }) => ({ title, cases })),
    texts: { ...texts, ...Object.fromEntries(milestones.map(({ en }) => [en, { en, es: en }])) },
    cases: cases.flat(),
    deaths: [],
  });
const shown = (record, verbose = false) =>
  renderTerminal(record, { language: 'en', colour: false, width: 100, verbose });

const NO_TABLES = [
  many('group.turn', 'fail'),
  many('group.points', 'blocked', { blockedBy: 'group.turn/case-0' }),
].flat();
const EARLY = recordOf(
  many('login.user', 'pass'),
  sampleCase('login.user/odd', 'fail'),
  many('reply.wording', 'pass'),
  NO_TABLES,
);

t.test('the next step is the earliest, not the dearest, and what is not written is one line', async (t) => {
  const text = shown(parseRecord(JSON.stringify(EARLY), 'record'));
  t.match(text, /^── Next step ─+\n\nAccounts/);
  t.match(
    text,
    /> Accounts +10 of 11 cases pass\n- Tables +not written yet.*\n√ Protocol and messages +done/,
  );
  t.match(text, /Next step: Accounts\. Fix first: login\.user\n$/);
  t.strictSame(text.match(/^.*group\..*$/gm), [
    '- Tables: not written yet, or nothing of it works (group.turn). --verbose shows why.',
  ]);
  t.match(shown(EARLY, true), 'group.turn/case-9');
});

t.test('the page folds it, and keeps the evidence', async (t) => {
  const page = renderHtml(EARLY, 'en');
  t.match(page, '<li class="fail next"><b>Accounts</b>');
  t.match(page, /<summary><span class="printed">Tables: not written yet.*group\.turn\/case-9/s);
});

t.test('a part that is not written is shown once it is next', async (t) => {
  const text = shown(recordOf(many('login.user', 'pass'), many('reply.wording', 'pass'), NO_TABLES));
  t.match(text, /^── Next step ─+\n\nTables.*× group\.turn {2}costs/s);
});

t.test(
  'a later fault that blocks an earlier step is fixed first, and an earlier one is waited for',
  async (t) => {
    const blocked = { blockedBy: 'server.survives/x' };
    const text = shown(
      recordOf(many('login.user', 'blocked', blocked), many('group.turn', 'blocked', blocked), [
        sampleCase('server.survives/x', 'fail'),
      ]),
    );
    t.match(text, /\? Tables +needs an earlier step/);
    t.match(text, 'Next step: Accounts. Fix first: server.survives');
  },
);

t.test('a finished server gets no list', async (t) => {
  const text = shown(
    recordOf(['login.user', 'reply.wording', 'group.turn'].flatMap((id) => many(id, 'pass'))),
  );
  t.notMatch(text, /Next step|Accounts/);
});

t.test('a server that only greets is told what to write, and no clause to fix', async (t) => {
  const young = { ...EARLY, stopped: 'unreadable', nextStep: { key: 'Tables' } };
  const text = shown(parseRecord(JSON.stringify(young), 'record'));
  t.match(text, /No grade.*\nNext step: Tables\n/);
  t.notMatch(text, 'Fix first');
});

t.test('a case that was not run is named, with its remedy beside the grade', async (t) => {
  const inapplicable = [{ id: 'login.user/many', remedy: { key: 'Tables' } }];
  const text = shown(parseRecord(JSON.stringify({ ...EARLY, inapplicable }), 'record'));
  t.match(text, /Not counted, as it does not apply.*login\.user\/many/);
  t.match(text, /Grade: .*\n(.+\n)*login\.user\/many was not run\. Tables/);
});

t.test('--watch names a warning, and counts it as fixed once it is gone', async (t) => {
  const [warned, clean] = ['warn', 'pass'].map((verdict) => recordOf(sampleCase('login.user/odd', verdict)));
  const look = { language: 'en', colour: false, width: 100, verbose: false };
  t.match(renderRound(undefined, warned, look), /Warnings.*\n\n! login\.user\/odd: /);
  t.match(renderRound(warned, clean, look), /gone: 1\n {2}\+ login\.user\/odd.*Cases fixed: 1\./s);
  t.match(renderRound(warned, warned, look), 'Cases fixed: 0.');
  t.notMatch(shown(warned, true), 'Expected');
});
