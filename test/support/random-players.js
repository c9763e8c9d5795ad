// People who type at a ruleta server, rightly and wrongly, through a relay. Returns what the trace flags.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { tracing } from '#conformance/games/ruleta/trace/observer';
import { frame, preambleOf } from '#protocol/framing';
import { seededRandom } from '#protocol/random';
import { Relay } from '#protocol/relay';
import { fill } from '#protocol/ruleta/client/dialect';

const QUIET_MS = 130;
const PATIENCE_MS = 1200;

/** `spoken` is the whole dialect that the people type in, and `given` what the trace is told of it. */
export async function traceRandomPlay({ port, figures, spoken, given, seed }) {
  const notices = [];
  const observer = tracing(figures, given)((notice) => notices.push(notice));
  let last;
  const onEvent = (event) => {
    last = event;
    observer.see(event);
  };
  const relay = new Relay({ host: '127.0.0.1', port }, { onEvent, onUnreachable() {} });
  await once(relay.server.listen(0, '127.0.0.1'), 'listening');
  const random = seededRandom(seed);
  const pick = (choices) => choices[random(choices.length)];

  async function settled() {
    await sleep(QUIET_MS);
    while (
      last &&
      performance.now() - last.at < (/sent|opened/.test(last.direction) ? PATIENCE_MS : QUIET_MS)
    )
      await sleep(20);
  }

  async function person() {
    const socket = connect({ port: relay.port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
    socket.resume().write(preambleOf(spoken.framing) ?? '');
    await settled();
    const account = { user: `u${Math.floor(Math.random() * 1e6)}`, password: 'clave1', room: 'sala' };
    return async (name, blanks = {}) => {
      const template = name in spoken.commands ? spoken.commands[name] : name;
      if (template === null || socket.destroyed) return;
      const letter = spoken.letterCase === 'upper' ? blanks.letter?.toUpperCase() : blanks.letter;
      socket.write(frame(Buffer.from(fill(template, { ...account, ...blanks, letter })), spoken.framing));
      await settled();
    };
  }

  const consonant = () => ['consonant', { letter: pick('nrsldcmtpbqvghjzxkw') }];
  const vowel = () => ['vowel', { letter: pick('aeiou') }];
  const slip = () => pick([['HOLA'], ['consonant', { letter: 'a' }], ['vowel', { letter: 's' }], ['user']]);
  const move = () => pick([consonant, consonant, consonant, consonant, vowel, vowel, slip])();
  const wrongPassword = ['password', { password: 'otra2' }];

  const people = [];
  for (let seat = 0; seat < figures.tableSize; seat++) {
    const type = await person();
    const first = [[wrongPassword, consonant()], [['solo']], []][seat % 3];
    const again = seat === 0 ? [['register', { password: 'nueva3' }]] : [];
    const slips = seat > 0 ? [['user'], wrongPassword] : [];
    for (const step of [...first, ['register'], ...again, ...slips, ['user'], ['password']])
      await type(...step);
    people.push(type);
  }
  const [first] = people;
  for (const moves of [14, 5]) {
    await first('solo');
    for (let made = 0; made < moves; made++) await first(...move());
    await first('solve', { phrase: 'no lo se' });
  }
  for (const type of people) await type(type !== first && spoken.commands.join ? 'join' : 'group');
  for (let made = 0; made < 40; made++) await pick(people)(...move());
  await pick(people)('solve', { phrase: 'no lo se' });
  for (const type of people) await type('quit');
  relay.close();
  return notices.filter(({ clauses }) => clauses.length > 0);
}
