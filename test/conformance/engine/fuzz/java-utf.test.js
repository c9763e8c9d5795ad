import t from 'tap';
import { isJavaUtf, toJavaUtf } from '#conformance/engine/fuzz/java-utf';
import { expand } from '#conformance/engine/fuzz/script';
import { RuletaMessage } from '#conformance/games/ruleta/fuzz/odd-message';

t.test('text is written as by writeUTF', async (t) => {
  t.equal(toJavaUtf('a\0ñ€😀').toString('hex'), '61c080c3b1e282aceda0bdedb880');
  t.ok(isJavaUtf(toJavaUtf('a\0ñ€😀\x7f\x80\u07ff\u0800\uffff')));
});

t.test('the fuzzer sends a writeUTF server only what a Java client can', async (t) => {
  const sent = (send, notation) => {
    const remote = { dialect: { framing: { send } } };
    const message = new RuletaMessage(expand(notation), '', undefined, remote);
    return message.canBeFramed && message.bytes.toString('hex');
  };
  const notations = ['😀', '\\x00', '\\xC0\\x80', '\\xFF', '\\xC3', '\\x80', '\\xE2\\x82', '{ñ..40000}'];
  t.strictSame(
    notations.map((notation) => sent('write-utf', notation)),
    ['eda0bdedb880', 'c080', 'c080', false, false, false, false, false],
  );
  t.same([sent('lf', '😀'), sent('lf', '\\xFF')], ['f09f9880', 'ff']);
});
