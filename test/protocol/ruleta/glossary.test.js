import fc from 'fast-check';
import t from 'tap';
import { TEXT_IDS } from '#protocol/ruleta/figures';
import { STATEMENT_TEXTS } from '#protocol/ruleta/fixed-texts';
import { stanceOf } from '#protocol/ruleta/meaning';
import { readReply } from '#protocol/ruleta/reply';
import { Vocabulary } from '#protocol/ruleta/vocabulary';
import { winnersIn } from '#protocol/ruleta/winner';

function read(text, edition = {}, panel = undefined) {
  const vocabulary = new Vocabulary({}, edition);
  vocabulary.addName('ana');
  return readReply(text, { vocabulary, panel });
}

const WORDS =
  'no error correcto espera turno fallo existe lleno wrong already miss 50 ---- -Err. ¿sí? <b> (.*) ✓'.split(
    ' ',
  );

t.test('a teacher’s text is read as the statement’s, whatever its words', async (t) => {
  const words = fc
    .array(fc.constantFrom(...WORDS), { maxLength: 6 })
    .map((rest) => ['Hoy', ...rest].join(' '));
  const gist = ({ lines, opening }) => [
    lines.map(({ prefix, skeleton, cues }) => [prefix, skeleton, [...cues]]),
    opening?.panel.text,
  ];
  const sameReading = fc.property(
    fc.constantFrom(...TEXT_IDS),
    words,
    fc.constantFrom('\n', '\n-- ---- ---\n', ' -- ---- ---'),
    (id, text, rest) => {
      const own = gist(read(`+Ok. ${text}${rest}`, { texts: { [id]: text } }));
      return JSON.stringify(own) === JSON.stringify(gist(read(`+Ok. ${STATEMENT_TEXTS[id]}${rest}`)));
    },
  );
  t.doesNotThrow(() => fc.assert(sameReading, { numRuns: 300, seed: 1 }));
});

t.test('the same words elsewhere keep their own meaning', async (t) => {
  const texts = {
    won: '¡Ganador!',
    lost: 'Más vale tarde',
    'consonant-miss': 'No',
    'known-user': 'El usuario ya existe',
  };
  t.strictSame(winnersIn(read('+Ok. Ganador: ana\n', { texts })), [{ user: 'ana' }]);
  t.equal(read('-Err. No hay partida\n', { texts }).lines[0].text, 'No hay partida');
  t.equal(stanceOf(read('+Ok. El usuario ya existe\n', { texts })), 'accepted');
  t.equal(stanceOf(read('-Err. El usuario ya existe\n', { texts })), 'refused');
  const { panel } = read('--- ---- ----- --- -----').opening;
  t.equal(read('Más vale tarde que nunca\n', { texts }, panel).panels[0].holes, 0);
});

t.test('a move that is relayed is no news of the game', async (t) => {
  const commands = { solve: 'YOU WIN {phrase}', consonant: 'MISS {letter}' };
  for (const move of ['YOU WIN siete gatos', 'MISS n'])
    t.equal(read(`+Ok. Jugada de ana: ${move}\n`, { commands }).lines[0].cues.size, 0, move);
});
