import fc from 'fast-check';
import t from 'tap';
import { plainText, visibleBytes } from '#text/visible';

const SEEDED = { seed: 1, numRuns: 500 };
const DRIVES_A_TERMINAL = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;

t.test('visibleBytes', async (t) => {
  const shown = (text, encoding) => visibleBytes(Buffer.from(text, encoding));
  t.equal(shown('–Err. Año 😀\r\n'), '–Err. Año 😀\\r\\n');
  t.equal(shown('a\0b\0\0'), 'a\\0b\\0\\0');
  t.equal(shown(`ok${'\0'.repeat(248)}7`), 'ok\\0{×248}7');
  t.equal(shown('válido ñ', 'latin1'), 'v\\xE1lido \\xF1');
  t.equal(shown('e282', 'hex'), '\\xE2\\x82', 'half a character');
  t.equal(shown('c3c3b1', 'hex'), '\\xC3ñ');
  t.equal(shown('\x1b[2J\u009b\u202e\u00a0\ufeff'), '\\x1B[2J\\u{009B}\\u{202E}\\u{00A0}\\u{FEFF}');
  t.not(shown('\\n'), shown('\n'));
});

t.test('plainText leaves ordinary text alone', async (t) => {
  t.equal(plainText('C:\\Users\\Íñigo «sí»'), 'C:\\Users\\Íñigo «sí»');
  t.equal(plainText('a\nb\x07\ud800'), 'a\\nb\\x07\\u{D800}');
});

t.test('no bytes can drive a terminal, and showing them again changes nothing', async (t) => {
  const bytes = fc.oneof(fc.uint8Array(), fc.string({ unit: 'binary' })).map((value) => Buffer.from(value));
  const safe = fc.property(bytes, (value) => {
    const shown = visibleBytes(value);
    return !DRIVES_A_TERMINAL.test(shown) && plainText(shown) === shown;
  });
  t.doesNotThrow(() => fc.assert(safe, SEEDED));
});
