// Stands in for a judge in the sandbox: it sends its first word to the server and each other to a copy, and saves the answers.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Copies } from '#conformance/launch/copies';
import { launchServer } from '#conformance/launch/launch-server';
import { LineClient } from '#protocol/line-client';

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { launch: text, copies: text, json: text, answers: text },
});
// Neither a launched server nor the wait for a copy keeps a process alive: in a judge, the cases do.
setInterval(() => {}, 1000);
const original = await launchServer(values.launch, { preferredPort: 2050 });
const copies = new Copies(values.launch, original, Number(values.copies));
const servers = [original, ...(await Promise.all(positionals.slice(1).map(() => copies.add())))];
const answers = [];
for (const [index, line] of positionals.entries()) {
  const { target } = servers[index];
  const client = await LineClient.connect({ target, name: 'A', timeoutMs: 20_000 });
  answers.push((await client.ask(line)).line);
}
writeFileSync(values.answers, JSON.stringify(answers));
process.exit();
