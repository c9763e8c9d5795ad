import { defineTexts, type Message } from '../../../../text/messages.js';

const texts = defineTexts('arbiter.face.cell', {
  shape: {
    en: 'Type the row and then the column, from 0 to {last}, such as: 1 0',
    es: 'Escribe la fila y luego la columna, de 0 a {last}. Por ejemplo: 1 0',
  },
});

/** Reads `i j`, or `i,j`, as a move. The cell must hold `free`; if not, the answer is `taken`. */
export function readCell(text: string, board: string[][], free: string, taken: Message): string | Message {
  const [, i = -1, j = -1] = /^\(?(\d+) ?[ ,;] ?(\d+)\)?$/.exec(text)?.map(Number) ?? [];
  const cell = board[i]?.[j];
  if (cell === undefined) return texts.shape({ last: board.length - 1 });
  return cell === free ? `${i} ${j}` : taken;
}
