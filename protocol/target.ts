import type { Socket } from 'node:net';
import { isIPv4, isIPv6 } from 'node:net';
import { domainToASCII } from 'node:url';
import { defineTexts, type Message, type Param, UserError } from '../text/messages.js';

export interface IdleQuestion {
  readonly forMs: number;
  /** How many the bench has open, where none of them can have bytes held back by Nagle's algorithm. */
  readonly connections: number | null;
}

export interface Target {
  readonly host: string;
  readonly port: number;
  /** The way to a server in another network namespace. */
  readonly connect?: () => Promise<Socket>;
  /** Whether the server is seen to have nothing to do for so long, unless a client acts. */
  readonly isIdle?: (question: IdleQuestion) => Promise<boolean>;
}

const MAX_PORT = 65535;
const MAX_HOST_LENGTH = 253;

const texts = defineTexts('target', {
  badAddress: {
    en: '"{text}" is not an address. Write HOST, HOST:PORT or [IPv6]:PORT, such as 192.0.2.7:{port}.',
    es: '"{text}" no es una dirección. Escribe HOST, HOST:PUERTO o [IPv6]:PUERTO, por ejemplo 192.0.2.7:{port}.',
  },
  badIPv4: {
    en: '"{host}" is not an IPv4 address: that is four numbers from 0 to 255, with no leading zeros.',
    es: '"{host}" no es una dirección IPv4: deben ser cuatro números de 0 a 255, sin ceros a la izquierda.',
  },
  badPort: {
    en: 'The port in "{text}" must be a number from 1 to 65535.',
    es: 'El puerto de "{text}" debe ser un número de 1 a 65535.',
  },
  unknownHost: {
    en: 'No machine called "{host}" was found. Check the spelling, or use its IP address.',
    es: 'No se encuentra ninguna máquina llamada "{host}". Revisa el nombre o usa su dirección IP.',
  },
  refused: {
    en: '{target} refused the connection. Is the server running, and listening on port {port} at that address?',
    es: '{target} ha rechazado la conexión. ¿Está arrancado el servidor, y escucha en el puerto {port} de esa dirección?',
  },
  unreachable: {
    en: 'There is no route to {target}. Check the address, and that both machines are on the same network.',
    es: 'No hay ruta hasta {target}. Revisa la dirección y que las dos máquinas estén en la misma red.',
  },
  silent: {
    en: '{target} does not answer. The machine may be off, or a firewall may be blocking port {port}.',
    es: '{target} no responde. Puede que la máquina esté apagada o que un cortafuegos bloquee el puerto {port}.',
  },
  reset: {
    en: '{target} dropped the connection at once. The server may be full, or may have just crashed.',
    es: '{target} ha cortado la conexión al instante. Puede que el servidor esté lleno o acabe de caerse.',
  },
  other: { en: 'Cannot connect to {target} ({code}).', es: 'No se puede conectar con {target} ({code}).' },
});

type Explanation = (params: Record<'target' | 'host' | 'port' | 'code', Param>) => Message;

const EXPLANATIONS = new Map<string, Explanation>([
  ['ENOTFOUND', texts.unknownHost],
  ['EAI_AGAIN', texts.unknownHost],
  ['EAI_FAIL', texts.unknownHost],
  ['ECONNREFUSED', texts.refused],
  ['EHOSTUNREACH', texts.unreachable],
  ['EHOSTDOWN', texts.unreachable],
  ['ENETUNREACH', texts.unreachable],
  ['EADDRNOTAVAIL', texts.unreachable],
  ['ETIMEDOUT', texts.silent],
  ['ECONNRESET', texts.reset],
]);

function splitAddress(text: string, examplePort: number): { host: string; port: string | undefined } {
  if (isIPv6(text)) return { host: text, port: undefined };
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+))(?::([^:/]*))?$/.exec(text) ?? [];
  const host = bracketed ?? plain ?? '';
  // The resolver would read 192.168.1 or 010.0.0.1 as some other machine's address.
  if (/^[\d.]+$/.test(host) && !isIPv4(host)) throw new UserError(texts.badIPv4({ host }));
  if (bracketed ? isIPv6(host) : isHostName(host)) return { host, port };
  throw new UserError(texts.badAddress({ text, port: examplePort }));
}

function isHostName(host: string): boolean {
  if (host.length > MAX_HOST_LENGTH || !/^(?!-)[\p{L}\d_-]+(?:\.[\p{L}\d_-]+)*\.?$/u.test(host)) return false;
  return domainToASCII(host) !== '';
}

/** Reads `HOST`, `HOST:PORT`, `[IPv6]:PORT` or a bare IPv6 address. */
export function parseTarget(text: string, defaultPort: number): Target {
  const { host, port } = splitAddress(text.trim(), defaultPort);
  if (port === undefined) return { host, port: defaultPort };
  const number = /^\d+$/.test(port) ? Number(port) : 0;
  if (number < 1 || number > MAX_PORT) throw new UserError(texts.badPort({ text }));
  return { host, port: number };
}

export function formatTarget({ host, port }: Target): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}

/** A name with several addresses fails once for each. A refusal says most: that machine is there. */
function codeOf(error: unknown): string {
  const failures: unknown[] = error instanceof AggregateError ? error.errors : [error];
  const codes = failures.map((failure) => (failure as NodeJS.ErrnoException | undefined)?.code);
  return codes.find((code) => code === 'ECONNREFUSED') ?? codes[0] ?? String(error);
}

/** One line on why a connection failed. Give a deadline of your own the code `ETIMEDOUT`. */
export function explainConnectError(error: unknown, target: Target): Message {
  const code = codeOf(error);
  const explain = EXPLANATIONS.get(code) ?? texts.other;
  return explain({ target: formatTarget(target), host: target.host, port: target.port, code });
}

/** The server could not be connected to. */
export function isSocketError(error: unknown): boolean {
  return error instanceof Error && 'code' in error && /^E[A-Z]+$/.test(String(error.code));
}
