import { fill, STATEMENT_REGISTERS } from '../../../../protocol/ruleta/client/dialect.js';
import { fold } from '../../../../protocol/ruleta/letters.js';
import {
  type Case,
  defineText,
  defineTexts,
  NotApplicable,
  type Text,
  UserError,
} from '../../../kit/engine.js';
import { type ClientBench, SENDING_CASE, SHOWING_CASE } from './bench.js';
import { isAt } from './discover.js';
import { ACCOUNT, essenceOf, panelWith } from './script.js';

const QUITTING_CASE = 'client.quit/logged-in';
const ACCENTED = 'Año de nieves, más bienes, dijo el señor Ramón en enero';
/** A buffer of the limit's size also holds the line end and a NUL. */
const ROOM_FOR_AN_END = 2;
/** By then a client that only drains the socket after each command has gone back to the keyboard. */
const PUSH_AFTER_MS = 500;
const MOST_PIECES = 5;
const OWN_SERVER_REST_MS = 300;
const WANTS_A_KEY = /\b(?:intro|enter|tecla|key)\b/i;
const WANTS_A_YES = /\b[sy]\w*\s*\/\s*no?\b/i;
const TRIES_AGAIN = /reintent|intento|recone|retry|reconnect|attempt|de nuevo|again/i;
const CRASH = /^\s+at \S+\(|^Traceback|Segmentation fault/;
/** Three words of holes. */
const PANEL = /[-_*][ ,;:.¿?¡!]+[-_*]+[ ,;:.¿?¡!]+[-_*]/;

const texts = defineTexts('ruleta.clientCases', {
  noHost: {
    en: 'The client was given no address. Put {{host}} in its command, where it takes one.',
    es: 'No se le dio ninguna dirección al cliente. Pon {{host}} en su comando, donde la reciba.',
  },
  oneAddress: {
    en: 'This system has only 127.0.0.1, so a fixed address cannot be told from the one given.',
    es: 'Este sistema solo tiene 127.0.0.1, así que no se distingue una dirección fija de la indicada.',
  },
  elsewhere: {
    en: 'It had to connect to {given}, and went to {found}.',
    es: 'Debía conectarse a {given}, y fue a {found}.',
  },
  asks: {
    en: 'It was given the address as an argument, and asked for it at the keyboard.',
    es: 'Recibió la dirección como argumento, y la pidió por teclado.',
  },
  repeated: { en: '“{command}” was sent {count} times.', es: '«{command}» se envió {count} veces.' },
  broken: {
    en: '“{command}” was typed, and “{sent}” was sent.',
    es: 'Se tecleó «{command}» y se envió «{sent}».',
  },
  heldBack: {
    en: '“{command}” was sent only as the client left: it is never flushed.',
    es: '«{command}» solo se envió al salir el cliente: falta el flush.',
  },
  otherKeyboard: {
    en: 'It reads the keyboard as Windows-1252, so on a UTF-8 terminal it sends “{sent}”.',
    es: 'Lee el teclado como Windows-1252, así que en un terminal UTF-8 envía «{sent}».',
  },
  behind: {
    en: 'It does not read the greeting, so it shows each reply one command late.',
    es: 'No lee el saludo, así que muestra cada respuesta con un comando de retraso.',
  },
  stays: { en: 'It is still running.', es: 'Sigue en marcha.' },
  quitNotSent: { en: 'It ended without sending {command}.', es: 'Terminó sin enviar {command}.' },
  tail: {
    en: 'It sent the long line as {count} messages, so a server takes its tail for a command.',
    es: 'Envió la línea larga en {count} mensajes, así que un servidor toma su final por un comando.',
  },
  spins: {
    en: 'It goes round a loop without end, printing or keeping a processor busy.',
    es: 'Se queda en un bucle sin fin, escribiendo u ocupando un procesador.',
  },
  retries: {
    en: 'It tries to connect again, or offers to, and had not ended when the bench stopped waiting.',
    es: 'Intenta conectarse de nuevo, o lo ofrece, y no había terminado cuando el banco dejó de esperar.',
  },
  silent: { en: 'It ended without a word.', es: 'Terminó sin decir nada.' },
  needsKey: { en: 'It ends only once something is typed.', es: 'Solo termina cuando se teclea algo.' },
  crashes: {
    en: 'It ends with a stack trace or a crash, where a sentence would do.',
    es: 'Termina con una traza de error o una caída, cuando bastaría una frase.',
  },
  noPanel: {
    en: 'With its own server, the statement’s commands brought no panel to its screen. Either may be the cause.',
    es: 'Con su propio servidor, los comandos del enunciado no llevaron ningún panel a su pantalla. La causa puede estar en cualquiera de los dos.',
  },
});

function check(id: string, expected: Text, run: (bench: ClientBench) => Promise<void>): Case<ClientBench> {
  return {
    id,
    expected: defineText(`ruleta.case.${id}`, expected),
    stage: 'ordinary',
    isolation: 'server',
    run,
  };
}

/** Letter case is an open point, and so is the space between words. */
function tidy(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ');
}

function judgeMessages(bench: ClientBench, command: string, messages: readonly string[]): void {
  const count = tidy(messages.join(' ')).split(tidy(command)).length - 1;
  if (count > 1) bench.fail(texts.repeated({ command, count }));
  if (messages.some((message) => tidy(message) === tidy(command))) return;
  const [sent = ''] = messages;
  const broken = texts.broken({ command, sent });
  const words = (text: string): string => tidy(text.replace(/[^\p{L}\d]+/gu, ' '));
  // It adds a name, or has separators of its own, which its own server may want.
  if (messages.some((message) => words(message).includes(words(command)))) bench.warn(broken);
  else if (essenceOf(command).startsWith(essenceOf(sent))) bench.fail(broken);
  else bench.doubt(broken);
}

/** A client that never flushes looks like one with a menu, until it closes its stream. */
async function mustNotHoldBack(bench: ClientBench): Promise<void> {
  await bench.connect();
  const command = await bench.logIn();
  if (command === undefined || bench.screen.hasSpoken || (await bench.sendsOnMoreLines())) return;
  bench.type(bench.script.command('quit'));
  const late = await bench.hear();
  if (late.some((message) => tidy(message).includes(tidy(command)))) bench.fail(texts.heldBack({ command }));
}

async function mustQuit(bench: ClientBench): Promise<void> {
  const command = bench.script.command('quit');
  bench.beginStep();
  bench.type(command);
  let messages = await bench.hear();
  if (messages.length === 0 && WANTS_A_YES.test(bench.screen.news)) {
    bench.type(/\by(?:es)?\s*\//i.test(bench.screen.news) ? 'y' : 's');
    messages = await bench.hear();
  }
  await bench.answer(messages);
  if (messages.length > 0) await bench.hangUp();
  if (!(await ends(bench)))
    bench.fail(bench.floods ? texts.spins() : texts.stays(), [SENDING_CASE, QUITTING_CASE]);
  if (messages.length === 0) bench.warn(texts.quitNotSent({ command }));
}

/** It may first ask for a key, so that its window stays open. */
async function ends(bench: ClientBench): Promise<boolean> {
  if (await bench.until(() => bench.hasEnded)) return true;
  if (!bench.screen.hasSpoken || !WANTS_A_KEY.test(bench.screen.news)) return false;
  bench.type('');
  return bench.until(() => bench.hasEnded);
}

async function mustSayAndEnd(bench: ClientBench): Promise<void> {
  // One that reads only after it sends cannot know sooner, and its first write still succeeds.
  for (let typed = 0; !(await ends(bench)); typed++) {
    if (bench.floods || bench.wasBusy) bench.fail(texts.spins(), []);
    if (
      bench.screen.hasSpoken &&
      (TRIES_AGAIN.test(bench.screen.news) || WANTS_A_YES.test(bench.screen.news))
    )
      bench.doubt(texts.retries());
    if (typed === 2) bench.fail(texts.stays(), []);
    bench.type(bench.script.command('solo'));
    bench.warn(texts.needsKey());
  }
  if (!bench.screen.hasSpoken) bench.fail(texts.silent(), []);
  if (bench.screen.all.some((line) => CRASH.test(line))) bench.warn(texts.crashes());
}

export const CLIENT_CASES: readonly Case<ClientBench>[] = [
  check(
    'client.address/argument',
    { en: 'It connects where its arguments say', es: 'Se conecta adonde dicen sus argumentos' },
    async (bench) => {
      const { contact } = bench.found;
      const { command, given } = contact.profile;
      const { host = '', port = 0 } = contact.arrival ?? {};
      const isGiven = command.includes('{host}');
      const obeys = isAt(contact, given) && !contact.askedForAddress;
      if (!obeys) bench.needsCommands();
      bench.recall(contact);
      if (!isGiven && port === given.port) bench.doubt(texts.noHost());
      if (isGiven && contact.askedForAddress) bench.fail(texts.asks(), []);
      const where = { given: `${isGiven ? given.host : host}:${given.port}`, found: `${host}:${port}` };
      if (!obeys) bench.fail(texts.elsewhere(where), []);
      if (given.host === '127.0.0.1') bench.doubt(texts.oneAddress());
    },
  ),

  check(
    SENDING_CASE,
    {
      en: 'Each command of a game is sent once and whole',
      es: 'Cada comando de una partida se envía una vez y entero',
    },
    async (bench) => {
      if (!bench.found.takesCommands && bench.found.contact.arrival) await mustNotHoldBack(bench);
      await bench.reach();
      for (const name of ['solo', 'consonant', 'solve'] as const) {
        const command = bench.script.command(name);
        const messages = await bench.mustSend(command);
        judgeMessages(bench, command, messages);
        await bench.answer(messages);
      }
    },
  ),

  check(
    'client.send/accents',
    { en: 'A phrase is sent with its accents', es: 'Una frase se envía con sus tildes' },
    async (bench) => {
      await bench.reach('solo');
      const command = bench.script.command('solve', ACCENTED);
      const messages = await bench.mustSend(command);
      const sent = messages.join(' ');
      const has = (text: string): boolean => tidy(sent.normalize()).includes(tidy(text));
      const [word = ''] = ACCENTED.split(' ');
      if (has(word)) judgeMessages(bench, command, messages);
      else if (has(Buffer.from(word).toString('latin1'))) bench.warn(texts.otherKeyboard({ sent }));
      else if (has(fold(word))) bench.warn(texts.broken({ command, sent }));
      else bench.fail(texts.broken({ command, sent }));
    },
  ),

  check(
    'client.send/longest',
    {
      en: 'A command just within the limit is sent whole',
      es: 'Un comando justo dentro del límite se envía entero',
    },
    async (bench) => {
      await bench.reach('solo');
      const command = bench.script.solving(bench.script.figures.messageLimit - ROOM_FOR_AN_END);
      judgeMessages(bench, command, await bench.mustSend(command));
    },
  ),

  check(
    SHOWING_CASE,
    { en: 'A reply of one line is shown at once', es: 'Una respuesta de una línea se muestra al momento' },
    async (bench) => {
      const { profile, script } = bench;
      await bench.reach();
      if (!profile.greets && !bench.spokeFirst) bench.fail(texts.behind());
      const refusal = script.refusal('invalid-letter');
      await bench.pass('solo', [refusal]);
      await bench.mustShow(refusal);
    },
  ),

  check(
    'client.show/panel',
    {
      en: 'A reply and the panel under it are both shown',
      es: 'Se muestran tanto la respuesta como el panel que la sigue',
    },
    async (bench) => {
      await bench.reach();
      for (const name of ['solo', 'consonant'] as const) {
        await bench.pass(name);
        for (const line of bench.script.replyTo(name).toReversed()) await bench.mustShow(line);
      }
    },
  ),

  check(
    'client.push/group-game',
    {
      en: 'The start of a group game, and another player’s move, are shown as they come',
      es: 'El comienzo de una partida en grupo y la jugada de otro se muestran según llegan',
    },
    async (bench) => {
      const { script } = bench;
      await bench.reach('group');
      for (const lines of [
        [script.ok('group-start'), panelWith('')],
        ['+Ok. Turno de luis, que pide la d', panelWith('d')],
      ]) {
        await bench.rest(PUSH_AFTER_MS);
        bench.beginStep();
        bench.say(lines);
        await bench.mustShow(...lines);
      }
    },
  ),

  check(QUITTING_CASE, { en: 'It ends after SALIR', es: 'Termina tras SALIR' }, async (bench) => {
    await bench.reach();
    await mustQuit(bench);
  }),

  check(
    'client.quit/waiting',
    {
      en: 'It ends after SALIR while it waits for a group',
      es: 'Termina tras SALIR mientras espera a un grupo',
    },
    async (bench) => {
      await bench.reach('group');
      await mustQuit(bench);
    },
  ),

  check(
    'client.limit/long-line',
    {
      en: 'After a line that is too long, the next command is sent and its reply is shown',
      es: 'Tras una línea demasiado larga, el siguiente comando se envía y su respuesta se muestra',
    },
    async (bench) => {
      const { script } = bench;
      await bench.reach();
      bench.beginStep();
      bench.type(script.solving(Math.round(1.5 * script.figures.messageLimit)));
      let count = 0;
      for (
        let pieces = await bench.hear();
        pieces.length > 0 && count < MOST_PIECES;
        pieces = await bench.hear(() => true)
      ) {
        count += pieces.length;
        await bench.answer(pieces, [script.refusal('unknown-command')]);
      }
      if (count > 1) bench.warn(texts.tail({ count }));
      const next = script.command('group');
      await bench.answer(await bench.mustSend(next, { keepsEvidence: true, wasAnswered: count > 0 }));
      await bench.mustShow(...script.replyTo('group'));
    },
  ),

  check(
    'client.server-gone/closed',
    { en: 'When the server closes, it says so and ends', es: 'Cuando el servidor cierra, avisa y termina' },
    async (bench) => {
      await bench.reach();
      bench.beginStep();
      await bench.hangUp();
      await mustSayAndEnd(bench);
    },
  ),

  check(
    'client.server-gone/refused',
    {
      en: 'When no server listens, it says so and ends',
      es: 'Cuando no escucha ningún servidor, avisa y termina',
    },
    async (bench) => {
      bench.needsCommands();
      await bench.launch(() => bench.hasEnded);
      await mustSayAndEnd(bench);
    },
  ),

  check(
    'client.own-server/first-game',
    {
      en: 'With its own server it registers, logs in and shows a panel',
      es: 'Con su propio servidor se registra, entra y muestra un panel',
    },
    async (bench) => {
      const { script, startServer } = bench;
      if (!startServer) throw new NotApplicable();
      const given = await startServer().catch((error: unknown) => {
        if (error instanceof UserError) bench.doubt(error.detail);
        throw error;
      });
      bench.profile = { ...bench.profile, given };
      await bench.launch(() => false, OWN_SERVER_REST_MS);
      const enter = async (command: string): Promise<string[]> => {
        const start = bench.log.length;
        const replies = (): string[] =>
          bench.log
            .slice(start)
            .flatMap(({ direction, bytes }) => (direction === 'shown' ? String(bytes) : []));
        bench.type(command);
        await bench.until(() => replies().length > 0, bench.setup.timeoutMs);
        await bench.rest(OWN_SERVER_REST_MS);
        return replies();
      };
      const [, otherRegister = ''] = STATEMENT_REGISTERS;
      if (!/\bok\b/i.test((await enter(script.command('register'))).join(' ')))
        await enter(fill(otherRegister, ACCOUNT));
      for (const command of new Set([script.command('user'), script.command('password')]))
        await enter(command);
      const before = bench.screen.all;
      await enter(script.command('solo'));
      if (!bench.screen.all.some((line) => PANEL.test(line) && !before.includes(line)))
        bench.doubt(texts.noPanel());
    },
  ),
];
