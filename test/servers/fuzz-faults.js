import { starter } from './base/options.js';
import { fault, inLogin, inSession, inSolo, inTable } from './faults/fault.js';

const diesIf = (isFatal) =>
  inSession({
    receive(text) {
      return isFatal(text, this) ? this.server.die() : super.receive(text);
    },
  });

const isSeated = ({ game }) => game?.seats !== undefined;

/** Faults that show only in one state, or after some history. The ordinary cases do not go there. */
export const FUZZ_FAULTS = [
  fault(
    'message.limit/bytes-for-characters',
    'Checks the length in characters, but reads a message that fits in pieces of 200 bytes.',
    inSession({
      run(text) {
        const bytes = Buffer.from(text);
        for (let at = 0; at === 0 || at < bytes.length; at += 200)
          super.run(bytes.toString('utf8', at, at + 200));
      },
    }),
  ),
  fault(
    'message.limit/short-buffer-at-a-table',
    'At a table, reads 128 bytes at a time.',
    inSession({
      run(text) {
        if (!isSeated(this) || text.length <= 128) return super.run(text);
        super.run(text.slice(0, 128));
        super.run(text.slice(128));
      },
    }),
  ),
  fault(
    'message.overflow/tail-run-once-in',
    'Runs what follows the 200th character, for a client who has logged in.',
    inSession({
      overflow(text) {
        super.overflow(text);
        if (this.account) this.run([...text].slice(200).join(''));
      },
    }),
  ),
  fault(
    'message.overflow/logs-out',
    'Logs a client out as it refuses a long message.',
    inSession({
      overflow(text) {
        super.overflow(text);
        if (!this.isBusy()) this.account = undefined;
      },
    }),
  ),
  fault(
    'server.survives/long-password',
    'Dies on a PASSWORD of more than 64 characters after a known name.',
    diesIf((text, { login }) => login.claimed && /^PASSWORD .{65}/s.test(text)),
  ),
  fault(
    'server.survives/long-phrase-at-a-table',
    'Dies on a RESOLVER of more than 100 characters at a table.',
    diesIf((text, session) => isSeated(session) && text.startsWith('RESOLVER ') && text.length > 100),
  ),
  fault(
    'login.password/second-wrong-one-passes',
    'Takes any password after a wrong one.',
    inLogin({
      isRight(password) {
        const hadFailed = this.hasFailed;
        this.hasFailed = !super.isRight(password);
        return hadFailed || !this.hasFailed;
      },
    }),
  ),
  fault(
    'solo.hit/forgets-on-a-refused-start',
    'Hides the letters again when PARTIDA-INDIVIDUAL is refused in mid-game.',
    inSession({
      requestGame(mode) {
        if (this.game && !isSeated(this))
          this.game.panel = new this.options.Panel(this.game.panel.phrase, this.options);
        return super.requestGame(mode);
      },
    }),
  ),
  fault(
    'solo.stats/junk-is-a-loss',
    'Counts a loss for a game in which an unknown command was sent, besides its result.',
    inSession({
      unknown(text) {
        if (this.game && !isSeated(this)) this.account.stats.losses++;
        return super.unknown(text);
      },
    }),
  ),
  fault(
    'solo.miss/third-in-a-row',
    'Announces the third miss in a row of a second game as a hit.',
    inSolo({
      answer(kind, count) {
        this.misses = count > 0 ? 0 : (this.misses ?? 0) + 1;
        super.answer(kind, this.misses === 3 && this.player.account.stats.losses > 0 ? 1 : count);
      },
    }),
  ),
  fault(
    'group.turn/junk-takes-the-turn',
    'Gives the turn to a player who sends an unknown command.',
    inSession({
      unknown(text) {
        super.unknown(text);
        if (isSeated(this)) this.game.turn = this.game.seatOf(this);
      },
    }),
  ),
  fault(
    'group.pass-turn/not-after-a-vowel',
    'Does not pass the turn on a miss that follows a vowel.',
    inTable({
      keepsTurn(move) {
        const followsVowel = this.lastKind === 'vowel';
        this.lastKind = move.kind;
        return followsVowel || super.keepsTurn(move);
      },
    }),
  ),
].map(({ id, description, change }) => ({
  id,
  clause: id.split('/')[0],
  description,
  start: starter(change),
}));
