import Table from 'cli-table3';
import { defineTexts, type Message } from '../../protocol/text.js';
import { plainText } from '../../protocol/visible.js';
import { requirementOf } from '../digest.js';
import type { FuzzFinding, FuzzLimit, FuzzSummary } from '../fuzz-record.js';
import type { CaseResult, RunRecord } from '../record.js';
import { runLine } from '../tally.js';
import { caseDetail } from './case-detail.js';
import { Page, spaced, type TerminalOptions } from './page.js';
import { deathsSection } from './remarks.js';
import { gradeLines } from './summary.js';

const MOST_STATES = 12;
const MOST_COMMANDS = 50;
const MOST_LINES = 60;

const texts = defineTexts('report.fuzz', {
  findings: { en: 'Findings', es: 'Hallazgos' },
  steps: { en: 'To see it:', es: 'Para verlo:' },
  unshrunk: {
    en: 'All that was sent. A death is shrunk only with --launch, and if it comes again:',
    es: 'Todo lo enviado. Una caída solo se reduce con --launch, y si se repite:',
  },
  reached: { en: 'Commands tried in each state', es: 'Comandos probados en cada estado' },
  pairs: {
    en: 'Pairs of state and command reached: {reached} of {all}.',
    es: 'Pares de estado y comando alcanzados: {reached} de {all}.',
  },
  result: { en: 'Result', es: 'Resultado' },
  tried: {
    en: 'Odd messages: {messages}. Sequences: {sequences}.',
    es: 'Mensajes raros: {messages}. Secuencias: {sequences}.',
  },
  limit: { en: 'Real limit: {characters} characters.', es: 'Límite real: {characters} caracteres.' },
  limitInCharacters: {
    en: 'Real limit: {characters} characters, which with ñ are {bytes} bytes.',
    es: 'Límite real: {characters} caracteres, que con ñ son {bytes} bytes.',
  },
  limitInBytes: {
    en: 'Real limit: {bytes} bytes, which are {characters} characters, or {accented} with ñ.',
    es: 'Límite real: {bytes} bytes, que son {characters} caracteres, o {accented} con ñ.',
  },
  noLimit: {
    en: 'No limit was seen: messages of up to {triedUpTo} characters are carried out, whole or cut.',
    es: 'No se vio ningún límite: los mensajes de hasta {triedUpTo} caracteres se ejecutan, enteros o recortados.',
  },
  unrepeated: {
    en: 'Seen, but not again when tried, and so not counted: {ids}.',
    es: 'Visto, pero no al repetirlo, así que no cuenta: {ids}.',
  },
  found: {
    en: 'Faults found: {faults}. Warnings: {warnings}.',
    es: 'Fallos encontrados: {faults}. Avisos: {warnings}.',
  },
  nothing: { en: 'No fault was found.', es: 'No se ha encontrado ningún fallo.' },
  saved: { en: 'The findings are in {path}.', es: 'Los hallazgos están en {path}.' },
  interrupted: { en: 'The run was interrupted.', es: 'La ejecución se interrumpió.' },
  'server-lost': {
    en: 'The server was lost before the end. With --launch the bench restarts it and goes on.',
    es: 'El servidor se perdió antes del final. Con --launch el banco lo reinicia y continúa.',
  },
  reference: {
    en: 'That was the bench’s own throw-away server. For yours, give its address or --launch.',
    es: 'Era el servidor desechable del propio banco. Para el tuyo, indica su dirección o --launch.',
  },
});

const legend = defineTexts('report.fuzz.notation', {
  clients: { en: 'A: and B: are different connections.', es: 'A: y B: son conexiones distintas.' },
  accounts: {
    en: '{user1} and {pass1} are any new name and its password.',
    es: '{user1} y {pass1} son un nombre nuevo cualquiera y su clave.',
  },
  phrase: { en: '{phrase} is the phrase of the game.', es: '{phrase} es la frase de la partida.' },
  fill: {
    en: '{x..200} repeats x until the message has 200 characters.',
    es: '{x..200} repite x hasta que el mensaje tiene 200 caracteres.',
  },
  byte: { en: '\\x20 is the byte with that code.', es: '\\x20 es el byte con ese código.' },
  acts: {
    en: '{connect} only connects, {close} closes the socket, and {reset} cuts it off.',
    es: '{connect} solo conecta, {close} cierra el socket y {reset} lo corta de golpe.',
  },
  seams: {
    en: '{pause} splits a message in two writes, and {end} joins two in one.',
    es: '{pause} parte un mensaje en dos escrituras y {end} une dos en una.',
  },
});

const USES: Readonly<Record<keyof typeof legend, RegExp>> = {
  clients: /^B:/,
  accounts: /\{(?:user|pass)\d/,
  phrase: /\{phrase\}/,
  fill: /\.\.\d+\}/,
  byte: /\\x/,
  acts: /\{(?:connect|close|reset)\}/,
  seams: /\{(?:pause|end)\}/,
};

/** Explains as much of the scripts' notation as these use. */
export function notation(findings: readonly FuzzFinding[]): Message[] {
  const lines = findings.flatMap(({ script }) => script);
  const names = Object.keys(USES) as (keyof typeof USES)[];
  return names.filter((name) => lines.some((line) => USES[name].test(line))).map((name) => legend[name]());
}

