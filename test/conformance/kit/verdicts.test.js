import { createInterface } from 'node:readline';
import { check, defineSuite } from 'ruleta-bench';
import t from 'tap';
import { policyFor } from '#conformance/engine/suite';
import { described } from '#conformance/kit/mismatch';
import { serverOf } from '#reference-server/own-server';
import { say } from '#text/messages';
import bankSuite from '../../../examples/bank/suite.mjs';

/** A server that gives each line the answer of `answer`, if it has one. */
const answering = (answer, greeting) => () => (socket) => {
  if (greeting) socket.write(`${greeting}\n`);
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', (line) => {
      const reply = answer(line, socket);
      if (reply !== undefined) socket.write(`${reply}\n`);
    });
};
const echo = answering((line) => line);

async function judge(suite, create, options = {}) {
  const server = await serverOf(suite.name, create).startThrowaway();
  const { judge } = await suite.conformance();
  const setup = { target: server, foundPort: false, seed: 1, timeoutMs: 400, policy: await policyFor(suite) };
  const findings = await judge({ ...setup, ...options }).finally(server.close);
  const byId = (pick) => Object.fromEntries(findings.cases.map((each) => [each.id, pick(each)]));
  return {
    ...findings,
    verdicts: byId(({ verdict }) => verdict),
    said: byId(({ message }) => say(message, 'en')),
  };
}

const definition = (cases, rest) => ({
  name: 'sample',
  port: 7000,
  clauses: { c: 'work' },
  refusal: /^ERR/,
  cases,
  ...rest,
});
const talking = (name, talk, needs = {}) =>
  check(`c/${name}`, 'It works', needs, async (bench) => talk(await bench.client(), bench));
const suiteOf = (cases, rest) => defineSuite(definition(cases, rest));

t.test('each assertion fails with what was expected, what came, and the bytes', async (t) => {
  const wrong = {
    be: [async (a) => (await a.ask('x')).mustBe('y'), 'After “x”, expected “y”, and got “x”.'],
    lines: [async (a) => (await a.ask('x\ny', 'y')).mustBe('x'), 'expected “x”, and got “x\ny”'],
    match: [async (a) => (await a.ask('x')).mustMatch(/y/), 'a line like “…y…”'],
    accepted: [async (a) => (await a.ask('ERR')).mustBeAccepted(), 'expected no refusal'],
    refused: [
      async (a) => (await a.ask('x')).mustBeRefused({ control: await a.ask('y') }),
      'expected a refusal',
    ],
    told: [(a) => a.mustBeTold('x'), 'Expected “x”, and got only silence.'],
    untold: [async (a) => (await a.ask('* x\ny')) && a.mustNotBeTold('* x'), 'and got “* x”'],
    close: [(a) => a.mustClose(), 'the end of the connection'],
    own: [async (a, bench) => bench.fail('Bad {x|#|#} {{y}}', await a.ask('x')), 'Bad {x|#|#} {{y}}'],
  };
  const cases = Object.entries(wrong).map(([name, [talk]]) => talking(name, talk));
  const findings = await judge(suiteOf(cases, { unasked: /^\*/ }), echo);
  for (const [name, [, words]] of Object.entries(wrong)) {
    const { verdict, evidence } = findings.cases.find(({ id }) => id === `c/${name}`);
    t.same([verdict, evidence.length > 0], ['fail', true], name);
    t.match(findings.said[`c/${name}`], words);
  }
});

t.test('an unasked line is no reply, and is not lost', async (t) => {
  const early = talking('early', async (a) => {
    (await a.ask('* news\nOK')).mustBe('OK');
    await a.mustBeTold('* news');
  });
  t.match(await judge(suiteOf([early], { unasked: /^\*/ }), echo), { grade: { points: 100 } });
});

