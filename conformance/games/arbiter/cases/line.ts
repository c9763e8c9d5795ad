import { LINE_LIMIT } from '../../../../protocol/arbiter/figures.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { freshName, type Player } from '../referee.js';

const odd = checksAt('odd');
/** A stage later, when it is known which framings the server lacks. */
const limit = checksAt('leaving');

/** Has a guest take a name in an odd way, and shows by a refusal after it that each line got its own reply. */
async function namesItself(
  bench: Bench,
  way: (ana: Player, line: string) => Promise<unknown>,
): Promise<void> {
  await bench.member();
  const ana = await bench.guest();
  bench.probe();
  await way(ana, `NAME ${freshName('ana')}`);
  await ana.says('DANCE');
}

function lacks({ run }: Bench, framing: string): boolean {
  return run.failed.has(`line.framing/${framing}`);
}

function spacedTo(length: number, line: string): string {
  return line.replace(' ', ' '.repeat(length - line.length + 1));
}

export const lineCases: readonly ArbiterCase[] = [
  odd('line.framing/lf', { en: 'A line may end with LF', es: 'Una línea puede acabar en LF' }, (bench) =>
    namesItself(bench, (ana, line) => ana.says(line, `${line}\n`)),
  ),
  odd(
    'line.framing/crlf',
    { en: 'A line may end with CRLF', es: 'Una línea puede acabar en CRLF' },
    (bench) => namesItself(bench, (ana, line) => ana.says(line, `${line}\r\n`)),
  ),
  odd(
    'line.framing/cr',
    { en: 'A line may end with CR alone', es: 'Una línea puede acabar solo en CR' },
    (bench) => namesItself(bench, (ana, line) => ana.says(line, `${line}\r`)),
  ),
  odd(
    'line.framing/split',
    {
      en: 'A line may come in several writes, even between CR and LF',
      es: 'Una línea puede llegar en varias escrituras, incluso entre CR y LF',
    },
    (bench) =>
      namesItself(bench, (ana, line) =>
        ana.says(line, line.slice(0, 2), line.slice(2, 8), `${line.slice(8)}\r`, '\n'),
      ),
  ),
  odd(
    'line.framing/joined',
    {
      en: 'Several lines in one write get a reply each, in order',
      es: 'Varias líneas en una escritura reciben cada una su respuesta, en orden',
    },
    async (bench) => {
      const leo = await bench.host();
      await leo.saysEach('LEAVE', 'CREATE nosuchgame');
      const from = await bench.guest();
      bench.probe();
      const lines = [`NAME ${freshName('ana')}`, 'CREATE nosuchgame', bench.create(), 'LEAVE'];
      await bench.referee.together(lines.map((line) => ({ from, line })));
    },
  ),
  odd(
    'line.framing/many-joined',
    {
      en: 'A write of many lines may be far longer than one line',
      es: 'Una escritura con muchas líneas puede ser mucho más larga que una línea',
    },
    async (bench) => {
      const from = await bench.member();
      const line = 'DANCE'.repeat(12);
      await from.says(line);
      bench.probe();
      await bench.referee.together(Array.from({ length: 24 }, () => ({ from, line })));
    },
  ),
  odd(
    'line.framing/blank-lines',
    { en: 'A line with no words gets no reply', es: 'Una línea sin palabras no recibe respuesta' },
    (bench) => namesItself(bench, (ana, line) => ana.saysEach('', '   ', line, '')),
  ),
  odd(
    'line.framing/spaces',
    {
      en: 'Words may be separated by several spaces',
      es: 'Las palabras pueden ir separadas por varios espacios',
    },
    async (bench) => {
      const live = await bench.match();
      await live.move();
      const ana = await bench.guest();
      bench.probe();
      await ana.says(`NAME    ${freshName('ana')}`);
      await live.onTurn.says(`MOVE ${live.someMove}`.replaceAll(' ', '   '));
    },
  ),
  odd(
    'line.framing/outer-spaces',
    {
      en: 'Spaces before and after the words mean nothing',
      es: 'Los espacios antes y después de las palabras no cuentan',
    },
    (bench) => namesItself(bench, (ana, line) => ana.says(`  ${line}  `)),
  ),
  limit(
    'line.limit/exactly-200',
    {
      en: 'A line of 200 characters is carried out, whatever its end',
      es: 'Una línea de 200 caracteres se ejecuta, acabe como acabe',
    },
    async (bench) => {
      for (const [end, basis] of [
        ['\n', 'lf'],
        ['\r\n', 'crlf'],
      ]) {
        const ana = await bench.guest();
        const line = spacedTo(LINE_LIMIT, `NAME ${freshName('ana')}`);
        if (lacks(bench, `${basis}`)) continue;
        const unknown = 'x'.repeat(LINE_LIMIT);
        for (const each of lacks(bench, 'spaces') ? [unknown] : [unknown, line])
          await ana.says(each, each + end);
      }
    },
  ),
  limit(
    'line.limit/201',
    {
      en: 'A line of 201 characters is refused, and not carried out',
      es: 'Una línea de 201 caracteres se rechaza y no se ejecuta',
    },
    (bench) =>
      namesItself(bench, (ana, line) =>
        ana.saysEach(spacedTo(LINE_LIMIT + 1, line), line.padEnd(LINE_LIMIT + 1), line),
      ),
  ),
  limit(
    'line.limit/tail',
    {
      en: 'The end of a long line is not taken for a new command',
      es: 'El final de una línea larga no se toma por otro comando',
    },
    (bench) =>
      namesItself(bench, async (ana, line) => {
        const lengths = [LINE_LIMIT, LINE_LIMIT + 1, 256, 1024, 9000];
        await ana.saysEach(...lengths.map((length) => `${'x'.repeat(length)} ${line}`));
        const long = `${'x'.repeat(900)} ${line}`;
        if (!lacks(bench, 'split'))
          await ana.says(long, long.slice(0, 900), long.slice(900) + bench.session.quirks.lineEnd);
        await ana.says(line);
      }),
  ),
  limit(
    'line.limit/characters-not-bytes',
    { en: 'The limit counts characters, not bytes', es: 'El límite cuenta caracteres, no bytes' },
    async (bench) => {
      const ana = await bench.member();
      await ana.saysEach(
        ...['ñ', '€'].flatMap((letter) => [letter.repeat(LINE_LIMIT), letter.repeat(LINE_LIMIT + 1)]),
      );
      const line = 'ñ'.repeat(LINE_LIMIT);
      const bytes = Buffer.from(line + bench.session.quirks.lineEnd);
      if (!lacks(bench, 'split')) await ana.says(line, bytes.subarray(0, 101), bytes.subarray(101));
    },
  ),
  limit(
    'line.limit/own-lines',
    {
      en: 'A refusal of a long word is itself within the limit',
      es: 'El rechazo de una palabra larga no supera a su vez el límite',
    },
    async (bench) => {
      const ana = await bench.member();
      await ana.saysEach(
        ...['', 'CREATE ', `CREATE ${bench.game.name} `, 'JOIN '].map((start) =>
          start.padEnd(LINE_LIMIT, 'x'),
        ),
      );
    },
  ),
];
