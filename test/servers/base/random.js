/** Returns `below(n)`, which draws whole numbers from 0 to n - 1 (Park and Miller's generator). */
export function seededRandom(seed) {
  const modulus = 2 ** 31 - 1;
  let state = (seed * 7919 + 104729) % modulus;
  return (bound) => {
    state = (state * 48271) % modulus;
    return Math.floor((state / modulus) * bound);
  };
}

export function shuffled(items, below) {
  const left = [...items];
  return items.map(() => left.splice(below(left.length), 1)[0]);
}
