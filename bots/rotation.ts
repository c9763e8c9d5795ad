/** Each game moves the strategies on by one seat, so that none keeps the first turn. Games count from 1. */
export function strategyAt(
  plan: { readonly strategies: readonly string[] },
  game: number,
  seat: number,
): string {
  const name = plan.strategies[(game - 1 + seat) % plan.strategies.length];
  if (name === undefined) throw new Error('The plan has no strategy');
  return name;
}
