// Whose turn it is. The statement names no starter and no order, so any fixed cyclic order is right.

/** One way in which the turn may stand: who holds it, and the order of play as far as it has shown. */
export interface Turn<Player> {
  readonly holder: Player;
  readonly order: readonly Player[];
}

export interface TurnRules {
  readonly keepsAfterHit: boolean;
  readonly keepsAfterMiss: boolean;
  /** Open: whether the others may come in a new order after a player leaves. */
  readonly leavingReorders: boolean;
}

export const STATEMENT_TURNS: TurnRules = {
  keepsAfterHit: true,
  keepsAfterMiss: false,
  leavingReorders: false,
};

/** What came of a player's command, as far as the turn goes. */
export type TurnEvent =
  /** `hit` is undefined where it could not be told. */
  | { readonly kind: 'letter'; readonly hit: boolean | undefined }
  | { readonly kind: 'solve' }
  | { readonly kind: 'out-of-turn' }
  /** Refused for another reason, or a repeated letter. Whether that costs the turn is open. */
  | { readonly kind: 'no-move' | 'repeat' }
  | { readonly kind: 'leave' };

export function anyTurn<Player>(players: readonly Player[]): Turn<Player>[] {
  return players.map((holder) => ({ holder, order: [holder] }));
}

function passed<Player>({ holder, order }: Turn<Player>, players: readonly Player[]): Turn<Player>[] {
  const unseen = players.filter((player) => !order.includes(player));
  const next = order[order.indexOf(holder) + 1] ?? (unseen.length === 0 ? order[0] : undefined);
  if (next !== undefined) return [{ holder: next, order }];
  return unseen.map((player) => ({ holder: player, order: [...order, player] }));
}

/** Empty where the event cannot happen with the turn standing so. `players` are those seated after it. */
export function turnsAfter<Player>(
  turn: Turn<Player>,
  players: readonly Player[],
  player: Player,
  event: TurnEvent,
  rules: TurnRules,
): Turn<Player>[] {
  const { holder, order } = turn;
  const holds = holder === player;
  switch (event.kind) {
    case 'letter': {
      const hits = event.hit === undefined ? [true, false] : [event.hit];
      const keeps = hits.map((hit) => (hit ? rules.keepsAfterHit : rules.keepsAfterMiss));
      return holds ? keeps.flatMap((kept) => (kept ? turn : passed(turn, players))) : [];
    }
    case 'solve':
      return holds ? [turn] : [];
    case 'out-of-turn':
      return holds ? [] : [turn];
    case 'no-move':
    case 'repeat':
      return holds ? [turn, ...passed(turn, players)] : [turn];
    case 'leave':
      // Who follows a leaver is the server's choice.
      if (holds) return anyTurn(players);
      return [{ holder, order: rules.leavingReorders ? [holder] : order.filter((each) => each !== player) }];
  }
}

export function distinctTurns<Player>(turns: readonly Turn<Player>[]): Turn<Player>[] {
  const players = [...new Set(turns.flatMap(({ order }) => order))];
  const keyOf = ({ holder, order }: Turn<Player>): string =>
    [holder, ...order].map((player) => players.indexOf(player)).join();
  return [...new Map(turns.map((turn) => [keyOf(turn), turn])).values()];
}
