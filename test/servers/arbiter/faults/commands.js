import { inSession, variant } from '../base/server.js';
import { refuseIf } from '../base/session.js';

export const COMMAND_FAULTS = [
  variant(
    'reply.code/turn-as-illegal',
    'connect4',
    'Refuses a move out of turn as illegal.',
    inSession({
      err(code) {
        super.err(code === 'turn' ? 'illegal' : code);
      },
    }),
  ),
  variant(
    'reply.code/none',
    'rps',
    'Gives a sentence and no code.',
    inSession({
      err() {
        super.err('That cannot be done');
      },
    }),
  ),
  variant(
    'reply.code/only-for-chat',
    'rps',
    'Refuses a bad port as taken. Only another clause’s case meets it.',
    inSession({
      err(code) {
        super.err(/^CHAT \S+$/.test(this.line) ? 'taken' : code);
      },
    }),
  ),
  variant(
    'reply.refusal/hangs-up',
    'rps',
    'Closes the connection after refusing an option.',
    inSession({
      err(code) {
        super.err(code);
        if (code === 'option') this.hangUp();
      },
    }),
  ),
  variant(
    'reply.refusal/loses-the-turn',
    'connect4',
    'Passes the turn after an illegal move.',
    inSession({
      err(code) {
        if (code === 'illegal') this.table.game.pass();
        super.err(code);
      },
    }),
  ),
  variant(
    'reply.refusal/shows-the-board',
    'morpion',
    'Sends the position with an illegal move.',
    inSession({
      err(code) {
        if (code === 'illegal') this.table.show([this]);
        super.err(code);
      },
    }),
  ),
  variant(
    'command.unknown/accepted',
    'rps',
    'Accepts unknown commands.',
    inSession({
      err(code) {
        if (code === 'unknown') this.ok();
        else super.err(code);
      },
    }),
  ),
  variant(
    'command.unknown/by-prefix',
    'rps',
    'Takes any word that starts with PING.',
    inSession({
      run(verb, words) {
        super.run(verb.replace(/^PING.*/, 'PING'), words);
      },
    }),
  ),
  variant(
    'command.unknown/silence',
    'rps',
    'Ignores unknown commands.',
    inSession({
      err(code) {
        if (code !== 'unknown') super.err(code);
      },
    }),
  ),
  variant(
    'command.syntax/extra-words',
    'rps',
    'Ignores extra words.',
    inSession({
      fits: (count, least) => count >= least,
    }),
  ),
  variant(
    'command.state/guest-creates',
    'rps',
    'Lets a guest open a table.',
    inSession({
      isAllowed(states, verb) {
        return super.isAllowed(states) || (verb === 'CREATE' && !this.name);
      },
    }),
  ),
  variant(
    'command.state/renames',
    'rps',
    'Lets a client take a second name.',
    inSession({
      isAllowed(states, verb) {
        return super.isAllowed(states) || verb === 'NAME';
      },
    }),
  ),
  variant(
    'command.ping/unknown',
    'rps',
    'Has no PING.',
    inSession({
      run(verb, words) {
        refuseIf(verb === 'PING', 'unknown');
        super.run(verb, words);
      },
    }),
  ),
  variant(
    'command.ping/silence',
    'connect4',
    'Does not answer PING.',
    inSession({
      ok(verb) {
        if (verb !== 'PING') super.ok();
      },
    }),
  ),
  variant(
    'command.quit/stays-open',
    'rps',
    'Does not close after QUIT.',
    inSession({
      hangUp() {},
    }),
  ),
  variant(
    'server.survives/huge-number',
    'rps',
    'Dies of a number that overflows.',
    inSession({
      JOIN(id, mark) {
        if (id.length > 18 && /^\d+$/.test(id)) throw new Error('overflow');
        super.JOIN(id, mark);
      },
    }),
  ),
  variant(
    'server.survives/reset',
    'connect4',
    'Dies when a player’s connection is reset.',
    inSession({
      lost(wasReset) {
        if (wasReset && this.table) throw new Error('SIGPIPE');
        super.lost();
      },
    }),
  ),
  variant(
    'server.survives/bad-utf-8',
    'rps',
    'Dies of a byte that is not UTF-8.',
    inSession({
      take(line) {
        if (line.includes('\ufffd')) throw new Error('decode');
        super.take(line);
      },
    }),
  ),
];
