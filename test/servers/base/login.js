const wordsOf = (text) => text.split(' ').filter(Boolean);

/** Registration and the two steps of logging in, for one connection. */
export class Login {
  /** The account that `USUARIO` named, while its password is awaited. */
  claimed = undefined;

  constructor(session) {
    this.session = session;
    this.server = session.server;
    this.options = session.options;
    this.accounts = session.server.accounts;
  }

  parseRegistration(argument) {
    const [userFlag, name, passwordFlag, password, ...extra] = wordsOf(argument);
    const isFlag = (word, letter) => this.options.flagDashes.some((dash) => word === dash + letter);
    const isWellFormed = isFlag(userFlag, 'u') && isFlag(passwordFlag, 'p') && password && extra.length === 0;
    return isWellFormed ? { name, password } : undefined;
  }

  register(argument) {
    const request = this.parseRegistration(argument);
    if (!request) return this.session.say('invalid');
    const { name, password } = request;
    if (Math.max(name.length, password.length) > this.options.longestName)
      return this.session.say('longName');
    return this.isTaken(name) ? this.refuseDuplicate(name, password) : this.create(name, password);
  }

  isTaken(name) {
    return this.accounts.has(name);
  }

  refuseDuplicate() {
    this.session.say('nameTaken');
  }

  store(name, password) {
    this.accounts.set(name, { name, password, stats: { wins: 0, losses: 0, total: 0 } });
  }

  create(name, password) {
    if (this.options.registeringLogsIn && this.server.isFullAtLogin()) return this.session.say('full');
    this.store(name, password);
    if (this.options.registeringLogsIn) this.enter(this.find(name));
    this.session.say('registered');
  }

  find(name) {
    return this.accounts.get(name);
  }

  user(argument) {
    const name = wordsOf(argument).join(' ');
    if (name === '') return this.session.say('invalid');
    this.claimed = this.find(name);
    this.session.say(this.claimed ? 'knownUser' : 'unknownUser');
  }

  password(argument) {
    const password = wordsOf(argument).join(' ');
    if (password === '') return this.session.say('invalid');
    if (!this.claimed) return this.passwordFirst(password);
    if (!this.isRight(password)) return this.wrongPassword();
    if (!this.options.allowsSecondLogin && this.isOnline(this.claimed)) return this.session.say('online');
    if (this.server.isFullAtLogin()) return this.session.say('full');
    this.enter(this.claimed);
    this.session.say('validated');
  }

  passwordFirst() {
    this.session.say('userFirst');
  }

  isRight(password) {
    return password === this.claimed.password;
  }

  isOnline(account) {
    return [...this.server.sessions].some((session) => session.account === account);
  }

  wrongPassword() {
    this.session.say('wrongPassword');
    this.stumble();
  }

  /** Follows a wrong password, or junk between the two steps. */
  stumble() {
    if (!this.claimed || this.options.afterStumble === 'retry') return;
    this.claimed = undefined;
    if (this.options.afterStumble === 'close') this.session.hangUp();
  }

  enter(account) {
    this.session.account = account;
    this.claimed = undefined;
  }
}
