/** `*` stands for any run of characters, slashes and dots too. Nothing else is special. */
export function matchesGlob(glob: string, id: string): boolean {
  const [head = '', ...middle] = glob.split('*');
  const tail = middle.pop();
  if (tail === undefined) return glob === id;
  if (!id.startsWith(head)) return false;
  // Taking each piece as early as it comes needs no backtracking, which a regular expression would do.
  let matched = head.length;
  for (const piece of middle) {
    const found = id.indexOf(piece, matched);
    if (found < 0) return false;
    matched = found + piece.length;
  }
  return id.slice(matched).endsWith(tail);
}
