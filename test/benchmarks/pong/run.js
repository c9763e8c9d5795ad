// Usage: npm run bench -- pong [shots] [levels] [page]. It exits with 1 if a target is missed.
import { availableParallelism, loadavg } from 'node:os';

const PARTS = ['shots', 'levels', 'page'];
const chosen = process.argv.slice(3);
const unknown = chosen.find((name) => !PARTS.includes(name));
if (unknown !== undefined) {
  console.error(
    `There is no Pong benchmark called ${JSON.stringify(unknown)}. There are: ${PARTS.join(', ')}.`,
  );
  process.exit(2);
}

for (const name of chosen.length > 0 ? chosen : PARTS) {
  const machine = `${availableParallelism()} cores, load average ${loadavg()[0].toFixed(1)}`;
  console.log(`\npong ${name} (Node ${process.versions.node}, ${machine})`);
  const { benchmark } = await import(`./${name}.js`);
  for (const [target, isMet] of Object.entries(await benchmark())) {
    console.log(`${isMet ? 'met' : 'MISSED'}: ${target}`);
    if (!isMet) process.exitCode = 1;
  }
}