function findingBlock(result: CaseResult, finding: FuzzFinding | undefined, page: Page): string[] {
  const { bold, cyan, red, yellow } = page.colours;
  const [mark, paint] = result.verdict === 'fail' ? ['×', red] : ['!', yellow];
  const script = finding && [
    ...page.paragraph('  ', page.own((finding.shrunk === false ? texts.unshrunk : texts.steps)())),
    ...finding.script.slice(-MOST_LINES).map((line) => `    ${cyan(plainText(line))}`),
  ];
  return spaced([
    [
      paint(bold(`${mark} ${plainText(result.clause)}`)),
      ...page.paragraph('  ', requirementOf(result.clause, page) ?? ''),
    ],
    script ?? [],
    caseDetail(result, page),
  ]);
}

function findingsSection({ findings }: FuzzSummary, page: Page): string[] {
  const blocks = ['fail', 'warn']
    .flatMap((verdict) => page.record.cases.filter((result) => result.verdict === verdict))
    .map((result) =>
      findingBlock(
        result,
        findings.find(({ caseId }) => caseId === result.id),
        page,
      ),
    );
  const key = notation(findings).flatMap((line) =>
    page.paragraph('', page.own(line), { text: page.colours.dim }),
  );
  return page.section(texts.findings(), spaced([...blocks, key]));
}

function reachedSection({ reached }: FuzzSummary, page: Page): string[] {
  if (!reached.some(({ times }) => times > 0)) return [];
  const states = [...new Set(reached.map(({ state }) => state))].slice(0, MOST_STATES);
  const commands = [...new Set(reached.map(({ command }) => command))].slice(0, MOST_COMMANDS);
  const table = new Table({
    head: ['', ...states.map((state) => page.colours.bold(plainText(state)))],
    colAligns: ['left', ...states.map(() => 'right' as const)],
    style: { head: [], border: [], compact: true, 'padding-left': 0 },
  });
  for (const command of commands) {
    const own = reached.filter((each) => each.command === command);
    table.push([
      plainText(command),
      ...states.map((state) => own.find((each) => each.state === state)?.times || '·'),
    ]);
  }
  return page.section(texts.reached(), table.toString().split('\n'));
}

function limitFact({ characters, bytes, accented, triedUpTo }: FuzzLimit): Message | undefined {
  if (characters === null || bytes === null) return triedUpTo ? texts.noLimit({ triedUpTo }) : undefined;
  if (accented === undefined) return texts.limit({ characters });
  return (accented === characters ? texts.limitInCharacters : texts.limitInBytes)({
    characters,
    bytes,
    accented,
  });
}

function verdictLines(page: Page): string[] {
  const { bold, green, red } = page.colours;
  const { cases, stopped } = page.record;
  const having = (...verdicts: string[]): CaseResult[] =>
    cases.filter(({ verdict }) => verdicts.includes(verdict));
  const [faults, warnings] = [having('fail').length, having('warn').length];
  const doubts = new Set(
    having('error', 'inconclusive', 'blocked').map(({ message }) => page.recorded(message)),
  );
  const clean = doubts.size === 0 && stopped === null;
  const headline =
    faults + warnings > 0 ? texts.found({ faults, warnings }) : clean ? texts.nothing() : undefined;
  const paint = (text: string): string => bold(faults > 0 ? red(text) : clean ? green(text) : text);
  return [
    ...(headline ? page.paragraph('', page.own(headline), { text: paint }) : []),
    ...[...doubts].flatMap((doubt) => page.paragraph('', doubt, { text: bold })),
  ];
}

function resultSection(fuzz: FuzzSummary, page: Page): string[] {
  const { messages, sequences, reached, limit, unrepeated = [], savedTo, findings } = fuzz;
  const { stopped, subject } = page.record;
  const told = (facts: readonly (Message | undefined | false)[]): string[] =>
    facts.flatMap((fact) => (fact ? page.paragraph('', page.own(fact)) : []));
  const facts = told([
    texts.tried({ messages, sequences }),
    reached.length > 0 &&
      texts.pairs({ reached: reached.filter(({ times }) => times > 0).length, all: reached.length }),
    limitFact(limit),
    unrepeated.length > 0 && texts.unrepeated({ ids: unrepeated.join(', ') }),
  ]);
  const notes = told([
    savedTo !== undefined && findings.length > 0 && texts.saved({ path: savedTo }),
    stopped === 'interrupted' && texts.interrupted(),
    stopped === 'server-lost' && subject === 'remote' && texts['server-lost'](),
    subject === 'reference' && texts.reference(),
  ]);
  const run = page.paragraph('', runLine(page), { text: page.colours.dim });
  return page.section(
    texts.result(),
    spaced([
      [...run, ...facts],
      [...verdictLines(page), ...notes],
    ]),
  );
}

/** The report of a `fuzz` run: each finding with its script, what was reached, and no grade. */
export function renderFuzz(record: RunRecord, options: TerminalOptions): string {
  const page = new Page(record, options);
  const { fuzz, stopped } = record;
  const sections =
    !fuzz || stopped === 'unreachable'
      ? [gradeLines(page)]
      : [
          findingsSection(fuzz, page),
          deathsSection(page),
          reachedSection(fuzz, page),
          resultSection(fuzz, page),
        ];
  return `\n${spaced(sections).join('\n')}\n`;
}
