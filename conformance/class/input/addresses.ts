import { lookup } from 'node:dns/promises';
import { SocketAddress } from 'node:net';
import { networkInterfaces } from 'node:os';
import { formatTarget, parseTarget } from '../../../protocol/target.js';
import { DetailedError } from '../../../text/detailed-error.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { folded } from './names.js';
import { cellAt, type Row, readTable } from './table-file.js';

const MOST_MISTAKES_SHOWN = 20;
const HEADINGS = {
  name: /^(?:(?:full |first |student )?name|student|nombre(?: completo| y apellidos)?|apellidos y nombre|alumn[oa](?: a)?|estudiante)$/,
  surname: /^(?:surnames?|last name|apellidos?|apellido s)$/,
  address: /^(?:(?:ip )?address|direccion(?: ip)?|ip|host|server|servidor|target|destino)$/,
  port: /^(?:port|puerto)$/,
};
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

type Columns = Record<keyof typeof HEADINGS, number>;
const WITHOUT_HEADINGS: Columns = { name: 0, surname: -1, address: 1, port: 2 };
/** A single word would be a heading that is not known, and must not be looked up as a machine. */
const PLAINLY_AN_ADDRESS =
  /^(?:localhost|\d+(?:\.\d+){3}|[\w.-]+:\d+|[\w-]+(?:\.[\w-]+)+|\[?[\da-f]*:[\da-f]*:\S+)$/i;

const texts = defineTexts('grading.addresses', {
  notAList: {
    en: '{path} is not a ZIP file, a folder or a list of addresses. A list is a CSV file with the columns "name" and "address".',
    es: '{path} no es un ZIP, una carpeta ni una lista de direcciones. Una lista es un CSV con las columnas "nombre" y "dirección".',
  },
  unusable: { en: '{path} cannot be used:', es: 'No se puede usar {path}:' },
  located: { en: 'Line {line}: {mistake}', es: 'Línea {line}: {mistake}' },
  noName: { en: 'The name is missing.', es: 'Falta el nombre.' },
});

interface Listed {
  readonly name: string;
  /** Null where the teacher has none for this student. */
  readonly address: string | null;
}

function columnsOf(cells: readonly string[]): Columns | undefined {
  const at = (heading: RegExp): number => cells.findIndex((cell) => heading.test(folded(cell)));
  const { name, surname, address, port } = HEADINGS;
  const columns = { name: at(name), surname: at(surname), address: at(address), port: at(port) };
  return columns.name >= 0 && columns.address >= 0 ? columns : undefined;
}

function listedIn(row: Row, columns: Columns, defaultPort: number): Listed {
  const name = `${cellAt(row, columns.name)} ${cellAt(row, columns.surname)}`.replace(/\s+/g, ' ').trim();
  if (name === '') throw new UserError(texts.noName());
  const [address, port] = [cellAt(row, columns.address), cellAt(row, columns.port)];
  if (address === '') return { name, address: null };
  const { host, port: written } = parseTarget(address, 0);
  if (written !== 0 || port === '')
    return { name, address: formatTarget({ host, port: written || defaultPort }) };
  return { name, address: formatTarget(parseTarget(formatTarget({ host, port: 0 }).slice(0, -1) + port, 0)) };
}

/** Checks the whole list before any address is contacted. */
export async function readAddresses(path: string, defaultPort: number): Promise<Listed[]> {
  const table =
    (await readTable(path, (cells) => columnsOf(cells) !== undefined)) ??
    (await readTable(path, (cells) => PLAINLY_AN_ADDRESS.test(cells[1]?.trim() ?? '')));
  if (!table) throw new UserError(texts.notAList({ path }));
  const headed = columnsOf(table.first.cells);
  const mistakes: Message[] = [];
  const listed = (headed ? table.rows : [table.first, ...table.rows]).flatMap((row) => {
    try {
      return columnsOf(row.cells) ? [] : [listedIn(row, headed ?? WITHOUT_HEADINGS, defaultPort)];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push(texts.located({ line: row.line, mistake: error.detail }));
      return [];
    }
  });
  if (mistakes.length > 0)
    throw new DetailedError(texts.unusable({ path }), mistakes.slice(0, MOST_MISTAKES_SHOWN));
  return listed;
}
