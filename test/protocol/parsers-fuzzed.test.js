// The bench's own parsers under damaged input. PARSER_RUNS sets the runs of each property, for a longer search.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { stringify } from 'yaml';
import { bytesOf, expand } from '#conformance/engine/fuzz/script';
import { parseScripts } from '#conformance/engine/fuzz/script-file';
import { applyPolicy } from '#conformance/engine/rubric';
import { gradeOf } from '#conformance/engine/scoring';
import { CLAUSES, CRITERIA } from '#conformance/games/ruleta/clauses';
import { SYMBOLS, Syntax } from '#conformance/games/ruleta/fuzz/syntax';
import { decode } from '#protocol/encoding';
import { frame, SEND_FRAMINGS, sniffFraming, Unframer } from '#protocol/framing';
import { startingDialect } from '#protocol/ruleta/client/dialect';
import { dialectDocument } from '#protocol/ruleta/client/dialect-document';
import { readDialectFile } from '#protocol/ruleta/client/dialect-file';
import { letterOutcomeOf, solveOutcomeOf } from '#protocol/ruleta/meaning';
import { countsIn } from '#protocol/ruleta/numbers';
import { readReply } from '#protocol/ruleta/reply';
import { Vocabulary } from '#protocol/ruleta/vocabulary';
import { scoreboardIn, winnersIn } from '#protocol/ruleta/winner';
import { parseRecord } from '#reports/record-file';
import { renderTerminal } from '#reports/terminal';
import { UserError } from '#text/messages';
import { sampleRecord } from '../reports/sample-record.js';
import { loadRuletaPolicy } from '../support/games.js';

const SEEDED = { seed: 2050, numRuns: Number(process.env.PARSER_RUNS ?? 150) };
const file = join(t.testdir(), 'input');

const scraps = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'\n\t :-*&![]{}"\'|>%#,.\\19añ\0\x1b'), maxLength: 6 }),
  fc.constantFrom('__proto__', '1e999', '-1', '.nan', 'null', '&a', '*a', '<<: ', '{user}', '..9}', '😀'),
);

/** The sample with a few stretches replaced. */
const spliced = (sample) =>
  fc
    .array(fc.tuple(fc.nat(sample.length), fc.nat(6), scraps), { minLength: 1, maxLength: 2 })
    .map((edits) =>
      edits.reduce((text, [at, cut, scrap]) => text.slice(0, at) + scrap + text.slice(at + cut), sample),
    );

function pathsOf(value, path = []) {
  const inner = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [
    ...(path.length > 0 ? [path] : []),
    ...inner.flatMap(([key, each]) => pathsOf(each, [...path, key])),
  ];
}

/** The document, damaged as text or with one value replaced. */
function damaged(document, write) {
  const values = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.nat(300), fc.boolean(), scraps);
  const replaced = fc.tuple(fc.constantFrom(...pathsOf(document)), values).map(([path, value]) => {
    const copy = structuredClone(document);
    path.slice(0, -1).reduce((part, key) => part[key], copy)[path.at(-1)] = value;
    return write(copy);
  });
  return fc.noBias(fc.oneof(spliced(write(document)), replaced));
}

/** Each input is refused with an error for the user, or gives something that `isUsable`. */
function readsOrRefuses(name, inputs, read, isUsable) {
  t.test(name, async (t) => {
    const outcomes = new Set();
    const property = fc.asyncProperty(inputs, async (input) => {
      let result;
      try {
        result = await read(input);
      } catch (error) {
        outcomes.add('refused');
        if (error instanceof UserError) return true;
        throw error;
      }
      outcomes.add('read');
      return isUsable(result);
    });
    await t.resolves(fc.assert(property, SEEDED));
    t.equal(outcomes.size, 2, 'some are read and some refused');
  });
}

const fromFile = (read) => (text) => {
  writeFileSync(file, text);
  return read(file);
};

const policy = {
  format: 1,
  strict: false,
  figures: { ceiling: 30, tableSize: 2, messageLimit: 150, scoreBands: [{ upTo: 4, points: 90 }] },
  openPoints: { 'limit-unit': { bytes: 'fail' } },
  weights: { criteria: { protocol: 25, solo: 15 }, clauses: { 'solo.hit': 3, 'group.turn': 0 } },
  without: ['group.leave*'],
};
readsOrRefuses('policy', damaged(policy, stringify), fromFile(loadRuletaPolicy), (read) => {
  const { criteria, clauses } = applyPolicy(CRITERIA, CLAUSES, read, []);
  const cases = clauses.map(({ id }) => ({ id: `${id}/a`, clause: id, verdict: 'pass', blockedBy: null }));
  const { points, unjudged, outOf } = gradeOf({ criteria, clauses, cases, provisional: false });
  return outOf === 80 && Math.abs(points + unjudged - 80) < 0.001;
});

