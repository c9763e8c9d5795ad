import { shuffled } from './random.js';

const TURN_ORDERS = {
  connection: (players) => players.toSorted((one, other) => one.number - other.number),
  request: (players) => players,
  reverse: (players) => players.toReversed(),
  random: shuffled,
};

/** The queue for group games. */
export class Lobby {
  queue = [];

  constructor(server) {
    this.server = server;
    this.options = server.options;
  }

  has(player) {
    return this.queue.includes(player);
  }

  join(player) {
    this.queue.push(player);
    if (this.queue.length < this.options.tableSize) this.keepWaiting(player);
    else this.seat(this.queue.splice(0));
  }

  keepWaiting(player) {
    player.say('waiting', { missing: this.options.tableSize - this.queue.length });
  }

  seat(players) {
    const ordered = TURN_ORDERS[this.options.turnOrder](players, this.server.below);
    const table = new this.options.Table(this.server, ordered);
    for (const player of players) player.game = table;
    table.begin();
  }

  leave(player) {
    this.queue = this.queue.filter((waiting) => waiting !== player);
  }
}
