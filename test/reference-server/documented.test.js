import { readFileSync } from 'node:fs';
import t from 'tap';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { Grammar } from '#reference-server/ruleta/commands';
import { Replies } from '#reference-server/ruleta/replies';
import { greeted, loggedIn, serverFor } from './line-client.js';

const page = readFileSync(new URL('../../docs/protocol.md', import.meta.url), 'utf8');
const [solo, group] = [...page.matchAll(/```text\r?\n(.*?)```/gs)].map(([, sample]) => sample);
const proverbs = ['Año de nieves, año de bienes'];

/** Sends what the sample sends, and checks that each player hears what the sample says and no more. */
async function replay(t, sample, players, heard) {
  const shown = Object.fromEntries(Object.keys(players).map((name) => [name, []]));
  for (const [, names, direction, text] of sample.matchAll(/^ *(\S+) ([<>]) (.*)$/gm)) {
    if (direction === '>') heard[names].push(...(await players[names].ask(text)));
    else for (const name of names.split(',')) shown[name].push(text);
    if (text === 'SALIR') delete players[names];
  }
  for (const [name, player] of Object.entries(players)) heard[name].push(...(await player.ask()));
  t.strictSame(heard, shown);
  t.ok(heard.ana.length > 10);
}

t.test('the sample of an individual game', async (t) => {
  const ana = await greeted(await serverFor(t, { proverbs }));
  await replay(t, solo, { ana }, { ana: [ana.greeting] });
});

t.test('the sample of a group game', async (t) => {
  const server = await serverFor(t, { proverbs });
  const players = {};
  for (const name of ['ana', 'bea', 'eva']) players[name] = await loggedIn(server, name);
  await replay(t, group, players, { ana: [], bea: [], eva: [] });
});

t.test('every fixed answer is documented', async (t) => {
  const { say } = new Replies(STATEMENT_FIGURES, new Grammar());
  const missing = Object.values(say).filter((line) => !page.includes(line.replace(/^\S+ /, '').trim()));
  t.same(missing, []);
});