const dialect = {
  format: 1,
  framing: { send: 'block', receive: 'block', blockSize: 64 },
  hole: '_',
  commands: {
    register: '/new {user} {password}',
    user: null,
    consonant: '/c ({letter})',
    group: '/room {room}',
  },
  patterns: { hit: ['^bien\\b'], refused: ['no (vale|sirve)'] },
};
readsOrRefuses('dialect', damaged(dialect, stringify), fromFile(readDialectFile), async (read) => {
  const whole = startingDialect(read);
  readReply('bien _ _ _ __ ___\n', {
    vocabulary: new Vocabulary(whole.patterns),
    holes: [whole.hole ?? '-'],
  });
  const phrasebook = new Syntax(whole.commands, whole.letterCase);
  const move = phrasebook.read(phrasebook.write('consonant', 1, { letter: 'n' }));
  const again = startingDialect(
    await fromFile(readDialectFile)(
      stringify({ ...dialectDocument({ dialect: whole }), accounts: [{ user: 'a', password: 'b' }] }),
    ),
  );
  return (
    move?.letter === 'n' &&
    stringify(dialectDocument({ dialect: again })) === stringify(dialectDocument({ dialect: whole }))
  );
});

const { cases, ...sample } = sampleRecord();
const failed = cases.find(({ verdict }) => verdict === 'fail');
const fuzz = {
  messages: 1,
  sequences: 1,
  limit: { characters: 200, bytes: 391, accented: 200, triedUpTo: 201 },
  reached: [{ state: 'guest', command: 'user', times: 1 }],
  findings: [
    {
      caseId: failed.id,
      clause: failed.clause,
      message: failed.message,
      script: ['A: {x..9}'],
      shrunk: true,
    },
  ],
  unrepeated: ['a'],
  savedTo: 'fuzz-1.txt',
};
const record = { ...sample, cases: [failed], fuzz };
const records = fc.oneof(
  damaged(record, JSON.stringify),
  damaged({ fuzz }, (part) => JSON.stringify({ ...record, ...part })),
);
readsOrRefuses(
  'record',
  records,
  (text) => parseRecord(text, 'run.json'),
  (read) => {
    const shown = renderTerminal(read, { language: 'es', colour: false, width: 80, verbose: true });
    return !/(?!\n)\p{Cc}/u.test(shown);
  },
);

const scripts = spliced(
  '---\n# why\nA: REGISTRO -u {user1} -p {pass1}\nB: RESOLVER {phrase}{\\xFFñ..200}x\nA: {reset}\n',
);
readsOrRefuses(
  'scripts',
  fc.noBias(scripts),
  (text) => parseScripts(text, 'f', SYMBOLS),
  (read) =>
    read.flat().every(
      ({ text }) =>
        bytesOf(
          expand(text, () => 'x'),
          'utf-8',
        ).length < 300_000,
    ),
);

t.test('framing', async (t) => {
  const receiving = {
    block: 'block',
    'write-utf': 'write-utf',
    'write-object': 'object-stream',
    'object-utf': 'object-stream',
  };
  const texts = fc.array(fc.stringMatching(/^[ -~ñ€]{1,20}$/), { minLength: 1 });
  const sends = fc.constantFrom(...SEND_FRAMINGS.filter((send) => send !== 'none'));
  const property = fc.property(texts, sends, fc.integer({ min: 1, max: 90 }), (messages, send, piece) => {
    const framing = { send, receive: receiving[send] ?? 'stream', blockSize: 64 };
    const header = Buffer.from(framing.receive === 'object-stream' ? 'aced0005' : '', 'hex');
    const bytes = Buffer.concat([header, ...messages.map((text) => frame(Buffer.from(text), framing))]);
    const unframer = new Unframer(framing);
    const parts = [];
    for (let at = 0; at < bytes.length; at += piece)
      parts.push(unframer.push(bytes.subarray(at, at + piece)));
    const lines = Buffer.concat(parts)
      .toString()
      .split(/[\r\n]+/);
    return JSON.stringify(lines) === JSON.stringify([...messages, '']) && !unframer.inMidFrame;
  });
  t.doesNotThrow(() => fc.assert(property, SEEDED), 'what is framed comes back, in pieces of any size');
});

t.test('reader', async (t) => {
  const vocabulary = new Vocabulary();
  const { panel } = readReply('--- -- ------, ---', { vocabulary }).opening;
  const reply =
    '+Ok. Existe la vocal\n-a- -- --a---, --a\r\nPuntos: 150. Gana el jugador 2\n–Err. 3 fallos\0';
  const property = fc.property(spliced(reply), fc.uint8Array({ maxLength: 8 }), (text, junk) => {
    const bytes = Buffer.concat([junk, Buffer.from(text)]);
    const framing = { send: 'lf', blockSize: 250, ...sniffFraming(bytes) };
    const read = readReply(decode(new Unframer(framing).push(bytes)), { vocabulary, panel });
    const numbers = [
      ...countsIn(read).map(({ value }) => value),
      ...scoreboardIn(read).map(({ points }) => points),
    ];
    for (const meaningOf of [letterOutcomeOf, solveOutcomeOf, winnersIn]) meaningOf(read);
    return (
      numbers.every(Number.isFinite) && read.panels.every(({ cells }) => cells.length === panel.cells.length)
    );
  });
  t.doesNotThrow(
    () => fc.assert(property, SEEDED),
    'a damaged reply gives numbers, and panels of the game’s size',
  );
});
