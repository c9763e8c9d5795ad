// Finds where a client connects, and what a server must be like for it to log in.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { defineTexts, portsCalledDuring, UserError } from '../../../kit/engine.js';
import { carriesStrings, type Framing, type Target } from '../../../kit/wire.js';
import { type Profile, Session, type SessionSetup } from './session.js';

/** Not the address that a client has by default. macOS has no other on loopback. */
export const GIVEN_HOST = process.platform === 'darwin' ? '127.0.0.1' : '127.0.0.2';
const MOST_PORTS = 4;

const texts = defineTexts('ruleta.clientDiscovery', {
  portTaken: {
    en: 'The bench cannot listen on port {port} ({code}). Stop the server that is there, or put {{port}} in the command.',
    es: 'El banco no puede escuchar en el puerto {port} ({code}). Detén el servidor que hay ahí, o pon {{port}} en el comando.',
  },
});

export interface Discovery {
  readonly profile: Profile;
  /** The start that showed where it connects. */
  readonly contact: Session;
  /** The best try at a login. */
  readonly trial: Session;
  /** It sends what is typed. */
  readonly takesCommands: boolean;
}

type Style = Partial<Pick<Profile, 'framing' | 'endsWithBlank' | 'greets' | 'answersFirst'>>;

interface Trial {
  readonly session: Session;
  readonly takesCommands: boolean;
  readonly showsReplies: boolean;
}

async function freePort(port: number): Promise<number> {
  const listener = createServer().listen(port, GIVEN_HOST);
  await once(listener, 'listening').catch(({ code = '' }: NodeJS.ErrnoException) => {
    throw new UserError(texts.portTaken({ port, code }));
  });
  const address = listener.address();
  await once(listener.close(), 'close');
  return typeof address === 'object' && address ? address.port : port;
}

export function isAt({ arrival }: Session, { host, port }: Target): boolean {
  return arrival?.host === host && arrival.port === port;
}

async function during(session: Session, work: () => Promise<unknown>): Promise<Session> {
  await session.listen();
  await work().finally(() => session.leave());
  return session;
}

/** A client that calls where nobody listens is started again, with the bench there. */
async function contactWith(command: string, setup: SessionSetup): Promise<Session> {
  const { port } = setup.script.figures;
  const profile: Profile = {
    command,
    given: { host: GIVEN_HOST, port: await freePort(command.includes('{port}') ? 0 : port) },
    otherPorts: [port],
    framing: { send: 'lf', blockSize: 0 },
    endsWithBlank: false,
    greets: true,
    answersFirst: true,
    isSlow: false,
    usualLines: [],
  };
  const first = new Session(profile, setup, true);
  const called = await portsCalledDuring(() => during(first, () => first.launch()));
  if (first.arrival || called.length === 0) return first;
  const second = new Session({ ...profile, otherPorts: called.slice(0, MOST_PORTS) }, setup, true);
  return during(second, () => second.launch());
}

async function firstContact(
  [command = '', ...others]: readonly string[],
  setup: SessionSetup,
): Promise<Session> {
  const contact = await contactWith(command, setup);
  if (others.length === 0 || isAt(contact, contact.profile.given)) return contact;
  const other = await firstContact(others, setup);
  const isBetter = isAt(other, other.profile.given) || (!contact.arrival && other.arrival);
  // Without the argument it would ask for the address, and so seem to obey.
  return isBetter && !(contact.arrival && other.askedForAddress) ? other : contact;
}

async function tryLogin(profile: Profile, setup: SessionSetup): Promise<Trial> {
  const session = new Session(profile, setup);
  const found = { session, takesCommands: false, showsReplies: false };
  await during(session, async () => {
    if (!(await session.launch())) return;
    await session.welcome();
    if ((await session.logIn()) !== undefined) return;
    const isShown = await session.until(() => session.screen.hasShown(setup.script.ok('right-password')));
    // A menu may come only after the login.
    found.takesCommands = (await session.play('solo')) || (await session.play('group'));
    found.showsReplies = found.takesCommands && isShown;
  });
  return found;
}

/** What is still worth trying after the plainest server, which sends lines, has been. */
function stylesAfter({ session, takesCommands }: Trial): Style[] {
  const { sends, spokeFirst, script } = session;
  const framed = (...all: Framing['send'][]): Style[] =>
    all.map((send) => ({ framing: { send, blockSize: sends?.blockSize ?? 0 } }));
  const openings: Style[] = [{ greets: false }, ...(spokeFirst ? [{ answersFirst: false }] : [])];
  const withOpenings = (styles: Style[]): Style[] => [
    ...styles,
    ...styles.flatMap((style) => openings.map((opening) => ({ ...style, ...opening }))),
  ];
  if (sends?.receive === 'write-utf') return withOpenings(framed('write-utf'));
  if (sends?.receive === 'object-stream') return withOpenings(framed('write-object', 'object-utf'));
  if (session.screen.offersChoices && !takesCommands) return [];
  if (sends?.receive === 'block') return [...framed('block', 'lf-block'), ...openings];
  if (sends) return [...openings, { endsWithBlank: true }, ...framed('nul')];
  if (!session.screen.hasShown(script.ok('greeting')))
    return session.screen.hasSpoken && !session.hasEnded
      ? []
      : [...framed('write-utf', 'write-object', 'object-utf', 'nul'), { endsWithBlank: true }];
  // One that answers a command by itself has a menu.
  return session.screen.hasSpoken ? [] : [{ endsWithBlank: true }];
}

/** `commands` are ways to start it, of which the first that makes it obey its arguments is kept. */
export async function discover(commands: readonly string[], setup: SessionSetup): Promise<Discovery> {
  const contact = await firstContact(commands, setup);
  if (!contact.arrival) return { profile: contact.profile, contact, trial: contact, takesCommands: false };

  const plain = await tryLogin(contact.profile, setup);
  let best = plain;
  for (const style of [...stylesAfter(plain), undefined]) {
    if (best.showsReplies) break;
    const trial = await tryLogin(
      style ? { ...contact.profile, ...style } : { ...best.session.profile, isSlow: true },
      setup,
    );
    // Whatever it shows, one that sends Java's strings reads them too.
    const isAlike = carriesStrings({ ...trial.session.profile.framing, receive: 'stream' }) && best === plain;
    if (trial.showsReplies || (trial.takesCommands && (!best.takesCommands || isAlike))) best = trial;
  }
  const { session: trial, takesCommands } = best;
  return { profile: { ...trial.profile, usualLines: trial.screen.all }, contact, trial, takesCommands };
}
