// The group game as its judge knows it: all that may be true, given what the server has done so far.
import { isVowel } from '../letters.js';
import { canBuyVowel, exactly, letterPoints, type Prices, type Range, UNKNOWN } from './points.js';
import { anyTurn, distinctTurns, type Turn, type TurnEvent, type TurnRules, turnsAfter } from './turn.js';

export type TableRules = TurnRules & Prices;

export interface TableState<Player> {
  readonly players: readonly Player[];
  /** Empty once the server has done what no order of play explains. */
  readonly turns: readonly Turn<Player>[];
  /** Those who have left keep their entry. */
  readonly points: ReadonlyMap<Player, Range>;
  readonly over: boolean;
}

export type MoveCommand = 'consonant' | 'vowel' | 'solve';
export type MoveOutcome = 'played' | 'out-of-turn' | 'no-funds';

export type TableEvent = TurnEvent &
  (
    | { readonly kind: 'letter'; readonly letter: string; readonly occurrences: Range }
    | { readonly kind: 'repeat'; readonly letter: string }
    | { readonly kind: 'solve'; readonly right: boolean }
    | { readonly kind: 'out-of-turn' | 'no-move' | 'leave' }
  );

/** Open: whether points carry over from earlier games, which `initial` may allow for. */
export function startTable<Player>(
  players: readonly Player[],
  initial: (player: Player) => Range = () => exactly(0),
): TableState<Player> {
  const points = new Map(players.map((player) => [player, initial(player)]));
  return { players, turns: anyTurn(players), points, over: false };
}

export function mayBeOnTurn<Player>({ turns }: TableState<Player>, player: Player): boolean {
  return turns.some(({ holder }) => holder === player);
}

export function mustBeOnTurn<Player>({ turns }: TableState<Player>, player: Player): boolean {
  return turns.every(({ holder }) => holder === player);
}

export function possibleHolders<Player>(table: TableState<Player>): Player[] {
  return table.players.filter((player) => mayBeOnTurn(table, player));
}

export function pointsOf<Player>({ points }: TableState<Player>, player: Player): Range {
  return points.get(player) ?? UNKNOWN;
}

/** How the server may take a well-formed move with a new letter. */
export function allowedOutcomes<Player>(
  table: TableState<Player>,
  player: Player,
  command: MoveCommand,
  prices: Prices,
): MoveOutcome[] {
  const { least, most } = pointsOf(table, player);
  const affords = (points: number): boolean => command !== 'vowel' || canBuyVowel(points, prices);
  return [
    ...(mayBeOnTurn(table, player) && affords(most) ? (['played'] as const) : []),
    ...(mustBeOnTurn(table, player) ? [] : (['out-of-turn'] as const)),
    ...(affords(least) ? [] : (['no-funds'] as const)),
  ];
}

function pointsAfter(points: Range, event: TableEvent, prices: Prices): Range {
  if (event.kind === 'solve') return event.right ? points : exactly(0);
  if (event.kind !== 'letter' && event.kind !== 'repeat') return points;
  const plus = (held: number, occurrences: number): number =>
    Math.max(0, held + letterPoints(event.letter, occurrences, prices));
  if (event.kind === 'letter') {
    const { least, most } = event.occurrences;
    return { least: plus(points.least, least), most: plus(points.most, most) };
  }
  // Open: whether a repeated letter is charged, or paid, again.
  return isVowel(event.letter)
    ? { ...points, least: plus(points.least, 0) }
    : { ...points, most: UNKNOWN.most };
}

/** Any `RESOLVER` that is played ends the game. */
export function tableAfter<Player>(
  table: TableState<Player>,
  player: Player,
  event: TableEvent,
  rules: TableRules,
): TableState<Player> {
  const players = table.players.filter((each) => event.kind !== 'leave' || each !== player);
  return {
    players,
    turns: distinctTurns(table.turns.flatMap((turn) => turnsAfter(turn, players, player, event, rules))),
    points: new Map(table.points).set(player, pointsAfter(pointsOf(table, player), event, rules)),
    over: table.over || event.kind === 'solve',
  };
}
