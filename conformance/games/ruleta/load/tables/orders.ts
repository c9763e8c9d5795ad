/** Counting from 0 goes through every order. */
export function nthOrder<T>(items: readonly T[], nth: number): T[] {
  const pool = [...items];
  const order: T[] = [];
  for (let rest = nth; pool.length > 0; rest = Math.floor(rest / (pool.length + 1)))
    order.push(...pool.splice(rest % pool.length, 1));
  return order;
}
