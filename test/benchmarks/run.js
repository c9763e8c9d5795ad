// Usage: npm run bench -- [--slices N] [--soak SECONDS] [server] [generator] [logins] [scale] [soak]
//        npm run bench -- strategies [its own options] FILE...
//        npm run bench -- runs|class|commands [--release FOLDER] [NAME...]
//        npm run bench -- similarity
//        npm run bench -- pong [shots] [page]
//        npm run bench -- arbiter [memory] [rps] [connect4] [morpion]
// With no name it runs the five about speed. It exits with 1 if a target is missed.
import { availableParallelism, loadavg } from 'node:os';
import { parseArgs } from 'node:util';

const BENCHMARKS = ['server', 'generator', 'logins', 'scale', 'soak'];
const OPTIONS = { slices: { type: 'string', default: '30' }, soak: { type: 'string', default: '300' } };

function usage(cause) {
  console.error(
    `${cause}\nUsage: npm run bench -- [--slices N] [--soak SECONDS] [${BENCHMARKS.join('|')}]...`,
  );
  console.error('       npm run bench -- strategies FILE...');
  console.error('       npm run bench -- runs|class|commands [--release FOLDER] [NAME...]');
  console.error('       npm run bench -- similarity');
  console.error('       npm run bench -- pong [shots] [page]');
  console.error('       npm run bench -- arbiter [memory] [rps] [connect4] [morpion]');
  process.exit(2);
}

function parsed() {
  try {
    return parseArgs({ allowPositionals: true, options: OPTIONS });
  } catch (error) {
    return usage(error.message);
  }
}

async function runSpeed() {
  const { values, positionals } = parsed();
  const unknown = positionals.find((name) => !BENCHMARKS.includes(name));
  if (unknown) usage(`There is no benchmark called ${JSON.stringify(unknown)}.`);
  const invalid = Object.keys(OPTIONS).find((name) => !/^[1-9]\d{0,4}$/.test(values[name]));
  if (invalid) usage(`--${invalid} takes a whole number from 1 to 99999.`);

  for (const name of positionals.length > 0 ? positionals : BENCHMARKS) {
    const machine = `${availableParallelism()} cores, load average ${loadavg()[0].toFixed(1)}`;
    console.log(`\n${name} (Node ${process.versions.node}, ${machine})`);
    const { benchmark } = await import(`./load/${name}.js`);
    await benchmark({ slices: Number(values.slices), soakSeconds: Number(values.soak) });
  }
}

if (process.argv[2] === 'strategies') {
  process.argv.splice(2, 1);
  await import('./ruleta/strategies.js');
} else if (['runs', 'class', 'commands', 'similarity'].includes(process.argv[2])) {
  const [name] = process.argv.splice(2, 1);
  await import(`./${name}.js`);
} else if (process.argv[2] === 'pong') await import('./pong/run.js');
else if (process.argv[2] === 'arbiter') await import('./arbiter/bots.js');
else await runSpeed();
