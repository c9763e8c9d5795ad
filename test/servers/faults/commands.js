import { fault, inLogin, inSession } from './fault.js';

const ignoresQuit = (applies) =>
  inSession({
    quit() {
      return applies(this) ? this.say('invalid') : super.quit();
    },
  });

export const COMMAND_FAULTS = [
  fault('command.spelling/underscores', 'Wants PARTIDA_INDIVIDUAL and PARTIDA_GRUPO.', {
    commands: { solo: ['PARTIDA_INDIVIDUAL'], group: ['PARTIDA_GRUPO'] },
  }),
  fault(
    'command.spelling/spaces',
    'Wants PARTIDA INDIVIDUAL and PARTIDA GRUPO.',
    inSession({
      run(text) {
        if (/^ *PARTIDA-/i.test(text)) return this.unknown(text);
        return super.run(text.replace(/^PARTIDA /i, 'PARTIDA-'));
      },
    }),
  ),
  fault('command.spelling/iniciar-partida', 'Wants INICIAR-PARTIDA for the group game.', {
    commands: { group: ['INICIAR-PARTIDA'] },
  }),
  fault('command.spelling/registrar', 'Wants REGISTRAR to register.', {
    commands: { register: ['REGISTRAR'] },
  }),

  fault('command.unknown/silence', 'Does not answer an unknown command.', inSession({ unknown() {} })),
  fault(
    'command.unknown/relayed',
    'Relays an unknown command’s name to the other clients, as a chat does, and does not answer it.',
    inSession({
      unknown(text) {
        for (const other of this.server.sessions)
          if (other !== this) other.link.send(`<${this.number}>: ${text.split(' ')[0]}`);
      },
    }),
  ),
  fault(
    'command.unknown/accepted',
    'Accepts an unknown command.',
    inSession({
      unknown() {
        this.link.send('+Ok. Mensaje recibido');
      },
    }),
  ),
  fault(
    'command.unknown/silence-in-game',
    'Does not answer an unknown command during a game.',
    inSession({
      unknown(text) {
        if (!this.game) super.unknown(text);
      },
    }),
  ),
  fault(
    'command.unknown/silence-in-queue',
    'Does not answer an unknown command from a waiting player.',
    inSession({
      unknown(text) {
        if (!this.server.lobby.has(this)) super.unknown(text);
      },
    }),
  ),
  fault(
    'command.unknown/closes',
    'Closes the connection after an unknown command from a logged-in player.',
    inSession({
      unknown(text) {
        super.unknown(text);
        if (this.account) this.hangUp();
      },
    }),
  ),
  fault(
    'command.unknown/prefix-match',
    'Takes any word that begins with a command, such as SALIRX.',
    inSession({
      actionFor(word) {
        const names = Object.values(this.options.commands).flat();
        return super.actionFor(names.find((name) => word.startsWith(name)) ?? word);
      },
    }),
  ),

  fault(
    'command.malformed/register-without-password',
    'Registers a name that comes with no password.',
    inLogin({
      parseRegistration(argument) {
        const [, name] = /^[-–]u (\S+)(?: [-–]p)? *$/.exec(argument) ?? [];
        return name ? { name, password: '' } : super.parseRegistration(argument);
      },
    }),
  ),
  fault(
    'command.malformed/silent-bare-user',
    'Does not answer USUARIO with no name.',
    inLogin({
      user(argument) {
        if (argument.trim() !== '') super.user(argument);
      },
    }),
  ),
  fault(
    'command.malformed/bare-letter-is-a-miss',
    'Answers CONSONANTE or VOCAL with no letter as a miss.',
    inSession({
      moveWithoutArgument(kind) {
        if (kind === 'solve') super.moveWithoutArgument(kind);
        else this.say('miss', { kind, panel: this.game.panel.render() });
      },
    }),
  ),
  fault(
    'command.malformed/bare-solve-loses',
    'Takes RESOLVER with no phrase as the one try.',
    inSession({
      moveWithoutArgument(kind) {
        return kind === 'solve' ? this.game.move(this, kind, '') : super.moveWithoutArgument(kind);
      },
    }),
  ),

  fault(
    'quit.anytime/not-before-login',
    'Refuses SALIR before logging in.',
    ignoresQuit((session) => !session.account),
  ),
  fault(
    'quit.anytime/not-between-steps',
    'Refuses SALIR between USUARIO and PASSWORD.',
    ignoresQuit((session) => session.login.claimed),
  ),
  fault(
    'quit.anytime/not-in-solo',
    'Refuses SALIR during an individual game.',
    ignoresQuit((session) => session.game && !session.game.seats),
  ),
  fault(
    'quit.anytime/only-ends-the-game',
    'In an individual game SALIR goes back to the menu, and serving goes on.',
    inSession({
      quit() {
        if (!this.game || this.game.seats) return super.quit();
        this.game = undefined;
        this.link.send('+Ok. Hasta pronto');
      },
    }),
  ),
];
