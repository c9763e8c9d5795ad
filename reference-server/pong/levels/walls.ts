// The levels that come with the game, and those that a seed makes.
import { type Course, GRID, type Wall } from '../../../protocol/pong/rules.js';
import { seededRandom } from '../../../protocol/random.js';

const HALF = (GRID.rows / 2) * GRID.columns;

/** The top five rows of each. Each has a faster ball than the last, and takes more hits. */
const CAMPAIGN = [
  '............ ......1..... .....111.... ....11.11... ...11...11..',
  '....1...1... ....1...1... ..1...1...1. ..1...1...1. ....2...1...',
  '.........11. .......11... .....12..... ...12.....1. .12......22.',
  '..1......1.. ...1....1... ..11111111.. .1..2..2..1. ...1.11.1...',
  '.........1.. ..X.11111... ....1..22... ....1..321.. ..X.11122...',
  '1.1.1.2.2... .1.1.X.2.... 1.1...2.2... .1.X.2...... ..1.1.2.3...',
  '......2222.. ..X..1....2. ....1..33... ...11..X..2. ..122..33...',
  '..1..2..3..1 ..1..X..3..1 ..1..2..X..1 ..X..2..3..1 ..11.22.33..',
  '...22222222. ...2......1. .X.2.3333.1. ...2.X..X.1. ...1..33..1.',
  '.1.2.3..3.2. X1.2.33.3.2. .1.X.3..3.X. .1.2..333.2. X1.22.X33.2.',
];

function mirrored(half: string, speed: number): Wall {
  const rows = half.match(new RegExp(`\\S{${GRID.columns}}`, 'g')) ?? [];
  return { speed, bricks: [...rows, ...rows.toReversed()].join('') };
}

/**
 * Bricks lie along the crests of a random wave, with the toughest on top. Steel touches no other steel and no
 * wall, not even by a corner, so it shuts nothing in.
 */
function generated(seed: number, difficulty: number): Wall {
  const random = seededRandom(`${seed}/${difficulty}`);
  const [across, down, phase, period] = [1 + random(3), random(7) - 3, random(24), 6 + random(14)];
  const centre = 3 + random(6);
  const cells = Array.from({ length: HALF }, (_, at) => {
    const [row, column] = [Math.floor(at / GRID.columns), at % GRID.columns];
    const wave = (across * Math.abs(column - centre) + down * row + phase + 12 * period) % period;
    const maySteel = row % 2 === 1 && column % 2 === 1 && column < GRID.columns - 1;
    return { maySteel, height: Math.abs(2 * wave - period) + random(150) / 100, brick: '.' };
  });
  const places = cells.filter(({ maySteel }) => maySteel);
  for (let steel = 1; steel < difficulty; steel++)
    for (const cell of places.splice(random(places.length), 1)) cell.brick = 'X';
  const highest = cells.filter(({ brick }) => brick === '.').sort((a, b) => b.height - a.height);
  for (const [rank, cell] of highest.slice(0, 9 + 3 * difficulty).entries())
    cell.brick = String(1 + Number(rank < 2 * difficulty - 2) + Number(rank < difficulty - 2));
  return mirrored(cells.map(({ brick }) => brick).join(''), 2 * difficulty - 1);
}

export function wallsOf(course: Course): readonly [Wall, ...Wall[]] {
  if (course.kind === 'own') return [course.wall];
  if (course.kind === 'random') return [generated(course.seed, course.difficulty)];
  return CAMPAIGN.map((half, at) => mirrored(half, at + 1)) as [Wall, ...Wall[]];
}
