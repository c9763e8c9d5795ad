import type { Spelt } from '../../../../protocol/ruleta/client/dialect.js';
import {
  type ClientSetup,
  Concluded,
  type Conclusion,
  defineTexts,
  inconclusive,
  type Message,
} from '../../../kit/engine.js';
import type { Discovery } from './discover.js';
import { essenceOf } from './script.js';
import { Session, type SessionSetup } from './session.js';

/** A client that garbles its commands gets other replies than the case means to give. */
export const SENDING_CASE = 'client.send/commands';
/** One that shows no reply at all cannot show the others. */
export const SHOWING_CASE = 'client.show/one-line';
/** More lines than a client that counts them would wait for. */
const FILLER = [...Array<string>(8).fill('+Ok.'), ''];

const texts = defineTexts('ruleta.clientBench', {
  neverConnects: {
    en: 'The client did not connect to the bench. Check its command and its port; one with a window or a menu is for a person to judge.',
    es: 'El cliente no se conectó al banco. Revisa su comando y su puerto; si tiene ventana o menú, debe evaluarlo una persona.',
  },
  takesNoCommands: {
    en: 'The client did not send the commands that were typed. It may have a menu or a window, wait for words of its own server, or never flush.',
    es: 'El cliente no envió los comandos tecleados. Puede que tenga menú o ventana, que espere algo propio de su servidor o que no haga flush.',
  },
  notThisFar: {
    en: 'The client did not send “{command}”, so the case could not go on.',
    es: 'El cliente no envió «{command}», así que el caso no pudo seguir.',
  },
  ownAnswer: {
    en: 'The client answered “{command}” by itself, and did not send it.',
    es: 'El cliente respondió por sí mismo a «{command}», y no lo envió.',
  },
  wantsMore: {
    en: 'The client waits for more than the statement’s reply before it goes on.',
    es: 'El cliente espera algo más que la respuesta del enunciado para seguir.',
  },
  notSent: {
    en: '“{command}” was typed, and nothing was sent.',
    es: 'Se tecleó «{command}» y no se envió nada.',
  },
  endedEarly: {
    en: 'The client ended, with exit code {code}, before it sent “{command}”.',
    es: 'El cliente terminó, con el código {code}, antes de enviar «{command}».',
  },
  notShown: { en: 'The screen never showed “{line}”.', es: 'La pantalla nunca mostró «{line}».' },
  shownLate: {
    en: '“{line}” was shown only after more was typed.',
    es: '«{line}» solo apareció después de teclear algo más.',
  },
  ownWords: {
    en: 'The screen does not show “{line}” as it was sent. The client may say it in its own way.',
    es: 'La pantalla no muestra «{line}» tal como se envió. Puede que el cliente lo diga a su manera.',
  },
});

export function whyUnread({ contact }: Discovery): Message {
  return contact.arrival ? texts.takesNoCommands() : texts.neverConnects();
}

export interface BenchSetup extends SessionSetup {
  readonly found: Discovery;
  readonly startServer: ClientSetup['startServer'];
}

/** A session with what a case concludes from it. Only what no right client would do is a failure. */
export class ClientBench extends Session {
  outcome: Conclusion | undefined;
  readonly found: Discovery;
  readonly startServer: BenchSetup['startServer'];

  constructor(setup: BenchSetup, isCareful: boolean) {
    const { profile } = setup.found;
    super(profile, setup, isCareful || profile.isSlow);
    this.found = setup.found;
    this.startServer = setup.startServer;
  }

  fail(message: Message, causes = [SENDING_CASE]): never {
    throw new Concluded({ verdict: 'fail', message, evidence: [this.evidence], causes });
  }

  doubt(message: Message): never {
    inconclusive(message, this.evidence);
  }

  warn(message: Message): void {
    this.outcome ??= { verdict: 'warn', message, evidence: [this.evidence] };
  }

  /** Makes what discovery saw this case's transcript. */
  recall(session: Session): void {
    this.log.push(...session.evidence.events);
  }

  needsCommands(): void {
    if (this.found.takesCommands) return;
    this.recall(this.found.trial);
    this.doubt(whyUnread(this.found));
  }

  async connect(): Promise<void> {
    await this.listen();
    if (!(await this.launch())) this.doubt(texts.neverConnects());
    await this.welcome();
  }

  /** Starts the client, logs it in, and plays these commands, none of which is being judged. */
  async reach(...names: Spelt[]): Promise<void> {
    this.needsCommands();
    await this.connect();
    const command = await this.logIn();
    if (command !== undefined) this.doubt(texts.notThisFar({ command }));
    for (const name of names) await this.pass(name);
  }

  async pass(name: Spelt, reply?: readonly string[]): Promise<void> {
    if (!(await this.play(name, reply))) this.doubt(texts.notThisFar({ command: this.script.command(name) }));
  }

  /** Types a command, and gives the messages that come of it, unanswered. */
  private async send(command: string): Promise<string[]> {
    this.type(command);
    const ending = essenceOf(command.replace(/.*\P{ASCII}/u, ''));
    return this.hear((heard) => essenceOf(heard.join('')).includes(ending));
  }

  /** For a command that was typed, and of which nothing came. */
  private failToSend(command: string): never {
    if (this.screen.offersChoices) this.doubt(texts.ownAnswer({ command }));
    if (this.exitCode !== undefined) this.fail(texts.endedEarly({ command, code: this.exitCode }));
    if (this.screen.hasSpoken && !this.floods) this.doubt(texts.ownAnswer({ command }));
    this.fail(texts.notSent({ command }));
  }

  /** As `send`, with at least one message. A client that is still reading the last reply is not to blame. */
  async mustSend(command: string, { keepsEvidence = false, wasAnswered = true } = {}): Promise<string[]> {
    this.beginStep({ keepsEvidence });
    const messages = await this.send(command);
    if (messages.length > 0) return messages;
    if (wasAnswered && !this.screen.hasSpoken && (await this.sendsOnMoreLines()))
      this.doubt(texts.wantsMore());
    return this.failToSend(command);
  }

  async sendsOnMoreLines(): Promise<boolean> {
    for (const line of FILLER) this.say([line]);
    return (await this.hear()).length > 0;
  }

  /** `anyOf` are lines that the server has sent, of which one must be on the screen with no key pressed. */
  async mustShow(...anyOf: string[]): Promise<void> {
    const isShown = (): boolean => anyOf.some((each) => this.screen.hasShown(each));
    if (await this.until(isShown)) return;
    const [line = ''] = anyOf;
    const { ownLines } = this.screen;
    for (const name of ['vowel', 'solve'] as const) {
      this.type(this.script.command(name));
      await this.answer(await this.hear(), [this.script.refusal('out-of-turn')]);
      if (isShown()) this.fail(texts.shownLate({ line }));
    }
    if (ownLines.length > 0) this.doubt(texts.ownWords({ line }));
    await this.hangUp();
    await this.rest();
    if (isShown()) this.doubt(texts.wantsMore());
    this.fail(texts.notShown({ line }), [SENDING_CASE, SHOWING_CASE]);
  }
}
