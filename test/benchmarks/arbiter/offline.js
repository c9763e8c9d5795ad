// Matches with no sockets. Each player gets the very lines that the server would send it.

import { strategiesOf } from '#bots/arbiter/strategies/strategies';
import { readLine } from '#protocol/arbiter/lines';
import { TableState } from '#protocol/arbiter/table-state';
import { seededRandom } from '#protocol/random';
import { loadGame } from '#reference-server/arbiter/load-game';
import { Match } from '#reference-server/arbiter/match';

export function botOf(game, seed) {
  return Object.values(strategiesOf(game))[0](seededRandom(`bot ${seed}`));
}

/** `opening` is played first, for whoever is on turn. It gives the scores, and how many turns were played. */
export async function playOffline(game, options, players, { seed = 0, opening = [] } = {}) {
  const match = new Match((await loadGame(game)).rules(options), players.length, seededRandom(seed));
  const states = players.map(() => new TableState());
  const tell = (seat, events) => {
    for (const line of events.map((event) => readLine(`* ${event}`))) {
      states[seat].follow(line);
      players[seat].hear?.(line, states[seat]);
    }
  };
  const seated = players.map((_, seat) => `PLAYER ${seat} p${seat} ${seat}`);
  for (const seat of players.keys()) tell(seat, [`SEATED 1 ${game} ${seat}`, ...seated]);
  for (let events = ['START']; ; ) {
    const { invited } = match;
    for (const seat of players.keys())
      tell(seat, [...events, ...match.shownTo(seat), `TURN ${invited.join(' ')}`]);
    if (invited.length === 0) return { scores: states[0].position.scores, turns: match.turns };
    for (const seat of invited) {
      const legal = async () => match.choices(seat).map((choice) => choice.slice('MAY '.length));
      events = match.move(seat, opening[match.turns] ?? (await players[seat].move(states[seat], legal)));
    }
  }
}

/** What a seat would see of these rows, each a string with one character for a cell. */
export function sightOf(rows, seat, seats = 2) {
  const state = new TableState();
  const players = Array.from({ length: seats }, (_, each) => `PLAYER ${each} p${each} ${each}`);
  const view = rows.map((row, i) => `VIEW row ${i} ${[...row].join(' ')}`);
  for (const event of [`SEATED 1 game ${seat}`, ...players, 'START', 'SCORES', ...view, `TURN ${seat}`])
    state.follow(readLine(`* ${event}`));
  return state;
}

/** Notes in `spent` the milliseconds that each move takes, by the clock and of processor time. */
export function timed(player, spent) {
  const move = (state) => {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    const chosen = player.move(state);
    const { user, system } = process.cpuUsage(usage);
    spent.push({ clock: performance.now() - start, processor: (user + system) / 1000 });
    return chosen;
  };
  return { ...player, move };
}
