import { defineTexts } from '../../../../text/messages.js';
import { plainText } from '../../../../text/visible.js';
import type { GameView, TableView } from '../table-view.js';

const texts = defineTexts('arbiter.face.any', {
  howToPlay: {
    en: 'At your turn, type one of the legal moves.',
    es: 'En tu turno, escribe una de las jugadas permitidas.',
  },
  prompt: { en: 'Your move', es: 'Tu jugada' },
  moved: { en: '{name} plays {move}.', es: '{name} juega {move}.' },
  event: { en: '» {text}', es: '» {text}' },
  score: { en: 'Score:', es: 'Marcador:' },
});

/** Shows the server's own lines. */
export function anyGame(tableView: TableView): GameView {
  return {
    howToPlay: texts.howToPlay(),
    listsMoves: true,
    prompt: texts.prompt,
    read: (text) => text,
    narrate(line) {
      if (line.kind === 'MOVED') return texts.moved({ name: tableView.nameOf(line.seat), move: line.move });
      return line.kind === 'EVENT' ? texts.event({ text: line.text }) : undefined;
    },
    draw: () => [
      '',
      ...tableView.state.position.view.map(plainText),
      `${tableView.tell(texts.score())} ${tableView.scores}`,
    ],
  };
}