t.test('the author’s own faults cost nothing, and earn nothing', async (t) => {
  const cases = [
    talking('throws', (a) => a.misspelt()),
    talking('no-await', (a) => void a.mustBeTold('x')),
    talking('no-control', async (a) => (await a.ask('ERR')).mustBeRefused()),
    talking('refused-control', async (a) => {
      await a.ask('say yes');
      (await a.ask('say ERR')).mustBeRefused({ control: await a.ask('say ERR') });
    }),
    talking('builds-on-it', (a) => a.ask('x'), { requires: ['c/throws'] }),
  ];
  const { verdicts, grade } = await judge(suiteOf(cases, { refusal: /ERR/ }), echo);
  t.has(verdicts, {
    'c/throws': 'error',
    'c/no-await': 'error',
    'c/no-control': 'error',
    'c/refused-control': 'inconclusive',
    'c/builds-on-it': 'pass',
  });
  t.same([grade.causes, Math.round(grade.points + grade.unjudged)], [[], 100]);
});

t.test('a command that is never accepted is one failure, which blocks the rest', async (t) => {
  const refuses = async (a) => (await a.ask('ERR 1')).mustBeRefused({ control: await a.ask('ERR 2') });
  const cases = [
    talking('control', refuses),
    talking('plain', async (a) => (await a.ask('ERR 2')).mustBeAccepted()),
  ];
  const { verdicts } = await judge(suiteOf(cases), echo);
  t.has(verdicts, { 'c/control': 'blocked', 'c/plain': 'fail' });
});

t.test('a case that does not end is an error, sends no more, and the run goes on', async (t) => {
  const heard = [];
  let late;
  const forEver = (step) => async (a) => {
    for (;;) await step(a);
  };
  const cases = [
    talking('hangs', (a) => {
      late = a;
      return new Promise(() => {});
    }),
    talking(
      'asks',
      forEver((a) => a.ask('x')),
    ),
    talking(
      'catches',
      forEver(async (a) => a.read().catch(() => a.close())),
    ),
    talking('sends', (a) => {
      for (;;) a.sendRaw(Buffer.alloc(2 ** 20, 'x'));
    }),
    talking('after', (a) => {
      late.send('late');
      return a.ask('x');
    }),
  ];
  const listening = answering((line) => {
    heard.push(line);
    return line.slice(0, 9);
  });
  const findings = await judge(suiteOf(cases), listening);
  for (const name of ['hangs', 'asks', 'catches', 'sends']) {
    t.equal(findings.verdicts[`c/${name}`], 'error');
    t.match(
      findings.said[`c/${name}`],
      new RegExp(`verdicts.test.js:\\d+: .* c/${name} failed: It had not ended`),
    );
  }
  t.same([findings.verdicts['c/after'], heard.includes('late')], ['pass', false]);
  t.ok(findings.cases.every(({ transcript }) => transcript.length <= 200));
});

t.test('a pattern is spelt out where that can be done truly', async (t) => {
  for (const [pattern, words] of [
    [/^4\d\d /, '“4<digit><digit> …”'],
    [/^OK (\d+) \w+\.$/, '“OK <number> <word>.”'],
    [/^\+Ok\b.*/, '“+Ok…”'],
    [/5\$/, '“…5$…”'],
    [/^(YES|NO)$/, 'as a regular expression, /^(YES|NO)$/'],
    [/^\d{3}/, 'as a regular expression'],
    [/^OK(?! no)/, 'as a regular expression'],
    [/^colou?r/, 'as a regular expression'],
  ])
    t.match(say(described(pattern), 'en'), words);
  t.equal(say(described(/^\d+$/), 'es'), 'una línea como «<número>»');
});

t.test('a case is blocked by what it requires, also from afar and by itself', async (t) => {
  const suite = suiteOf([
    talking('first', async (a) => (await a.ask('x')).mustBe('y')),
    talking('second', (a) => a.ask('x'), { requires: ['c/first'] }),
    talking('third', (a) => a.ask('x'), { requires: ['c/second'] }),
  ]);
  const third = ({ cases }) => cases.find(({ id }) => id === 'c/third');
  t.has(third(await judge(suite, echo)), { verdict: 'blocked', blockedBy: 'c/first' });
  t.has(third(await judge(suite, echo, { selects: (id) => id === 'c/third' })), { verdict: 'blocked' });
});

