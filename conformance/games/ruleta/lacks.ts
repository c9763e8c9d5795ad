// The verdict of a case that needs what the server has not got.

import type { Lack } from '../../../protocol/ruleta/client/profile.js';
import type { Discovery } from '../../../protocol/ruleta/discovery/discover.js';
import { type Conclusion, clauseOf, defineTexts, type Message } from '../../kit/engine.js';
import type { WireEvent } from '../../kit/wire.js';
import { findings, hints } from './findings.js';
import { WITNESSES } from './subjects.js';

const LONGEST_QUOTE = 80;

const lacks = defineTexts('ruleta.lack', {
  register: { en: 'A new account could not be registered.', es: 'No se pudo registrar una cuenta nueva.' },
  store: {
    en: 'The registration is confirmed, but the account does not exist afterwards.',
    es: 'El registro se confirma, pero después la cuenta no existe.',
  },
  user: {
    en: 'The name of a registered account was not accepted.',
    es: 'No se aceptó el nombre de una cuenta registrada.',
  },
  password: { en: 'The right password was not accepted.', es: 'No se aceptó la clave correcta.' },
  enter: { en: 'No client can get in.', es: 'Ningún cliente consigue entrar.' },
  company: {
    en: 'The server attends to one client at a time.',
    es: 'El servidor atiende a los clientes de uno en uno.',
  },
  solo: {
    en: 'No individual game started: no panel came.',
    es: 'No empezó la partida individual: no llegó el panel.',
  },
  'solo.consonant': {
    en: 'No consonant was revealed in the individual game.',
    es: 'No se descubrió ninguna consonante en la partida individual.',
  },
  'solo.vowel': {
    en: 'VOCAL is not played in the individual game.',
    es: 'VOCAL no se juega en la partida individual.',
  },
  'solo.solve': {
    en: 'RESOLVER ends no individual game, with the right phrase or a wrong one.',
    es: 'RESOLVER no termina la partida individual, ni con la frase correcta ni con otra.',
  },
  queue: {
    en: 'The request for a group game was not taken.',
    es: 'No se aceptó la petición de partida en grupo.',
  },
  table: {
    en: 'With a full table, no game started with one panel for all.',
    es: 'Con la mesa completa no empezó una partida con un mismo panel para todos.',
  },
  'table.consonant': {
    en: 'At a table, no player’s consonant was revealed.',
    es: 'En la mesa no se descubrió la consonante de ningún jugador.',
  },
  'table.vowel': {
    en: 'At a table, a player who had earned the price of a vowel could not buy one.',
    es: 'En la mesa, un jugador que había ganado el precio de una vocal no pudo comprarla.',
  },
  'table.solve': {
    en: 'RESOLVER ends no group game, with the likeliest phrases or a wrong one.',
    es: 'RESOLVER no termina la partida en grupo, ni con las frases más probables ni con otra.',
  },
});

/** The right answer to an unknown name. */
const ABOUT_THE_NAME = /^(?!.*(?:comando|mensaje|opcion|orden|command)).*(?:usuario|user|nombre)/;

