import { Link } from './link.js';
import { sleep } from './timers.js';

/** One client: takes its messages in order, and hands each to the part that answers it. */
export class Session {
  #work = Promise.resolve();
  account = undefined;
  game = undefined;
  isGone = false;

  constructor(server, socket, number) {
    this.server = server;
    this.options = server.options;
    this.number = number;
    this.link = new Link(socket, this.options);
    this.login = new this.options.Login(this);
  }

  open() {
    const { socket } = this.link;
    this.enqueue(() => this.greet());
    this.link.read((text) => this.enqueue(() => this.receive(text), this.options.replyDelay));
    socket.on('end', () => this.enqueue(() => this.depart('close')));
    socket.on('error', () => this.enqueue(() => this.depart('reset')));
    socket.on('close', () => this.enqueue(() => this.depart('close')));
  }

  enqueue(step, delay = 0) {
    this.#work = this.#work
      .then(async () => {
        if (delay > 0 && !this.isGone) await sleep(delay);
        while (this.server.block && this.server.block.owner !== this) await this.server.block.lifted;
        if (!this.isGone) await step();
      })
      .catch(this.options.onError);
  }

  say(key, facts = {}) {
    const { voice } = this.options;
    const text = typeof voice[key] === 'function' ? voice[key](facts) : voice[key];
    if (text) this.link.send(voice.dress(voice.edit(text, key), key));
  }

  greet() {
    this.say('greeting');
  }

  receive(text) {
    const { limit, limitInBytes, terminatorSpills } = this.options;
    const length = limitInBytes ? Buffer.byteLength(text) : [...text].length;
    if (length > limit) return this.overflow(text);
    if (length < limit || !terminatorSpills) return this.run(text);
    this.run(text);
    this.run('');
  }

  overflow(text) {
    const { overflow, limit } = this.options;
    if (overflow === 'whole') return this.run(text);
    if (overflow === 'cut') return this.run([...text].slice(0, limit).join(''));
    return overflow === 'close' ? this.hangUp() : this.say('tooLong');
  }

  actionFor(word) {
    const { commands, upperCaseCommands } = this.options;
    const keyword = upperCaseCommands ? word : word.toUpperCase();
    return Object.keys(commands).find((action) => commands[action].includes(keyword));
  }

  run(text) {
    const [, word, argument] = /^ *([^ ]*) ?(.*)$/s.exec(text);
    const action = this.actionFor(word);
    if (!action) return this.unknown(text);
    if (['register', 'user', 'password'].includes(action)) return this.identify(action, argument);
    if (['consonant', 'vowel', 'solve'].includes(action)) return this.move(action, argument);
    if (argument.trim() !== '') return this.unknown(text);
    return action === 'quit' ? this.quit() : this.requestGame(action);
  }

  unknown() {
    const isOutOfTurn = this.game?.turn && this.game.turn.player !== this;
    this.say(isOutOfTurn && this.options.junkWaitsForTurn ? 'notYourTurn' : 'invalid');
    this.login.stumble();
  }

  identify(action, argument) {
    return this.account ? this.say('alreadyIn') : this.login[action](argument);
  }

  isLoggedIn() {
    return this.account !== undefined;
  }

  isBusy() {
    return this.game !== undefined || this.server.lobby.has(this);
  }

  requestGame(mode) {
    if (!this.isLoggedIn(mode)) return this.say('loginFirst');
    if (this.isBusy()) return this.say('busy');
    return mode === 'solo' ? this.startSolo() : this.server.lobby.join(this);
  }

  startSolo() {
    this.game = new this.options.Solo(this.server, this);
    this.game.begin();
  }

  move(kind, argument) {
    if (!this.isLoggedIn(kind)) return this.say('loginFirst');
    if (!this.game) return this.moveWithoutGame(kind, argument);
    if (argument.trim() === '') return this.moveWithoutArgument(kind);
    return this.game.move(this, kind, argument);
  }

  moveWithoutGame() {
    this.say('noGame');
  }

  moveWithoutArgument() {
    this.say('invalid');
  }

  quit() {
    this.say('goodbye');
    if (this.options.quitDeletesAccount) this.server.accounts.delete(this.account?.name);
    this.depart('quit');
    if (!this.options.quitLeavesSocketOpen) this.link.end();
  }

  hangUp() {
    this.depart('close');
    this.link.end();
  }

  /** `how` is `quit`, `close` or `reset`. */
  depart(how) {
    if (this.isGone) return;
    this.isGone = true;
    this.server.lobby.leave(this, how);
    this.game?.leave(this, how);
    this.server.remove(this, how);
  }
}
