const range = (count) => Array.from({ length: count }, (_, at) => at);

/** A game keeps `scores`, `seats` and `turn`; `play` returns what it announces. */
class Game {
  constructor(options) {
    this.options = options;
    this.seats = range(options.players);
    this.scores = this.seats.map(() => 0);
    this.turn = [0];
  }
  accepts(move) {
    return this.legal().includes(move);
  }
  pass() {
    this.turn = [this.seats.find((seat) => seat > this.turn[0]) ?? this.seats[0]];
  }
  leave(seat) {
    this.seats = this.seats.filter((other) => other !== seat);
    if (this.turn[0] === seat) this.pass();
  }
  enter() {
    this.seats.push(this.scores.length);
    return this.scores.push(0) - 1;
  }
  leaders() {
    const best = Math.max(...this.seats.map((seat) => this.scores[seat]));
    return this.seats.filter((seat) => this.scores[seat] === best);
  }
}

export class Rps extends Game {
  turn = [0, 1];
  round = 0;
  legal() {
    return ['rock', 'paper', 'scissors'];
  }
  beats(one, other) {
    return ['rock scissors', 'scissors paper', 'paper rock'].includes(`${one} ${other}`);
  }
  isOver() {
    return this.round === this.options.rounds;
  }
  play([first, second]) {
    if (this.beats(first, second)) this.scores[0]++;
    if (this.beats(second, first)) this.scores[1]++;
    this.round++;
    if (this.isOver()) this.turn = [];
    return [];
  }
  view() {
    return [`round ${this.round} ${this.options.rounds}`];
  }
}

/** Connect Four where the table has no size, and five in a row where it has. */
export class Lines extends Game {
  falls = this.options.size === undefined;
  needed = this.falls ? 4 : 5;
  grid = range(this.options.size ?? 6).map(() => range(this.options.size ?? 7).map(() => '.'));
  legal() {
    const free = (row, name) => row.flatMap((cell, j) => (cell === '.' ? [name(j)] : []));
    return this.falls
      ? free(this.grid[0], String)
      : this.grid.flatMap((row, i) => free(row, (j) => `${i} ${j}`));
  }
  target(move) {
    const [first, second] = move.split(' ').map(Number);
    return this.falls ? [this.grid.findLastIndex((row) => row[first] === '.'), first] : [first, second];
  }
  directions() {
    return [
      [0, 1],
      [1, 0],
      [1, 1],
      [1, -1],
    ];
  }
  cell(i, j) {
    return this.grid[i]?.[j];
  }
  reach(i, j, di, dj) {
    let steps = 0;
    while (steps < 9 && this.cell(i + di * (steps + 1), j + dj * (steps + 1)) === this.turn[0]) steps++;
    return steps;
  }
  isLine(length) {
    return length >= this.needed;
  }
  wins(i, j) {
    return this.directions().some(([di, dj]) =>
      this.isLine(1 + this.reach(i, j, di, dj) + this.reach(i, j, -di, -dj)),
    );
  }
  isFull() {
    return this.legal().length === 0;
  }
  play([move]) {
    const [i, j] = this.target(move);
    if (this.grid[i]) this.grid[i][j] = this.turn[0];
    const won = this.wins(i, j);
    if (won) this.scores[this.turn[0]]++;
    if (won || this.isFull()) this.turn = [];
    else this.pass();
    return [];
  }
  view() {
    return this.grid.map((row, i) => `row ${i} ${row.join(' ')}`);
  }
}

export class Memory extends Game {
  size = this.options.size;
  tiles = this.shuffle(this.deck()).map((value, at) => ({
    value,
    name: `${Math.floor(at / this.size)} ${at % this.size}`,
    state: 'closed',
  }));
  deck() {
    return range(this.size ** 2).map((at) => 1 + Math.floor(at / this.size));
  }
  shuffle(values) {
    return values
      .map((value) => [Math.random(), value])
      .sort(([a], [b]) => a - b)
      .map(([, value]) => value);
  }
  tile(name) {
    return this.tiles.find((tile) => tile.name === name);
  }
  legal() {
    return this.tiles.filter(({ state }) => state === 'closed').map(({ name }) => name);
  }
  play([move]) {
    const [first, tile] = [this.tiles.find(({ state }) => state === 'open'), this.tile(move)];
    tile.state = 'open';
    const shown = `shown ${move} ${tile.value}`;
    if (!first) return [shown];
    return [shown, first.value === tile.value ? this.pair(first, tile) : this.miss(first, tile)];
  }
  pair(...tiles) {
    const [seat] = this.turn;
    for (const tile of tiles) tile.state = 'removed';
    this.scores[seat]++;
    if (this.legal().length === 0) this.turn = [];
    return `pair ${seat}`;
  }
  miss(...tiles) {
    const [seat] = this.turn;
    for (const tile of tiles) tile.state = 'closed';
    this.pass();
    return `miss ${seat}`;
  }
  face({ state, value }) {
    return { closed: '?', open: value, removed: '-' }[state];
  }
  view(seat) {
    const row = (i) =>
      this.tiles.slice(i * this.size, (i + 1) * this.size).map((tile) => this.face(tile, seat));
    return range(this.size).map((i) => `row ${i} ${row(i).join(' ')}`);
  }
}

const common = (most) => ({ players: [2, most, 2], clock: [0, 3600, 120], vote: [1, 3600, 20] });

/** Each option's least, most and default. */
export const CATALOGUE = {
  rps: { part: 'Rps', options: { ...common(2), rounds: [1, 1000, 3] } },
  connect4: { part: 'Lines', options: common(2) },
  memory: { part: 'Memory', options: { ...common(16), size: [2, 8, 4] } },
  morpion: { part: 'Lines', options: { ...common(8), size: [5, 25, 15] } },
};
