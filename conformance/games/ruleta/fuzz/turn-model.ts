/** One way in which the turn may stand: who holds it, and the order of play as far as it has shown. */
interface Possibility<Player> {
  readonly holder: Player;
  readonly order: readonly Player[];
}

export type Effect = 'keeps' | 'passes' | 'either';

/** Every turn order and starter that agrees with what the server has accepted and refused so far. */
export class TurnModel<Player> {
  private possibilities: readonly Possibility<Player>[];

  constructor(private players: readonly Player[]) {
    this.possibilities = this.anyone();
  }

  get holders(): Player[] {
    return this.players.filter((player) => this.mayHold(player));
  }

  mayHold(player: Player): boolean {
    return this.possibilities.some(({ holder }) => holder === player);
  }

  mustHold(player: Player): boolean {
    return this.possibilities.every(({ holder }) => holder === player);
  }

  moved(player: Player, effect: Effect): void {
    this.update((each) => (each.holder === player ? this.after(each, effect) : []));
  }

  ruleOut(player: Player): void {
    this.update((each) => (each.holder === player ? [] : [each]));
  }

  /** A refusal says nothing of whose turn it was, and may have cost the holder the turn. */
  stumbled(player: Player): void {
    this.update((each) => (each.holder === player ? this.after(each, 'either') : [each]));
  }

  remove(player: Player): void {
    this.players = this.players.filter((other) => other !== player);
    this.update(({ holder, order }) =>
      holder === player ? this.anyone() : [{ holder, order: order.filter((other) => other !== player) }],
    );
  }

  private anyone(): Possibility<Player>[] {
    return this.players.map((holder) => ({ holder, order: [holder] }));
  }

  private after(possibility: Possibility<Player>, effect: Effect): Possibility<Player>[] {
    if (effect === 'keeps') return [possibility];
    const { holder, order } = possibility;
    const unseen = this.players.filter((player) => !order.includes(player));
    const next = order[order.indexOf(holder) + 1] ?? (unseen.length === 0 ? order[0] : undefined);
    const passed =
      next === undefined
        ? unseen.map((player) => ({ holder: player, order: [...order, player] }))
        : [{ holder: next, order }];
    return effect === 'either' ? [possibility, ...passed] : passed;
  }

  private update(change: (possibility: Possibility<Player>) => Possibility<Player>[]): void {
    const keyOf = ({ holder, order }: Possibility<Player>): string =>
      [holder, ...order].map((player) => this.players.indexOf(player)).join();
    const changed = this.possibilities.flatMap(change);
    this.possibilities = [...new Map(changed.map((each) => [keyOf(each), each])).values()];
  }
}
