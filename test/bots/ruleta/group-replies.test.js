import t from 'tap';
import {
  endsTheTable,
  lettersIn,
  objectionIn,
  refusesTheTurn,
  solutionIn,
  turnIn,
} from '#bots/ruleta/play/group-replies';
import { Answer } from '#protocol/ruleta/client/answer';
import { findOpening } from '#protocol/ruleta/find-opening';
import { readReply } from '#protocol/ruleta/reply';
import { Vocabulary } from '#protocol/ruleta/vocabulary';

const HIDDEN = '- -- -----, -----';
const { panel } = findOpening(HIDDEN);
const vocabulary = new Vocabulary();
for (const name of ['bcd', 'fgh']) vocabulary.addName(name);

const read = (text) => readReply(`${text}\n`, { vocabulary, panel });

function table(name, reader, rows) {
  t.test(name, async (t) => {
    for (const [text, expected] of rows) t.strictSame(reader(read(text)), expected, JSON.stringify(text));
  });
}

table('whose turn it is', (reply) => turnIn(reply, { name: 'bcd', number: 2 }), [
  ['+Ok. Turno de bcd', 'mine'],
  ['+Ok. fgh ha fallado. Le toca a bcd', 'mine'],
  ['Te toca', 'mine'],
  ['Va el jugador 2', 'mine'],
  ['+Ok. Turno de bcd\n+Ok. Turno de ana', 'theirs'],
  ['+Ok. turno=fgh', 'theirs'],
  ['Turno del Jugador 3', 'theirs'],
  ['Fin del turno de bcd', undefined],
  ['-Err. No te toca', undefined],
]);

table('a seat number means nothing to a bot that has none', (reply) => turnIn(reply, { name: 'bcd' }), [
  ['Turno del Jugador 3', 'unclear'],
]);

table('the letters of others', lettersIn, [
  [`+Ok. Jugada de ana: CONSONANTE z\n${HIDDEN}`, ['z']],
  [`ana pide la M pero no aparece\n${HIDDEN}`, ['m']],
  [`+Ok. Jugada de ana: CONSONANTE ñ\n${HIDDEN}`, []],
  [`${HIDDEN}\nEscribe CONSONANTE, VOCAL o RESOLVER`, []],
  [`${HIDDEN}\nCONSONANTE x | VOCAL x | RESOLVER frase`, []],
]);

table('why a move was refused', objectionIn, [
  ['-Err. Debe esperar su turno', 'turn'],
  ['-Err. No está en ninguna partida', 'no-game'],
  ['-Err. Esa letra ya se ha pedido', 'repeat'],
  ['-Err. No tiene puntos suficientes', 'funds'],
  ['-Err. Mensaje no válido', 'other'],
]);

table('a refusal that crosses another player’s move', refusesTheTurn, [
  [`+Ok. No existe la consonante\n${HIDDEN}\n-Err. Debe esperar su turno`, true],
  [`+Ok. No existe la consonante, espera tu turno\n${HIDDEN}`, false],
]);

table('the end of a game', (reply) => endsTheTable(new Answer('', reply, [], 'open', panel)), [
  ['+Ok. Fin de la partida', true],
  ['Ha ganado ana', true],
  ['ana se ha equivocado, era A lo hecho, pecho', true],
  [`ana gana 100 puntos\n${HIDDEN}`, false],
  ['Fin del turno de ana', false],
]);

table('the phrase that an ending shows', (reply) => solutionIn(reply, panel), [
  ['¡bcd lo ha clavado! «A lo hecho, pecho.»', 'a lo hecho, pecho'],
  ['bcd> RESOLVER A lo dicho, pecho', undefined],
]);
