// The server names the addresses that the chat writes to, and is not trusted with just any.
import { BlockList, isIP, isIPv4, SocketAddress } from 'node:net';
import { LOWEST_CHAT_PORT } from '../limits.js';

export interface Endpoint {
  readonly address: string;
  readonly port: number;
}

/** The two ends of the connection to the server. */
interface Ends {
  readonly local: string;
  readonly remote: string;
}

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv4(address) ? 'ipv4' : 'ipv6');

function within(...subnets: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const [network = '', bits] of subnets.map((subnet) => subnet.split('/')))
    list.addSubnet(network, Number(bits), familyOf(network));
  return (address) => list.check(address, familyOf(address));
}

export const isLoopback = within('127.0.0.0/8', '::1/128');
const isNoHost = within('0.0.0.0/8', '224.0.0.0/3', '::/128', 'ff00::/8');
const SCOPES = [
  isLoopback,
  within('169.254.0.0/16', 'fe80::/10'),
  within('10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'),
];
/** 239.0.0.0/8 is for private use, but printers and routers find each other in its last 65,536 addresses. */
const isPrivateGroup = (address: string): boolean => /^239\.(?!255\.)/.test(address) && isIPv4(address);

/** One spelling for each address, with no zone. What is no address, a host's name included, gives nothing. */
export function canonical(written: string): string {
  const address = written.replace(/%.*/, '');
  if (!isIP(address)) return '';
  return new SocketAddress({ address, family: familyOf(address) }).address.replace(/^::ffff:(?=\d+\.)/, '');
}

function isUserPort(port: number): boolean {
  return Number.isInteger(port) && port >= LOWEST_CHAT_PORT && port <= 65_535;
}

/** One host, in the same kind of network as this client or its server: loopback, link-local, private or public. */
export function mayWriteTo({ address, port }: Endpoint, ends: Ends): boolean {
  const [peer = '', local = '', remote = ''] = [address, ends.local, ends.remote].map(canonical);
  if (isIP(peer) !== isIP(local) || peer === '' || isNoHost(peer) || !isUserPort(port)) return false;
  if (isLoopback(local) !== isLoopback(peer)) return false;
  const scopeOf = (each: string): number => SCOPES.findIndex((holds) => holds(each));
  return [local, remote].map(scopeOf).includes(scopeOf(peer));
}

export function mayJoin({ address, port }: Endpoint, { local }: Ends): boolean {
  return isIPv4(canonical(local)) && isPrivateGroup(address) && isUserPort(port);
}
