import fc from 'fast-check';
import t from 'tap';
import { asBlocks, asObject, ObjectReader, STREAM_HEADER } from '#protocol/java-stream';

const read = (...pieces) => {
  const reader = new ObjectReader();
  return pieces.flatMap((piece) => reader.push(piece)).map(String);
};

// What Java writes for writeObject("hola"), twice, then null, reset() and writeObject("adiós").
const WRITTEN = Buffer.from('aced0005740004686f6c6171007e00007079740006616469c3b373', 'hex');
t.strictSame(read(WRITTEN), ['hola', 'hola', 'adiós']);
t.strictSame(
  read(STREAM_HEADER, Buffer.from('7372', 'hex'), asObject(Buffer.from('x'))),
  [],
  'nothing is read past an object that is not a string',
);

t.doesNotThrow(() => {
  const roundTrip = fc.property(
    fc.array(fc.tuple(fc.string({ maxLength: 600, size: 'max' }), fc.boolean())),
    fc.nat(),
    (strings, cut) => {
      const written = strings.map(([text, isObject]) => (isObject ? asObject : asBlocks)(Buffer.from(text)));
      const bytes = Buffer.concat([STREAM_HEADER, ...written]);
      const at = cut % bytes.length;
      return (
        read(bytes.subarray(0, at), bytes.subarray(at)).join('\0') ===
        strings.map(([text]) => text).join('\0')
      );
    },
  );
  fc.assert(roundTrip, { seed: 1 });
}, 'strings come back whole, wherever the bytes are cut');
