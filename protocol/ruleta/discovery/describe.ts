import { allOf, defineTexts, type Message } from '../../../text/messages.js';
import { type CommandName, keywordOf, stated } from '../client/dialect.js';
import { isSlowAtTable } from '../client/profile.js';
import type { Remote } from '../client/remote.js';

const texts = defineTexts('ruleta.dialect', {
  framing: { en: 'Commands: {send}. Answers: {receive}.', es: 'Comandos: {send}. Respuestas: {receive}.' },
  lf: { en: 'end in LF', es: 'terminan en LF' },
  crlf: { en: 'end in CRLF', es: 'terminan en CRLF' },
  nul: { en: 'end in NUL', es: 'terminan en NUL' },
  none: { en: 'no terminator', es: 'sin terminador' },
  block: { en: 'blocks of {size} bytes', es: 'bloques de {size} bytes' },
  'lf-block': { en: 'LF, then padding to {size} bytes', es: 'LF y relleno hasta {size} bytes' },
  'write-utf': { en: 'Java’s writeUTF', es: 'writeUTF de Java' },
  'write-object': { en: 'Java’s writeObject', es: 'writeObject de Java' },
  'object-utf': { en: 'writeUTF in a Java object stream', es: 'writeUTF en un flujo de objetos de Java' },
  'object-stream': { en: 'a Java object stream', es: 'un flujo de objetos de Java' },
  stream: { en: 'plain text', es: 'texto sin más' },
  text: {
    en: 'Encoding: {encoding}. Holes: {hole}. Letters: {letters}.',
    es: 'Codificación: {encoding}. Huecos: {hole}. Letras: {letters}.',
  },
  encoding: { en: 'Encoding: {encoding}.', es: 'Codificación: {encoding}.' },
  unknown: { en: 'not seen yet', es: 'aún sin ver' },
  lower: { en: 'lower case', es: 'minúsculas' },
  upper: { en: 'capitals', es: 'mayúsculas' },
  spellings: { en: 'Spelt otherwise: {commands}.', es: 'Se escriben de otra forma: {commands}.' },
  logsIn: { en: 'Registering also logs in.', es: 'Registrarse también inicia la sesión.' },
  staysOut: { en: 'Registering does not log in.', es: 'Registrarse no inicia la sesión.' },
  regardless: {
    en: 'A client can play although its login is refused, so the games are judged that way.',
    es: 'Un cliente puede jugar aunque se rechace su identificación, y así se evalúan las partidas.',
  },
  tableSize: { en: 'A table seats {size}.', es: 'Cada mesa es de {size} jugadores.' },
  slowTable: {
    en: 'A move at a table takes {ms} ms, so the rarer situations at a table are not tried.',
    es: 'Una jugada en la mesa tarda {ms} ms, así que no se prueban las situaciones menos habituales de la mesa.',
  },
  noGreeting: { en: 'It sends no greeting.', es: 'No envía ningún saludo.' },
  speed: { en: 'It answers in about {ms} ms.', es: 'Responde en unos {ms} ms.' },
});

/** What discovery found, for people. */
export function describeDialect({ dialect, habits, figures, pace, encoding, hasNoGame }: Remote): Message[] {
  const { framing, commands, hole, letterCase, registerLogsIn, greets } = dialect;
  const size = framing.blockSize;
  const respelt = (Object.keys(commands) as CommandName[]).flatMap((name) => {
    const own = commands[name];
    const right = name === 'join' ? '' : stated(figures, name);
    if (own === null || own === right) return [];
    return [keywordOf(own) === keywordOf(right) ? own : keywordOf(own)];
  });
  return [
    texts.framing({ send: texts[framing.send]({ size }), receive: texts[framing.receive]({ size }) }),
    hasNoGame
      ? texts.encoding({ encoding: encoding ?? texts.unknown() })
      : texts.text({
          encoding: encoding ?? texts.unknown(),
          hole: hole ? `“${hole}”` : texts.unknown(),
          letters: texts[letterCase](),
        }),
    ...(respelt.length > 0 ? [texts.spellings({ commands: allOf(respelt) })] : []),
    ...(registerLogsIn === undefined ? [] : [registerLogsIn ? texts.logsIn() : texts.staysOut()]),
    ...(habits.entry === 'regardless' || habits.entry === 'none' ? [texts.regardless()] : []),
    ...(habits.tableSize === figures.tableSize ? [] : [texts.tableSize({ size: habits.tableSize })]),
    ...(isSlowAtTable(habits) ? [texts.slowTable({ ms: Math.round(habits.tableMoveMs) })] : []),
    ...(greets ? [] : [texts.noGreeting()]),
    texts.speed({ ms: Math.max(1, Math.round(pace.latencyMs)) }),
  ];
}
