import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BLIND_GAME, loginOf } from './clients.js';
import { CONNECTIONS } from './rig.js';

const TSUNG = '/usr/bin/tsung';
const START_MS = 120_000;
const US_PER_TICK = 10_000;
/** Time for the answers in flight to be counted with their slice. */
const DRAIN_MS = 2;

export const hasTsung = () => process.platform === 'linux' && existsSync(TSUNG);

function scenario(port) {
  const request = (command) =>
    `<request${command.includes('%%') ? ' subst="true"' : ''}><raw data="${command}&#10;" ack="local"/></request>`;
  // The greeting would otherwise be taken for the first answer, and leave two commands in flight.
  const greeting = '<request><raw data="" ack="local"/></request>';
  return `<?xml version="1.0"?>
<!DOCTYPE tsung SYSTEM "/usr/share/tsung/tsung-1.0.dtd">
<tsung loglevel="error">
  <clients><client host="localhost" use_controller_vm="true" maxusers="${2 * CONNECTIONS}"/></clients>
  <servers><server host="127.0.0.1" port="${port}" type="tcp"/></servers>
  <load duration="1" unit="hour">
    <arrivalphase phase="1" duration="1" unit="hour">
      <users maxnumber="${CONNECTIONS}" arrivalrate="100" unit="second"/>
    </arrivalphase>
  </load>
  <sessions><session name="solo" probability="100" type="ts_raw">
    ${greeting}
    ${loginOf('tsung%%ts_user_server:get_unique_id%%').map(request).join('')}
    <for from="1" to="100000000" var="game">${BLIND_GAME.map(request).join('')}</for>
  </session></sessions>
</tsung>`;
}

/** Debian's tsung, on loopback alone. Between its slices it is suspended. */
export async function tsung(server) {
  const home = mkdtempSync(join(tmpdir(), 'ruleta-tsung-'));
  writeFileSync(join(home, 'scenario.xml'), scenario(server.port));
  const env = {
    ...process.env,
    HOME: home,
    ERL_EPMD_ADDRESS: '127.0.0.1',
    ERL_EPMD_PORT: String(randomInt(20_000, 30_000)),
    ERL_FLAGS: '-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}',
  };
  const epmd = spawn('epmd', [], { env, stdio: 'ignore' });
  const script = spawn(TSUNG, ['-n', '-f', join(home, 'scenario.xml'), 'start'], { env, stdio: 'ignore' });
  const isRunning = () => script.exitCode === null && script.signalCode === null;
  /** The script's one child is the Erlang machine. */
  const beam = () =>
    isRunning() &&
    Number.parseInt(readFileSync(`/proc/${script.pid}/task/${script.pid}/children`, 'utf8'), 10);
  const signal = (name) => beam() > 0 && process.kill(beam(), name);
  const stop = () => {
    process.off('exit', stop).off('SIGINT', interrupt);
    signal('SIGKILL');
    script.kill();
    epmd.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const interrupt = () => process.exit(130);
  process.on('exit', stop).on('SIGINT', interrupt);

  const answers = async () => (await server.usage()).writes;
  const [atStart, deadline] = [await answers(), performance.now() + START_MS];
  while ((await answers()) - atStart < 500 * CONNECTIONS) {
    if (!isRunning() || performance.now() > deadline) throw new Error('tsung did not start to play');
    await sleep(200);
  }
  await sleep(2000);
  signal('SIGSTOP');

  return {
    async play(ms) {
      const before = await answers();
      signal('SIGCONT');
      await sleep(ms);
      signal('SIGSTOP');
      await sleep(DRAIN_MS);
      return (await answers()) - before;
    },
    cpuUs() {
      const [user, system] = readFileSync(`/proc/${beam()}/stat`, 'utf8')
        .split(') ')[1]
        .split(' ')
        .slice(11, 13);
      return (Number(user) + Number(system)) * US_PER_TICK;
    },
    stop,
  };
}
