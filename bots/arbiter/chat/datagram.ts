// The chat's wire format, as in docs/arbiter/chat.md.
import { isUtf8 } from 'node:buffer';

/** In characters. */
export const TEXT_LIMIT = 200;
const BYTE_LIMIT = 1024;
const SHAPE = /^NEJAGAR-CHAT 1 (SAY|TELL|ACK) (\d{1,15}) ([A-Za-z\d]{1,16}) ([^ ]{1,16})(?: (.*))?$/su;

export interface Datagram {
  /** To the whole table, to one player, or the receipt for either. */
  readonly kind: 'SAY' | 'TELL' | 'ACK';
  readonly table: number;
  readonly id: string;
  readonly from: string;
  readonly text: string;
}

export function writeDatagram({ kind, table, id, from, text }: Datagram): Buffer {
  return Buffer.from(`NEJAGAR-CHAT 1 ${kind} ${table} ${id} ${from} ${text}`.trimEnd());
}

export function readDatagram(bytes: Buffer): Datagram | undefined {
  if (bytes.length > BYTE_LIMIT || !isUtf8(bytes)) return undefined;
  const line = bytes.toString().replace(/\r?\n$/, '');
  const [, kind, table, id = '', from = '', text = ''] = SHAPE.exec(line) ?? [];
  if (kind !== 'SAY' && kind !== 'TELL' && kind !== 'ACK') return undefined;
  const isSound =
    !/\p{Cc}/u.test(line) && [...text].length <= TEXT_LIMIT && (kind === 'ACK') === (text === '');
  return isSound ? { kind, table: Number(table), id, from, text } : undefined;
}
