// What a class's pages say of a submission's client.
import { allOf, decimal, defineTexts, type Message } from '../../text/messages.js';
import type { RunRecord } from '../record.js';
import type { ClientResult } from './model.js';

export const clientTexts = defineTexts('class.client', {
  heading: { en: 'Client check', es: 'Prueba del cliente' },
  byHand: { en: 'Its client, as the bench saw it: {summary}', es: 'Su cliente, según el banco: {summary}' },
  points: { en: '{points} of {outOf}.', es: '{points} de {outOf}.' },
  range: { en: '{points} to {top} of {outOf}.', es: 'Entre {points} y {top} de {outOf}.' },
  fails: { en: '{score} It fails {clauses}.', es: '{score} Falla {clauses}.' },
  apart: {
    en: '{score} It was not seen to play with its own server.',
    es: '{score} No se le vio jugar con su propio servidor.',
  },
  unread: {
    en: 'The bench could not use it. Its report shows its screen.',
    es: 'El banco no ha podido manejarlo. Su informe muestra su pantalla.',
  },
});
const texts = clientTexts;

function summaryOf({ grade, stopped, clauses, cases }: RunRecord): Message {
  if (stopped !== null) return texts.unread();
  const [points, top, outOf] = [grade.points, grade.points + grade.unjudged, grade.outOf];
  const figures = { points: decimal(points), top: decimal(top), outOf: decimal(outOf) };
  const earned = (top > points ? texts.range : texts.points)(figures);
  const failed = clauses.map(({ id }) => id).filter((id) => grade.causes.some(({ clause }) => clause === id));
  const score = failed.length > 0 ? texts.fails({ score: earned, clauses: allOf(failed) }) : earned;
  const isApart = cases.some(
    ({ clause, verdict }) => clause === 'client.own-server' && verdict === 'inconclusive',
  );
  return isApart ? texts.apart({ score }) : score;
}

export function clientResultOf(reason: Message | null, record: RunRecord | undefined): ClientResult {
  return {
    summary: record ? summaryOf(record) : (reason ?? texts.unread()),
    hasRecord: record !== undefined,
  };
}
