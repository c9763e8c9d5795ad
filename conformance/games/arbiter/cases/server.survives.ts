import { setTimeout as sleep } from 'node:timers/promises';
import { survivesWholeRun, type Text } from '../../../kit/engine.js';
import { bytesOf } from '../../../kit/wire.js';
import { type ArbiterCase, type Bench, checksAt } from '../bench.js';
import { upTo } from '../model/match.js';
import type { Player } from '../referee.js';

// The runner looks at the server after each of these, and fails the case if it is dead or deaf.
const rough = checksAt('rough');
const DYING_MS = 50;

/** Whatever the server answers will do, and it may hang up. */
async function pelt(bench: Bench, player: Player, lines: readonly string[]): Promise<void> {
  const { quirks } = bench.session;
  for (const line of lines) {
    player.reader.client.send(line, bytesOf(line + quirks.lineEnd, 'utf-8'));
    await player.reader.reply(quirks.briefMs);
  }
}

function outlives(id: string, expected: Text, words: readonly string[]): ArbiterCase {
  return rough(`server.survives/${id}`, expected, async (bench) => {
    const { name } = bench.game;
    const [guest, member, live] = [await bench.guest(), await bench.member(), await bench.match()];
    const after = (...starts: string[]): string[] =>
      starts.flatMap((start) => words.map((word) => start + word));
    await Promise.all([
      pelt(bench, guest, after('', 'NAME ', 'CHAT ')),
      pelt(bench, member, after('JOIN ', 'CREATE ', `CREATE ${name} clock=`)),
      pelt(bench, live.onTurn, after('MOVE ', 'MOVE 0 ', 'VOTE ')),
    ]);
  });
}

export const serverSurvives: readonly ArbiterCase[] = [
  outlives(
    'odd-words',
    {
      en: 'The server outlives %s, quotes and huge numbers',
      es: 'El servidor sobrevive a %s, comillas y números enormes',
    },
    ['%s%s%s%n', '"\'\\{0}([', '99999999999999999999', '-2147483648', '__proto__'],
  ),
  outlives(
    'odd-bytes',
    {
      en: 'The server outlives control characters and bytes that are not UTF-8',
      es: 'El servidor sobrevive a caracteres de control y a bytes que no son UTF-8',
    },
    ['a\0b', '\udcff\udcfe', 'x\udcc3', '\x1b[2J', '²٣'],
  ),
  rough(
    'server.survives/endless-line',
    {
      en: 'The server outlives a line of 100,000 characters',
      es: 'El servidor sobrevive a una línea de 100 000 caracteres',
    },
    async (bench) => pelt(bench, await bench.guest(), ['x'.repeat(100_000)]),
  ),
  rough(
    'server.survives/gone-before-the-reply',
    {
      en: 'The server outlives clients that vanish while it writes to them',
      es: 'El servidor sobrevive a clientes que desaparecen mientras les escribe',
    },
    async (bench) => {
      const live = await bench.match();
      live.onTurn.reader.client.send(
        `MOVE ${live.someMove}`,
        Buffer.from(`MOVE ${live.someMove}\r\n${'SYNC\r\n'.repeat(20)}`),
      );
      for (const { reader } of live.players) reader.client.reset();
      for (const _ of upTo(4)) (await bench.guest()).reader.client.reset();
      await sleep(DYING_MS);
    },
  ),
  rough(
    'server.survives/gone-in-mid-line',
    {
      en: 'The server outlives a client that hangs up in mid-line',
      es: 'El servidor sobrevive a un cliente que se desconecta a media línea',
    },
    async (bench) => {
      const { client } = (await bench.host()).reader;
      client.send('LEA', Buffer.from('LEA'));
      await client.close();
      await sleep(DYING_MS);
    },
  ),
  survivesWholeRun,
];
