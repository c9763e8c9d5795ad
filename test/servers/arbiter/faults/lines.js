import { inServer, inSession, variant } from '../base/server.js';

export const LINE_FAULTS = [
  variant('connection.protocol/another-game', 'rps', 'Offers only Connect Four.', { games: ['connect4'] }),
  variant(
    'connection.hello/missing',
    'rps',
    'Sends no greeting.',
    inSession({
      greet() {},
    }),
  ),
  variant(
    'connection.hello/a-reply',
    'connect4',
    'Greets with +Ok.',
    inSession({
      greet() {
        this.write('+Ok. Welcome');
      },
    }),
  ),
  variant(
    'connection.bye/silent',
    'rps',
    'Closes on the 61st client without BYE.',
    inServer({
      places: () => 60,
      turnAway: (socket) => socket.end(),
    }),
  ),
  variant(
    'line.framing/no-cr',
    'rps',
    'Does not take CR alone as an end.',
    inSession({
      split: (text) => text.split(/\r?\n/),
    }),
  ),
  variant(
    'line.framing/keeps-cr',
    'connect4',
    'Leaves the CR of CRLF in the last word.',
    inSession({
      split: (text) => text.split('\n'),
    }),
  ),
  variant(
    'line.framing/crlf-only',
    'rps',
    'Wants CRLF.',
    inSession({
      split: (text) => text.split('\r\n'),
    }),
  ),
  variant(
    'line.framing/one-read-one-line',
    'rps',
    'Takes each read for one line.',
    inSession({
      split: (text) => [text.replace(/[\r\n].*/s, ''), ''],
    }),
  ),
  variant(
    'line.framing/answers-blank-lines',
    'memory',
    'Refuses a blank line.',
    inSession({
      split: (text) => text.split(/\r\n|\r|\n/),
      wordsOf(line) {
        return line.trim() ? super.wordsOf(line) : [''];
      },
    }),
  ),
  variant(
    'line.framing/single-spaces',
    'rps',
    'Splits at each space.',
    inSession({
      wordsOf: (line) => (line.trim() ? line.split(' ') : []),
    }),
  ),
  variant(
    'line.limit/none',
    'rps',
    'Has no limit.',
    inSession({
      isLong: () => false,
    }),
  ),
  variant(
    'line.limit/199',
    'rps',
    'Refuses 200 characters.',
    inSession({
      isLong: (line) => [...line].length >= 200,
    }),
  ),
  variant(
    'line.limit/bytes',
    'rps',
    'Counts bytes.',
    inSession({
      isLong: (line) => Buffer.byteLength(line) > 200,
    }),
  ),
  variant(
    'line.limit/runs-the-tail',
    'rps',
    'Reads the rest of a long line as a command.',
    inSession({
      take(line) {
        super.take(line);
        if (line.length > 256) super.take(line.slice(256));
      },
    }),
  ),
  variant(
    'line.limit/echoes',
    'rps',
    'Quotes the whole line in a refusal.',
    inSession({
      err(code) {
        super.err(`${code} in ${this.line.slice(0, 500)}`);
      },
    }),
  ),
  variant(
    'reply.form/capitals',
    'connect4',
    'Replies +OK.',
    inSession({
      ok() {
        this.write('+OK');
      },
    }),
  ),
  variant(
    'reply.form/no-full-stop',
    'rps',
    'Refuses with -ERR and the code.',
    inSession({
      err(code) {
        this.write(`-ERR ${code}`);
      },
    }),
  ),
  variant(
    'reply.form/no-space',
    'memory',
    'Writes no space after the asterisk.',
    inSession({
      event(text) {
        this.write(`*${text}`);
      },
    }),
  ),
  variant(
    'reply.single/twice',
    'rps',
    'Replies twice to JOIN.',
    inSession({
      JOIN(...words) {
        super.JOIN(...words);
        this.ok();
      },
    }),
  ),
  variant(
    'reply.single/none',
    'rps',
    'Does not reply to an accepted CHAT.',
    inSession({
      ok(verb) {
        if (verb !== 'CHAT') super.ok();
      },
    }),
  ),
  variant(
    'reply.single/none-to-a-move',
    'rps',
    'Does not reply to an accepted MOVE.',
    inSession({
      ok(verb) {
        if (verb !== 'MOVE') super.ok();
      },
    }),
  ),
  variant(
    'reply.order/reply-first',
    'memory',
    'Sends the reply, and then the events.',
    inSession({
      take(line) {
        this.kept = [];
        super.take(line);
        this.kept = undefined;
      },
      event(text) {
        if (this.kept) this.kept.push(text);
        else super.event(text);
      },
      ok() {
        super.ok();
        this.flush();
      },
      err(code) {
        super.err(code);
        this.flush();
      },
      flush() {
        const { kept } = this;
        this.kept = undefined;
        for (const text of kept) this.event(text);
      },
    }),
  ),
  variant(
    'reply.order/events-later',
    'rps',
    'Sends a table’s events 15 ms after the reply.',
    inSession({
      event(text) {
        if (this.table && !this.line.startsWith('QUIT')) setTimeout(() => super.event(text), 15);
        else super.event(text);
      },
    }),
  ),
];