const texts = defineTexts('ruleta.barrier', {
  unanswered: {
    en: 'No answer came to “{sent}”. {lack}',
    es: 'No llegó ninguna respuesta a «{sent}». {lack}',
  },
  noKey: {
    en: '{lack} If it has accounts already, or commands of its own, give them with --dialect.',
    es: '{lack} Si ya tiene cuentas, o usa comandos propios, indícalos con --dialect.',
  },
  writeAccounts: {
    en: 'Write REGISTRO, USUARIO and PASSWORD. So far the server only greets.',
    es: 'Escribe REGISTRO, USUARIO y PASSWORD. Por ahora el servidor solo saluda.',
  },
  refusedInPieces: {
    en: 'It was refused. The bench sent the line end apart on purpose, to learn which one the server waits for.',
    es: 'Se rechazó. El banco envió aparte el fin de línea a propósito, para saber cuál espera el servidor.',
  },
  mute: {
    en: 'The server accepts connections but answers nothing, whatever the terminator.',
    es: 'El servidor acepta conexiones, pero no responde nada con ningún terminador.',
  },
  echo: { en: 'The server only sends back what it is sent.', es: 'El servidor solo devuelve lo que recibe.' },
  closes: {
    en: 'The server closes each connection before it answers a command.',
    es: 'El servidor cierra cada conexión antes de responder a un comando.',
  },
  floods: { en: 'The server sends data without end.', es: 'El servidor envía datos sin parar.' },
  noise: { en: 'What the server sends is not text.', es: 'Lo que envía el servidor no es texto.' },
  arbiter: {
    en: 'This server is an arbiter of another game, not a ruleta server. Choose the game with --game.',
    es: 'Este servidor es un árbitro de otro juego, no un servidor de ruleta. Elige el juego con --game.',
  },
  objects: {
    en: 'The server sends a Java object stream, and no answer in it is a string. The bench reads only strings.',
    es: 'El servidor envía un flujo de objetos de Java, y ninguna respuesta es una cadena. El banco solo lee cadenas.',
  },
  acceptsAnything: {
    en: 'The server accepts everything, an unknown user and junk included, and carries nothing out.',
    es: 'El servidor lo acepta todo, hasta un usuario desconocido o un mensaje cualquiera, y no lleva nada a cabo.',
  },
  otherService: {
    en: 'Check that this port is the game’s (--game chooses another), and that the server reads from the socket and flushes its answers. --dialect can describe its framing.',
    es: 'Comprueba que este puerto es el del juego (--game elige otro) y que el servidor lee del socket y vacía sus respuestas (flush). --dialect puede describir cómo delimita los mensajes.',
  },
  bytesUnanswered: {
    en: 'Sent: {sent}, and then each usual line end. Received: {received}.',
    es: 'Enviado: {sent}, y después cada fin de línea habitual. Recibido: {received}.',
  },
  bytes: { en: 'Sent: {sent}. Received: {received}.', es: 'Enviado: {sent}. Recibido: {received}.' },
});

/** Thrown where a case reaches for what discovery has shown the server not to have. */
export class Lacking extends Error {
  constructor(readonly lack: Lack) {
    super(`The server lacks "${lack.root}"`);
  }
}

function witnessOf({ root }: Lack): string {
  return WITNESSES[root === 'enter' ? 'password' : root];
}

function describe({ root, answers: [answer] }: Lack): Message {
  const lack = lacks[root]();
  return answer?.missing === 'silent' && answer.sent ? texts.unanswered({ sent: answer.sent, lack }) : lack;
}

/** The failure of the one case that stands for this lack. Undefined for any other case. */
export function witnessed(caseId: string, lack: Lack): Conclusion | undefined {
  if (witnessOf(lack) !== caseId || lack.why === 'left-out' || lack.why === 'died') return undefined;
  const hint = lack.answers[0]?.missing === 'silent' ? hints.silence() : hints.missing();
  return { verdict: 'fail', message: describe(lack), hint, evidence: lack.answers, lack: true };
}

/** `isSubject`: the case's clause is about what is lacking, and the case does not merely pass through it. */
export function lackedBy(lack: Lack, isSubject: boolean, deathCase: string): Conclusion {
  const message = describe(lack);
  if (lack.why === 'key')
    return { verdict: 'inconclusive', message: texts.noKey({ lack: message }), evidence: [] };
  if (!isSubject || lack.why === 'left-out')
    return {
      verdict: 'inconclusive',
      message: findings.needsFeature({ lack: message }),
      evidence: [],
      aside: true,
    };
  return {
    verdict: 'blocked',
    causes: [lack.why === 'died' ? deathCase : witnessOf(lack)],
    message,
    evidence: [],
  };
}

