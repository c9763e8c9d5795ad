import { lookup } from 'node:dns/promises';
import { SocketAddress } from 'node:net';
import { networkInterfaces } from 'node:os';
import { parseTarget } from '../../../protocol/target.js';

const LOCAL = /^(?:127\.|0\.0\.0\.0$|::1?$)/;

function machineAt(address: string, family: number): string {
  const canonical = new SocketAddress({ address, family: family === 6 ? 'ipv6' : 'ipv4' }).address;
  const plain = canonical.replace(/^::ffff:(?=\d+\.)/, '');
  const own = Object.values(networkInterfaces()).flat();
  return LOCAL.test(plain) || own.some((entry) => entry?.address === plain) ? 'localhost' : plain;
}

/** Where an address leads. Two that share any of these may be one server, however they are written. */
export async function endpointsOf(address: string): Promise<string[]> {
  const { host, port } = parseTarget(address, 0);
  const machines = await lookup(host, { all: true })
    .then((found) => found.map((each) => machineAt(each.address, each.family)))
    .catch(() => [host.toLowerCase()]);
  return machines.map((machine) => `${machine} ${port}`);
}