t.test('a silent server passes nothing', async (t) => {
  const silent = answering(() => undefined);
  const cases = [talking('quiet', (a) => a.mustNotBeTold(/x/)), talking('asks', (a) => a.ask('x'))];
  t.has(await judge(suiteOf(cases), silent), {
    verdicts: { 'c/quiet': 'blocked', 'c/asks': 'fail' },
    grade: { points: 0, unjudged: 0 },
  });
  t.has(await judge(bankSuite, silent), {
    grade: { points: 0, unjudged: 0, causes: [{ clause: 'connection.login' }] },
  });
});

t.test('refusing everything, or accepting it, earns under 10 points', async (t) => {
  for (const reply of ['ERR', 'OK']) {
    const { grade } = await judge(
      bankSuite,
      answering(() => reply, 'BANK 1'),
    );
    t.ok(grade.points < 10, `${reply}: ${grade.points}`);
  }
});

t.test('a server that stops answering has hung, even with no greeting to miss', async (t) => {
  let isStuck = false;
  const hangs = answering((line) => {
    isStuck ||= line === 'boom';
    return isStuck ? undefined : line;
  });
  const cases = [talking('plain', (a) => a.ask('x')), talking('boom', (a) => a.ask('boom'))];
  t.has(await judge(suiteOf(cases), hangs), {
    verdicts: { 'c/plain': 'pass', 'server.survives/whole-run': 'fail' },
    deaths: [{ kind: 'hung' }],
  });
});

t.test('criteria keep their points, and an author may weigh a supplied clause', async (t) => {
  const criteria = {
    one: { title: 'One', weight: 6, clauses: { c: 'work' } },
    two: { title: { en: 'Two', es: 'Dos' }, weight: 4, clauses: { 'server.survives': 'live' } },
  };
  const suite = suiteOf([talking('x', async (a) => (await a.ask('x')).mustBe('y'))], {
    clauses: undefined,
    criteria,
  });
  t.has(await judge(suite, echo), { grade: { points: 4, outOf: 10 } });
});

t.test('a mistake in a suite is told', async (t) => {
  const fine = talking('x', () => {});
  const mistakes = [
    [() => suiteOf([fine], { prot: 1 }), /does not take "prot".*port/],
    [() => suiteOf([fine], { port: '80' }), /"port" must be a whole number/],
    [() => suiteOf([fine, fine]), /"c\/x" is declared twice/],
    [() => suiteOf([[fine]]), /"cases" must be a list of what check/],
    [() => suiteOf([fine], { clauses: { cc: 'work' } }), /"c", which is not declared/],
    [() => suiteOf([fine], { clauses: { c: 'work', d: 'rest' } }), /"d" has no case/],
    [() => suiteOf([fine], { clauses: { c: { en: 'work' } } }), /c: "must" must be a text/],
    [() => suiteOf([fine], { clauses: { c: { must: 'work', weight: -1 } } }), /"weight" must be a number/],
    [() => suiteOf([fine], { clauses: undefined }), /either "clauses", or "criteria"/],
    [() => suiteOf([fine], { login: { steps: (name) => [name, 'OK'] } }), /list of pairs/],
    [() => suiteOf([fine], { model: { start() {} } }), /"model.moves" must be a function/],
    [() => suiteOf([talking('y', () => {}, { requires: ['c/z'] })]), /which is no case or clause/],
    [() => suiteOf([talking('y', () => {}, { requires: ['c/x'] }), fine]), /does not run before it/],
    [() => talking('y', () => {}, { stage: 'rogh' }), /does not take "rogh".*rough/],
    [() => check('c/y', 'It works'), /"run" must be a function/],
  ];
  for (const [define, message] of mistakes) t.throws(define, message);
});
