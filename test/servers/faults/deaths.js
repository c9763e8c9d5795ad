import { fault, inServer, inSession, inTable } from './fault.js';

/** `fate` is `die` or `hang`. */
const onMessage = (fate, isFatal) =>
  inSession({
    receive(text) {
      return isFatal(text, this) ? this.server[fate]() : super.receive(text);
    },
  });

const diesOnLeaving = (isFatal) =>
  inServer({
    remove(session, how) {
      return isFatal(how, session) ? this.die() : super.remove(session, how);
    },
  });

export const DEATH_FAULTS = [
  fault(
    'server.survives/unknown-command',
    'Dies on an unknown command.',
    inSession({
      unknown() {
        this.server.die();
      },
    }),
  ),
  fault(
    'server.survives/capital-letter',
    'Dies on a capital letter in a game.',
    onMessage('die', (text, { game }) => game && /^(CONSONANTE|VOCAL) [A-Z]$/.test(text)),
  ),
  fault(
    'server.survives/enye',
    'Dies on CONSONANTE ñ in a game.',
    onMessage('die', (text, { game }) => game && /^CONSONANTE ñ$/i.test(text)),
  ),
  fault(
    'server.survives/missing-argument',
    'Dies on a command with no argument.',
    onMessage('die', (text) => /^(USUARIO|PASSWORD|CONSONANTE|VOCAL|REGISTRO|REGISTER)$/.test(text)),
  ),
  fault(
    'server.survives/empty-message',
    'Dies on an empty message.',
    onMessage('die', (text) => text === ''),
  ),
  fault(
    'server.survives/format-string',
    'Dies on a message that holds %s or %n.',
    onMessage('die', (text) => /%[sn]/.test(text)),
  ),
  fault(
    'server.survives/long-message',
    'Dies on a message of more than 256 bytes.',
    onMessage('die', (text) => Buffer.byteLength(text) > 256),
  ),
  fault(
    'server.survives/second-game',
    "Dies on a connection's second individual game.",
    inSession({
      startSolo() {
        if (this.hasPlayed) return this.server.die();
        this.hasPlayed = true;
        super.startSolo();
      },
    }),
  ),
  fault(
    'server.survives/reset',
    'Dies when a connection is reset.',
    diesOnLeaving((how) => how === 'reset'),
  ),
  fault(
    'server.survives/drop-at-table',
    'Dies writing to a seated player whose connection dropped.',
    inTable({
      leave(player, how) {
        return how === 'quit' ? super.leave(player) : this.server.die();
      },
    }),
  ),
  fault(
    'server.survives/many-closed-at-once',
    'Dies when 20 connections drop within 200 ms.',
    diesOnLeaving((how, { server }) => {
      if (how === 'quit') return false;
      const now = performance.now();
      server.drops = [...(server.drops ?? []), now].filter((time) => now - time < 200);
      return server.drops.length >= 20;
    }),
  ),
  fault(
    'server.survives/reset-while-full',
    'Dies when a client that it turns away resets its connection.',
    inServer({
      turnAway(session) {
        session.link.socket.once('error', () => this.die());
        super.turnAway(session);
      },
    }),
  ),

  fault(
    'server.survives/hangs-on-long-message',
    'Hangs on a message of more than 200 characters.',
    inSession({
      overflow() {
        this.server.hang();
      },
    }),
  ),
  fault(
    'server.survives/hangs-on-digit',
    'Hangs on a digit played as a letter.',
    onMessage('hang', (text, { game }) => game && /^(CONSONANTE|VOCAL) \d$/.test(text)),
  ),
];
