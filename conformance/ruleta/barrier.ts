import type { Discovery } from '../../bots/ruleta/discovery/discover.js';
import { defineTexts, type Message } from '../../protocol/text.js';
import { type Conclusion, clauseOf, type Evidence } from '../case.js';
import type { CaseId, RuletaCase } from './bench.js';
import { hints, setbacks } from './findings.js';

const texts = defineTexts('ruleta.barrier', {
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
  acceptsAnything: {
    en: 'The server accepts everything, an unknown user and junk included, and plays no game.',
    es: 'El servidor lo acepta todo, hasta un usuario desconocido o un mensaje cualquiera, y no juega ninguna partida.',
  },
  otherService: {
    en: 'Check that this port is the game’s (--game chooses another), and that the server reads from the socket and flushes its answers.',
    es: 'Comprueba que este puerto es el del juego (--game elige otro) y que el servidor lee del socket y vacía sus respuestas (flush).',
  },
});

/** A fault that leaves nothing else to judge. One case fails for it, and blocks the rest. */
export class Barrier {
  constructor(
    private readonly witness: CaseId,
    readonly message: Message,
    private readonly hint: Message,
    private readonly evidence: readonly Evidence[],
  ) {}

  /** Undefined for the cases that can still run. */
  conclusionFor({ id }: RuletaCase): Conclusion | undefined {
    const { witness, message, hint, evidence } = this;
    if (id === witness) return { verdict: 'fail', message, hint, evidence, conclusive: true };
    const standsAlone = clauseOf(id) === 'connection.port' || id === 'connection.greeting/first-client';
    if (standsAlone) return undefined;
    return { verdict: 'blocked', causes: [witness], message, evidence: [] };
  }
}

export function barrierOf({ contact, barrier, acceptsAnything }: Discovery): Barrier | undefined {
  if (acceptsAnything) {
    return new Barrier('command.unknown/guest', texts.acceptsAnything(), texts.otherService(), [
      acceptsAnything,
    ]);
  }
  if (!barrier) return undefined;
  const { greeting, probe } = contact;
  const babble = diagnose(contact);
  if (babble) return new Barrier('register.new/accepted', babble, texts.otherService(), [greeting, probe]);

  const { step, answers } = barrier;
  if (step === 'password')
    return new Barrier('login.password/right', setbacks.password(), hints.dialect(), answers);
  if (step === 'user')
    return new Barrier('register.new/logs-in-later', setbacks.user(), hints.dialect(), answers);
  return new Barrier('register.new/accepted', setbacks.register(), hints.dialect(), answers);
}

function diagnose({ greeting, probe, babble }: Discovery['contact']): Message | undefined {
  if (babble) return texts[babble]();
  if (!probe.missing && !greeting.closed) return undefined;
  if (probe.closed) return texts.closes();
  return probe.events.some(({ direction }) => direction === 'received') ? texts.echo() : texts.mute();
}