/** First contact, up to its answer. Its waits between the pieces of a message are no fault of the server's. */
function firstExchange({ contact: { probe }, log }: Discovery): WireEvent[] {
  const last = probe.events.at(-1);
  const events = log.filter(({ client, at }) => client === last?.client && at <= last.at);
  return events.filter((event) => event.direction !== 'silence' || event === events.at(-1));
}

/** For a server that greets, and then refuses every command or answers none. */
export function nextStepOf({
  isBaffled,
  contact: { greeting, probe, babble },
}: Discovery): Message | undefined {
  const greets = !babble && !greeting.missing && !greeting.closed && greeting.stance !== 'refused';
  const isUnwritten = probe.missing === 'silent' || probe.stance === 'refused';
  return isBaffled && greets && isUnwritten ? texts.writeAccounts() : undefined;
}

/** What keeps every case from being run, if anything does, and what would help. */
export function barrierOf(discovery: Discovery): Message[] {
  if (discovery.acceptsAnything) return [texts.acceptsAnything()];
  if (!discovery.isBaffled) return [];
  const { greeting, probe, babble } = discovery.contact;
  const received = (probe.missing ? [greeting, probe] : [probe]).flatMap(({ events }) =>
    events.flatMap(({ direction, bytes }) => (direction === 'received' ? [bytes] : [])),
  );
  const shown = (text: string): string => JSON.stringify(text.slice(0, LONGEST_QUOTE));
  const pieces = firstExchange(discovery).filter(({ direction }) => direction === 'sent');
  const sent = probe.missing ? probe.sent : Buffer.concat(pieces.map(({ bytes }) => bytes)).toString();
  const hasClimbed =
    probe.missing === 'silent' &&
    discovery.log.some(({ direction, bytes }) => direction === 'sent' && bytes.toString() === '\n');
  const bytes = (hasClimbed ? texts.bytesUnanswered : texts.bytes)({
    sent: shown(sent),
    received: shown(Buffer.concat(received).toString()),
  });
  if (!babble && !probe.missing && !greeting.closed) return [texts.noKey({ lack: lacks.register() }), bytes];
  const isEcho = probe.events.some(({ direction }) => direction === 'received');
  const isJava = discovery.readsObjects && isEcho;
  const symptom = babble ?? (isJava ? 'objects' : probe.closed ? 'closes' : isEcho ? 'echo' : 'mute');
  return [texts[symptom](), bytes, texts.otherService()];
}

/** For a server that is behind a barrier. Undefined for the cases that need no command. */
export function barredBy(
  discovery: Discovery,
  caseId: string,
  [message]: readonly Message[],
): Conclusion | undefined {
  if (!message || clauseOf(caseId) === 'connection.port' || caseId === 'connection.greeting/first-client')
    return undefined;
  const { acceptsAnything: junk, contact } = discovery;
  const witness = junk ? 'command.unknown/guest' : 'command.spelling/usuario';
  const shown = junk ?? contact.probe;
  // Whatever its own commands are, it has read one of the statement's and has not understood it.
  const isReadable = !contact.babble && shown.stance === 'refused' && !ABOUT_THE_NAME.test(shown.skeleton);
  if (caseId === witness && junk) return { verdict: 'fail', message, evidence: [junk], lack: true };
  const exchange = { events: firstExchange(discovery) };
  if (caseId === witness && isReadable) {
    const isInPieces = exchange.events.filter(({ direction }) => direction === 'sent').length > 1;
    const refused = isInPieces ? texts.refusedInPieces() : findings.refused();
    return {
      verdict: 'fail',
      message: refused,
      hint: nextStepOf(discovery),
      evidence: [exchange],
      lack: true,
    };
  }
  return junk
    ? { verdict: 'blocked', causes: [witness], message, evidence: [] }
    : { verdict: 'inconclusive', message, evidence: caseId === witness ? [exchange] : [] };
}
