// Records that a report could get wrong: hostile text in every field, measurements, and runs with no grade.
import fc from 'fast-check';
import { sampleCase, sampleRecord } from './sample-record.js';

// biome-ignore format: one medium a row
export const MARKUP = [
  '<script>alert(1)</script>', '<img src=x onerror=alert(1)>', '</style>', '</title>', '"', "'", '<!--',
  '&amp;', '&foo;', ']]>', '\uffff', '\ud800', '\0', '[[ATTACHMENT|notes.txt]]',
  '```', '`', '# ', '- ', '1. ', '|', '**x**', '~~x~~', '[a](javascript:alert(1))', 'https://example.com', 'www.example.com', 'a@example.com',
  'Grade :=>>10', 'Comment :=>>x', '--|>', '<|--',
  '\n', '\r', '\x1b[2J', '\u202e', '\\', ' ', '{text}', '{__proto__}',
];

export const hostileText = fc
  .array(fc.constantFrom(...MARKUP), { maxLength: 6 })
  .map((parts) => parts.join(''));

const latency = (ms) => ({ p50Ms: ms, p99Ms: ms * 4, maxMs: ms * 9 });

/** The third sample got no answers, and the last is of another scenario. */
export function sampleLoad(command = 'VOCAL', caseId = 'group.turn/vowel') {
  return {
    series: [2, 5, null, 10, 10].map((ms, second) => ({
      at: second * 1000,
      clients: Math.min(second + 1, 4) * 10,
      movesPerSecond: ms ? 300 : 0,
      latency: ms && latency(ms),
      scenario: second < 4 ? 'play' : 'tables',
    })),
    commands: [
      { command, count: 900, ...latency(2.5) },
      { command: 'RESOLVER', count: 0, ...latency(0) },
    ],
    stretches: [
      {
        scenario: 'play',
        clients: 40,
        seconds: 3,
        moves: 900,
        games: 30,
        refusals: 0,
        timeouts: 4,
        resets: 1,
        missed: 0,
        latency: latency(2.5),
        generatorBusy: 0.95,
      },
    ],
    ceiling: { served: 40, reached: true },
    proof: {
      caseId,
      players: [command, 'B'],
      rows: [
        { round: 3, cells: [{ sent: `${command}.`, order: 1, outcome: 'hit', received: [command] }, null] },
      ],
    },
  };
}

export function sampleFuzz(text = 'A: CONSONANTE ñ', message = { key: 'It died.' }) {
  return {
    messages: 4000,
    sequences: 120,
    limit: { characters: 200, bytes: null },
    reached: [{ state: text, command: text, times: 7 }],
    findings: [
      {
        caseId: 'server.survives/any-input',
        clause: text,
        message,
        script: [text, 'A: RESOLVER {phrase}'],
        shrunk: true,
      },
    ],
    savedTo: text,
    unrepeated: [text],
  };
}

/** Every string that a server, a student or the author of a record can choose holds `text`. A `measured` record has no grade. */
export function recordSaying(text, measured = false) {
  const message = { key: 'quote', params: { text } };
  const [criterion, clause] = [`c${text}`, `k${text}`];
  const events = [
    [`A${text}`, 'received', Buffer.from(text).toString('latin1')],
    ['B', 'silence'],
  ];
  const readings = [{ point: text, reading: text, message, hint: message, evidence: [0] }];
  const details = { clause, message, expected: message, hint: message, readings, blockedBy: `fail${text}` };
  return sampleRecord({
    version: text,
    game: text,
    target: text,
    startedAt: text,
    invocation: [text, text],
    policy: { without: [text], figures: { [text]: text } },
    discovered: [message],
    criteria: [{ id: criterion, title: message, weight: 80 }],
    clauses: [{ id: clause, criterion, title: message, weight: 1, applies: true }],
    byHand: [message],
    cases: ['pass', 'pass', 'pass', 'pass', 'warn', 'fail', 'fail', 'blocked'].map((verdict, index) =>
      sampleCase(index === 5 ? `fail${text}` : `${text}/${index}`, verdict, details, events),
    ),
    deaths: [{ kind: 'died', during: text, message, restarted: true, output: text }],
    launch: { command: text, starts: 1, output: text },
    ...(measured && { fuzz: sampleFuzz(text, message), load: sampleLoad(text, `fail${text}`) }),
    texts: { quote: { en: `${text}{text}.`, es: '{text}.' } },
  });
}

/** As `fuzz` or `load` leaves it: one clause tried, and the rest unjudged. */
export function partialRecord(changes = {}) {
  const cases = sampleRecord().cases.filter(({ clause }) => clause === 'server.survives');
  return sampleRecord({ cases, ...changes });
}

export function unreachableRecord() {
  const cases = sampleRecord().cases.map(({ id }) => sampleCase(id, 'skipped'));
  return sampleRecord({
    cases,
    deaths: [],
    stopped: 'unreachable',
    discovered: [{ key: 'Nothing listens.' }],
  });
}

/** The sample with nothing left unjudged. */
export function judgedRecord(changes = {}) {
  const isJudged = ({ verdict }) => !['skipped', 'inconclusive', 'error'].includes(verdict);
  return sampleRecord({ cases: sampleRecord().cases.filter(isJudged), ...changes });
}
