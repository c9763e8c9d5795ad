import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import type { Remote } from '../../../protocol/ruleta/client/remote.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import type { Discovery } from '../../../protocol/ruleta/discovery/discover.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import { clipped } from '../../../text/visible.js';
import type { Stop } from './record.js';

const LONGEST_QUOTE = 100;

const steps = defineTexts('bots.step', {
  connect: { en: 'The server did not serve a bot.', es: 'El servidor no atendió a un bot.' },
  register: { en: 'A bot could not register.', es: 'Un bot no pudo registrarse.' },
  user: { en: 'A bot could not log in.', es: 'Un bot no pudo iniciar sesión.' },
  account: {
    en: 'The dialect file has too few ready-made accounts for so many bots.',
    es: 'El archivo de dialecto no tiene cuentas preparadas para tantos bots.',
  },
  solo: { en: 'No individual game started.', es: 'No empezó la partida individual.' },
  letter: { en: 'The game could not go on.', es: 'La partida no pudo continuar.' },
  join: {
    en: 'The request for a group game was not taken.',
    es: 'No se aceptó la petición de partida en grupo.',
  },
  start: {
    en: 'No group game started with a full table.',
    es: 'No empezó la partida en grupo con la mesa completa.',
  },
  turn: {
    en: 'The table is stuck: the server takes no bot’s move.',
    es: 'La mesa está atascada: el servidor no acepta la jugada de ningún bot.',
  },
});

const texts = defineTexts('bots.trouble', {
  sent: { en: 'Sent “{sent}”: {reaction}', es: 'Al enviar «{sent}», {reaction}' },
  unasked: { en: 'With no command pending, {reaction}', es: 'Sin ningún comando pendiente, {reaction}' },
  said: { en: 'the server said “{text}”.', es: 'el servidor dijo «{text}».' },
  saidAndClosed: {
    en: 'the server said “{text}” and closed the connection.',
    es: 'el servidor dijo «{text}» y cerró la conexión.',
  },
  silent: {
    en: 'no answer came (--timeout is {ms} ms).',
    es: 'no llegó ninguna respuesta (--timeout es de {ms} ms).',
  },
  closed: { en: 'the server closed the connection.', es: 'el servidor cerró la conexión.' },
  floods: { en: 'The server sends data without end.', es: 'El servidor envía datos sin parar.' },
  arbiter: {
    en: 'This server is an arbiter of another game. Choose the game with --game.',
    es: 'Este servidor es un árbitro de otro juego. Elige el juego con --game.',
  },
  noise: { en: 'What the server sends is not text.', es: 'Lo que envía el servidor no es texto.' },
  flooded: { en: 'the server sent data without end.', es: 'el servidor envió datos sin parar.' },
});

/** Ends the run, for a reason that is no setback of one step. */
export class GamesStopped extends Error {
  constructor(readonly stop: Stop) {
    super(`The games stopped: ${stop.kind}`);
  }
}

export function quote({ reply }: Answer): string {
  const text = reply.text.trim().replace(/\s*[\r\n]\s*/g, ' ');
  return clipped(text, LONGEST_QUOTE);
}

function reactionIn(answer: Answer, timeoutMs: number): Message {
  if (answer.connection === 'flooded') return texts.flooded();
  const text = quote(answer);
  if (text) return answer.closed ? texts.saidAndClosed({ text }) : texts.said({ text });
  return answer.closed ? texts.closed() : texts.silent({ ms: timeoutMs });
}

/** The step that failed, and what the server did instead. */
export function explainSetback({ step, answers }: Setback, timeoutMs: number): Message[] {
  const headline = steps[step === 'password' ? 'user' : step]();
  const answer = answers.at(-1);
  if (!answer) return [headline];
  const reaction = reactionIn(answer, timeoutMs);
  return [headline, answer.sent ? texts.sent({ sent: answer.sent, reaction }) : texts.unasked({ reaction })];
}

/** Undefined where discovery found a way in. */
export function loginFailureIn({ contact }: Discovery, { profile, pace }: Remote): GamesStopped | undefined {
  const lack = profile.lacks.enter;
  const step = contact.framings.length === 0 ? 'connect' : lack?.root === 'register' ? 'register' : 'user';
  const messages = contact.babble
    ? [texts[contact.babble]()]
    : lack && explainSetback(new Setback(step, lack.answers), pace.timeoutMs);
  return messages && new GamesStopped({ kind: 'server', messages });
}
