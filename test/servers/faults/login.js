import { fault, inLogin, inServer, inSession, saying } from './fault.js';

const guestAccount = (name) => ({ name, password: '', stats: { wins: 0, losses: 0, total: 0 } });

/** Lets a connection that has not logged in play as the account that `choose` returns, if any. */
const playsAs = (choose) =>
  inSession({
    isLoggedIn(action) {
      if (action === 'solo' || action === 'group') this.account ??= choose(this, action);
      return super.isLoggedIn(action);
    },
  });

export const LOGIN_FAULTS = [
  fault('register.new/not-stored', 'Confirms a registration and stores nothing.', inLogin({ store() {} })),
  fault(
    'register.new/lost-on-leaving',
    'Keeps each account in its own connection, where no other finds it.',
    inLogin({
      store(name, password) {
        super.store(name, password);
        this.accounts.get(name).owner = this;
      },
      find(name) {
        return super.find(name)?.owner === this ? super.find(name) : undefined;
      },
    }),
    { alsoBreaks: ['login.user'] },
  ),

  fault(
    'register.duplicate/overwrites',
    'Accepts a taken name and replaces its account.',
    inLogin({ isTaken: () => false }),
  ),
  fault(
    'register.duplicate/accepted-and-ignored',
    'Accepts a taken name, though the first password stays.',
    saying({ nameTaken: '+Ok. Usuario registrado' }),
  ),
  fault(
    'register.duplicate/refused-but-overwrites',
    'Refuses a taken name, but stores the new password.',
    inLogin({
      refuseDuplicate(name, password) {
        Object.assign(this.find(name) ?? {}, { password });
        super.refuseDuplicate();
      },
    }),
  ),
  fault(
    'register.duplicate/only-same-password',
    'Sees a duplicate only when the password is the same too.',
    inLogin({
      refuseDuplicate(name, password) {
        return this.find(name)?.password === password ? super.refuseDuplicate() : this.create(name, password);
      },
    }),
  ),

  fault(
    'login.user/any-name',
    'Accepts an unknown name.',
    inLogin({
      find(name) {
        return super.find(name) ?? guestAccount(name);
      },
    }),
  ),
  fault('login.user/silent-on-unknown', 'Does not answer an unknown name.', saying({ unknownUser: null })),
  fault(
    'login.user/prefix-match',
    'Accepts the beginning of a known name.',
    inLogin({
      find(name) {
        return super.find(name) ?? [...this.accounts.values()].find((each) => each.name.startsWith(name));
      },
    }),
  ),

  fault('login.password/any', 'Accepts any password.', inLogin({ isRight: () => true })),
  fault(
    'login.password/prefix-match',
    'Accepts the beginning of the password.',
    inLogin({
      isRight(password) {
        return this.claimed.password.startsWith(password);
      },
    }),
  ),
  fault(
    'login.password/ignores-case',
    'Accepts the password in another letter case.',
    inLogin({
      isRight(password) {
        return this.claimed.password.toLowerCase() === password.toLowerCase();
      },
    }),
  ),
  fault(
    'login.password/of-any-user',
    "Accepts any account's password.",
    inLogin({
      isRight(password) {
        return [...this.accounts.values()].some((each) => each.password === password);
      },
    }),
  ),
  fault(
    'login.password/silent-on-wrong',
    'Does not answer a wrong password.',
    saying({ wrongPassword: null }),
  ),

  fault(
    'login.order/password-alone',
    'Logs in with PASSWORD alone, as the newest account that has it.',
    inLogin({
      passwordFirst(password) {
        this.claimed = [...this.accounts.values()].findLast((each) => each.password === password);
        return this.claimed ? this.password(password) : super.passwordFirst();
      },
    }),
  ),
  fault(
    'login.order/after-refused-user',
    'Accepts PASSWORD after a refused USUARIO.',
    inLogin({
      user(argument) {
        super.user(argument);
        this.refusedName = this.claimed ? undefined : argument;
      },
      passwordFirst() {
        if (!this.refusedName) return super.passwordFirst();
        this.enter(guestAccount(this.refusedName));
        this.session.say('validated');
      },
    }),
  ),
  fault('login.order/silent', 'Does not answer PASSWORD before USUARIO.', saying({ userFirst: null })),

  fault(
    'login.required/never',
    'Lets anyone play.',
    playsAs(() => guestAccount('invitado')),
  ),
  fault(
    'login.required/not-for-group',
    'Lets anyone queue for a group game.',
    playsAs((_, mode) => (mode === 'group' ? guestAccount('invitado') : undefined)),
  ),
  fault(
    'login.required/name-is-enough',
    'Lets a client play after USUARIO alone.',
    playsAs((session) => session.login.claimed),
  ),
  fault(
    'login.required/dropped-session-inherited',
    'Hands the session of a dropped connection to the next client.',
    inServer({
      remove(session, how) {
        super.remove(session, how);
        if (how !== 'quit' && session.account) this.orphan = session.account;
      },
      admit(session) {
        session.account = this.orphan;
        this.orphan = undefined;
        super.admit(session);
      },
    }),
  ),
  fault(
    'login.required/shared-login',
    'Lets any socket play while another is logged in.',
    playsAs((session) => [...session.server.sessions].findLast((other) => other.account)?.account),
  ),
];
