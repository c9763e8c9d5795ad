import { sleep } from '../base/timers.js';
import { fault, inLobby, inLogin, inServer, inSession, inSolo, inTable } from './fault.js';

// Each race answers only after its window has closed, so a client that waits for answers never meets it.
const WINDOW_MS = 3;

const relaying = (pattern) =>
  inSession({
    run(text) {
      const others = pattern.test(text) ? [...this.server.sessions].filter((other) => other !== this) : [];
      for (const other of others) other.link.send(`<${this.number}>: ${text}`);
      return super.run(text);
    },
  });

export const CONCURRENCY_FAULTS = [
  fault(
    'concurrency.independent/blocking-read',
    'Serves nobody else while a message is half sent.',
    inSession({
      open() {
        super.open();
        this.link.socket.on('data', () =>
          this.link.isHalfRead && !this.isGone ? this.server.blockOn(this) : this.server.unblock(this),
        );
      },
    }),
  ),
  fault(
    'concurrency.independent/one-client-at-a-time',
    'Has no threads: the next client waits until this one has left.',
    inSession({
      greet() {
        this.server.blockOn(this);
        super.greet();
      },
    }),
  ),
  fault(
    'concurrency.independent/waits-for-password',
    'Serves nobody else between USUARIO and the next message.',
    inSession({
      run(text) {
        this.server.unblock(this);
        super.run(text);
        if (this.login.claimed && /^USUARIO /i.test(text)) this.server.blockOn(this);
      },
    }),
  ),
  fault(
    'concurrency.independent/blocking-write',
    'Serves nobody else while 16 KiB of replies wait for a client that does not read.',
    inSession({
      open() {
        super.open();
        this.link.socket.on('drain', () => this.server.unblock(this));
      },
      run(text) {
        if (this.link.socket.writableNeedDrain) this.server.blockOn(this);
        return super.run(text);
      },
    }),
  ),

  fault(
    'concurrency.isolation/passwords-relayed',
    'Relays PASSWORD messages to the other clients.',
    relaying(/^PASSWORD /i),
  ),
  fault(
    'concurrency.isolation/doubled-after-a-drop',
    'Keeps the entry of a dropped connection, so the next client is answered twice.',
    {
      ...inServer({
        remove(session, how) {
          super.remove(session, how);
          this.hasStaleEntry ||= how !== 'quit' && session.account !== undefined;
        },
        admit(session) {
          session.isListedTwice = this.hasStaleEntry;
          this.hasStaleEntry = false;
          super.admit(session);
        },
      }),
      ...inSession({
        say(key, facts) {
          super.say(key, facts);
          if (this.isListedTwice && key !== 'greeting') super.say(key, facts);
        },
      }),
    },
  ),
  fault(
    'concurrency.isolation/registrations-relayed',
    'Relays registrations, password and all, to the other clients.',
    relaying(/^REGIST/i),
  ),
  fault(
    'concurrency.isolation/one-solo-panel',
    'Individual games share one panel, which each new game replaces.',
    inSolo({
      begin() {
        this.server.sharedPanel = this.panel;
        super.begin();
      },
      move(player, kind, argument) {
        this.panel = this.server.sharedPanel;
        super.move(player, kind, argument);
      },
    }),
  ),
  fault(
    'concurrency.isolation/moves-reach-other-tables',
    'Sends each group move to the players of every table.',
    inTable({
      broadcast(move) {
        const seated = [...this.server.sessions].flatMap((session) => session.game?.seatOf?.(session) ?? []);
        this.tell(
          seated.filter((seat) => seat !== move.seat),
          'moved',
          move,
        );
      },
    }),
  ),

  fault(
    'concurrency.turn-lock/open-during-a-move',
    'Lets anyone move for 3 ms while a move is being worked out.',
    inTable({
      mayMove(seat) {
        return this.movesUnderWay > 0 || super.mayMove(seat);
      },
      async play(seat, kind, argument) {
        this.movesUnderWay = (this.movesUnderWay ?? 0) + 1;
        await sleep(WINDOW_MS);
        this.movesUnderWay--;
        return this.seats.includes(seat) ? super.play(seat, kind, argument) : seat.player.say('noGame');
      },
    }),
  ),
  fault(
    'concurrency.turn-lock/advanced-too-early',
    'Hands the turn on 3 ms before it knows whether the move hit.',
    inTable({
      mayMove(seat) {
        return seat === (this.lentTo ?? this.turn);
      },
      async play(seat, kind, argument) {
        this.lentTo = this.seatAfter(seat);
        await sleep(WINDOW_MS);
        this.lentTo = undefined;
        return this.seats.includes(seat) ? super.play(seat, kind, argument) : seat.player.say('noGame');
      },
    }),
  ),
  fault(
    'concurrency.turn-lock/shared-sender',
    'Checks the turn of whoever wrote last in the past 3 ms.',
    inTable({
      mayMove() {
        return this.lastSender === this.turn.player;
      },
      async move(player, kind, argument) {
        this.lastSender = player;
        await sleep(WINDOW_MS);
        super.move(player, kind, argument);
      },
    }),
  ),

  fault(
    'concurrency.register-race/check-then-store',
    'Stores a name 3 ms after finding it free.',
    inLogin({
      async create(name, password) {
        await sleep(WINDOW_MS);
        super.create(name, password);
      },
    }),
  ),
  fault(
    'concurrency.register-race/nobody-wins',
    'Refuses a name to all who ask for it within 3 ms of each other.',
    {
      ...inLogin({
        async create(name, password) {
          const request = { name };
          const rivals = this.server.requests.filter((other) => other.name === name);
          if (rivals.length > 0) for (const each of [request, ...rivals]) each.isContested = true;
          this.server.requests.push(request);
          await sleep(WINDOW_MS);
          this.server.requests = this.server.requests.filter((other) => other !== request);
          return request.isContested ? this.refuseDuplicate() : super.create(name, password);
        },
      }),
      ...inServer({
        start(where) {
          this.requests = [];
          return super.start(where);
        },
      }),
    },
  ),

  fault(
    'concurrency.matchmaking/oversized-table',
    'Seats all who join within 3 ms of the third at one table.',
    inLobby({
      async join(player) {
        this.queue.push(player);
        if (this.queue.length < this.options.tableSize) return this.keepWaiting(player);
        await sleep(WINDOW_MS);
        if (this.has(player)) this.seat(this.queue.splice(0));
      },
    }),
  ),
  fault(
    'concurrency.matchmaking/seated-twice',
    'Clears the queue 3 ms after choosing a table, so players get two tables.',
    inLobby({
      async join(player) {
        this.queue.push(player);
        if (this.queue.length < this.options.tableSize) return this.keepWaiting(player);
        const chosen = [...this.queue.slice(0, this.options.tableSize - 1), player];
        await sleep(WINDOW_MS);
        this.queue = this.queue.filter((waiting) => !chosen.includes(waiting));
        this.seat(chosen);
      },
    }),
  ),
  fault(
    'concurrency.matchmaking/lost-request',
    'Writes back a copy of the queue that is 3 ms old.',
    inLobby({
      async join(player) {
        const copy = [...this.queue];
        await sleep(WINDOW_MS);
        this.queue = copy.filter((waiting) => !waiting.isGone);
        super.join(player);
      },
    }),
  ),
];
