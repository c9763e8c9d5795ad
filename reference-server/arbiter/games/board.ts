/** A board is kept row after row in one list. */
export function rowsOf(cells: readonly (string | number)[], width: number): string[] {
  return Array.from(
    { length: cells.length / width },
    (_, row) => `row ${row} ${cells.slice(row * width, (row + 1) * width).join(' ')}`,
  );
}

/** The move `i j` that names a cell. */
export function moveAt(cell: number, width: number): string {
  return `${Math.floor(cell / width)} ${cell % width}`;
}

export function cellOf(move: string, width: number): number {
  const [row = 0, column = 0] = move.split(' ').map(Number);
  return row * width + column;
}
