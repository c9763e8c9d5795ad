import type { Figures } from '../../../../protocol/ruleta/figures.js';
import { defineTexts } from '../../../kit/engine.js';
import type { Heard } from './heard.js';

const MOST_ACCOUNTS = 1000;
/** A server may cut a longer name or password, or split it at a mark. */
const PLAIN = /^[A-Za-z\d]{1,8}$/;

const texts = defineTexts('ruleta.trace.accounts', {
  twice: {
    en: '“{user}” was registered again.',
    es: '«{user}» se ha registrado otra vez.',
  },
  wrongPassword: {
    en: '“{user}” was let in with a password that it was not registered with.',
    es: '«{user}» ha entrado con una clave distinta de la que registró.',
  },
  noName: {
    en: 'PASSWORD was accepted with no USUARIO before it.',
    es: 'Se ha aceptado PASSWORD sin USUARIO antes.',
  },
});

export interface Account {
  readonly user: string;
  readonly password: string;
  /** The words that its registration got. */
  readonly confirmation: string;
  /** So its scores may not start from nothing. */
  mayHavePlayed: boolean;
}

/** What one connection has done to get in. */
export class Login {
  /** False only while all that it has sent is known to have left it out. */
  mayBeIn = false;
  mayBeNamed = false;
  named: Account | undefined;
  account: Account | undefined;

  loseTrack(): void {
    this.mayBeIn = this.mayBeNamed = true;
    this.named = this.account = undefined;
  }
}

/** The accounts that were registered in sight of the trace. */
export class Accounts {
  private readonly known = new Map<string, Account>();

  constructor(private readonly figures: Figures) {}

  forget(): void {
    this.known.clear();
  }

  register(login: Login, heard: Heard): void {
    const { user = '', password = '' } = heard.command;
    if (heard.isRefused) return;
    const earlier = this.known.get(user);
    const wasOut = !login.mayBeIn;
    login.loseTrack();
    this.known.delete(user);
    const { skeleton } = heard.answer;
    if (!heard.isAccepted) return;
    if (earlier?.confirmation === skeleton)
      heard.flag(texts.twice({ user }), 'register.duplicate', 'register.new');
    if (!earlier && wasOut && this.known.size < MOST_ACCOUNTS)
      this.known.set(user, { user, password, confirmation: skeleton, mayHavePlayed: false });
  }

  user(login: Login, heard: Heard): void {
    const isTaken = heard.isAccepted || (heard.says('known-user') && !heard.isRefused);
    if (heard.isAccepted && !login.mayBeIn) heard.checkWording(this.figures, 'known-user', 'unknown-user');
    login.mayBeNamed = true;
    login.named = isTaken && !login.account ? this.known.get(heard.command.user ?? '') : undefined;
  }

  password(login: Login, heard: Heard): void {
    const { user, password = '' } = heard.command;
    if (heard.isRefused) return;
    const { mayBeNamed, mayBeIn } = login;
    const named = user === undefined ? login.named : this.known.get(user);
    const isIn = heard.isCalm && heard.says('right-password');
    const wasOut = !login.account;
    login.loseTrack();
    if (!isIn && !heard.isAccepted) return;
    if (!mayBeIn && user === undefined && mayBeNamed)
      heard.checkWording(this.figures, 'right-password', 'wrong-password');
    if (!mayBeIn && !mayBeNamed && user === undefined) heard.flag(texts.noName(), 'login.order');
    // A client that registering has logged in may be told so, whatever its password.
    if (!named || !wasOut || (mayBeIn && !isIn)) return;
    if (named.password === password) login.account = named;
    else if ([named.user, named.password, password].every((word) => PLAIN.test(word)))
      heard.flag(texts.wrongPassword({ user: named.user }), 'login.password');
  }
}
