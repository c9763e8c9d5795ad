import { defineTexts } from '../../../../text/messages.js';
import { plainText } from '../../../../text/visible.js';
import type { Face, Scene } from '../scene.js';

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
export function anyGame(scene: Scene): Face {
  return {
    howToPlay: texts.howToPlay(),
    listsMoves: true,
    prompt: texts.prompt,
    read: (text) => text,
    narrate(line) {
      if (line.kind === 'MOVED') return texts.moved({ name: scene.nameOf(line.seat), move: line.move });
      return line.kind === 'EVENT' ? texts.event({ text: line.text }) : undefined;
    },
    draw: () => [
      '',
      ...scene.sight.position.view.map(plainText),
      `${scene.tell(texts.score())} ${scene.scores}`,
    ],
  };
}
