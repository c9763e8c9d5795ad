// node test/servers/pong/run.js ID [PORT] starts one test host. With no id, it lists them.
import { startTestHost } from './host.js';
import { FAULTS, UNUSUAL } from './variants.js';

const [id, port = 0] = process.argv.slice(2);
const variants = [...UNUSUAL, ...FAULTS];
const variant = variants.find((each) => each.id === id);
if (variant) {
  const onCrash = () => process.kill(process.pid, 'SIGKILL');
  const host = await startTestHost({ ...variant.traits, onCrash }, { port: Number(port) });
  console.log(`Listening on 127.0.0.1:${host.port}`);
} else {
  for (const each of variants) console.log(`${each.id}\t${each.description}`);
  process.exitCode = id === undefined ? 0 : 2;
}
