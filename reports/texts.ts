// The sentences that more than one format says.
import { defineTexts, type Message } from '../text/messages.js';
import type { Verdict } from './record.js';

export const labels = defineTexts('report.field', {
  expected: { en: 'Expected', es: 'Esperado' },
  found: { en: 'Found', es: 'Observado' },
  tested: { en: 'Tested', es: 'Se probó' },
  warning: { en: 'Warning', es: 'Aviso' },
  hint: { en: 'Likely cause', es: 'Posible causa' },
  rerun: { en: 'Rerun', es: 'Repetir' },
});

/** A warning's case did what was expected, and the warning is about something else. */
export function labelsOf(verdict: Verdict): Record<'expected' | 'found', Message> {
  return verdict === 'warn'
    ? { expected: labels.tested(), found: labels.warning() }
    : { expected: labels.expected(), found: labels.found() };
}

/** Said of one case. */
export const verdictNames = defineTexts('report.verdictName', {
  pass: { en: 'passed', es: 'correcto' },
  warn: { en: 'warning', es: 'aviso' },
  fail: { en: 'failed', es: 'fallo' },
  blocked: { en: 'blocked', es: 'bloqueado' },
  inconclusive: { en: 'inconclusive', es: 'no concluyente' },
  skipped: { en: 'skipped', es: 'omitido' },
  error: { en: 'test error', es: 'error de prueba' },
});

/** Said before a count of cases. */
export const verdictCountLabels = defineTexts('report.verdictTally', {
  pass: { en: 'passed', es: 'correctos' },
  warn: { en: 'warned', es: 'con aviso' },
  fail: { en: 'failed', es: 'fallidos' },
  blocked: { en: 'blocked', es: 'bloqueados' },
  inconclusive: { en: 'inconclusive', es: 'no concluyentes' },
  skipped: { en: 'skipped', es: 'omitidos' },
  error: { en: 'test errors', es: 'errores de las pruebas' },
});

export const titles = defineTexts('report.title', {
  report: { en: 'Server report: {game}', es: 'Informe de un servidor de {game}' },
  nextStep: { en: 'Next step', es: 'Siguiente paso' },
  clientReport: { en: 'Client report: {game}', es: 'Informe de un cliente de {game}' },
  failures: { en: 'Failures, by root cause', es: 'Fallos, por causa de origen' },
  deaths: { en: 'The server went down', es: 'Caídas del servidor' },
  warn: { en: 'Warnings: they cost no points', es: 'Avisos: no restan puntos' },
  inconclusive: { en: 'Could not be judged', es: 'No se ha podido juzgar' },
  error: { en: "Errors of the tests, not the server's", es: 'Errores de las pruebas, no del servidor' },
  byHand: { en: 'To check by hand', es: 'Para revisar a mano' },
  fuzz: { en: 'Fuzzing', es: 'Pruebas al azar (fuzzing)' },
  load: { en: 'Under load', es: 'Bajo carga' },
});

export const sentences = defineTexts('report.phrase', {
  must: { en: 'The server must {title}.', es: 'El servidor debe {title}.' },
  clientMust: { en: 'The client must {title}.', es: 'El cliente debe {title}.' },
  worth: { en: 'up to {points}', es: 'hasta {points}' },
  costs: { en: 'costs {points}', es: 'cuesta {points}' },
  split: {
    en: 'Its own failure: {own}. What it blocks: {blocked}.',
    es: 'Su propio fallo: {own}. Lo que bloquea: {blocked}.',
  },
  alsoFailed: { en: 'Also failed:', es: 'También fallan:' },
  blocks: {
    en: 'It blocks {count|# case|# cases}, counted in its cost: {clauses}',
    es: 'Bloquea {count|# caso, incluido|# casos, incluidos} en su coste: {clauses}',
  },
  nextStep: { en: 'Next step: {milestone}', es: 'Siguiente paso: {milestone}' },
  blockedBy: { en: 'Blocked by {cause}.', es: 'Bloqueado por {cause}.' },
  unrepeated: {
    en: 'Failed once, and not on the rerun: {message}',
    es: 'Falló una vez, pero no al repetirlo: {message}',
  },
  andMore: { en: '{id} and {count} more', es: '{id} y {count} más' },
  restarted: { en: 'It was restarted, and the run went on.', es: 'Se reinició y las pruebas continuaron.' },
  lastOutput: { en: 'The last that it printed:', es: 'Lo último que escribió:' },
  cases: { en: 'Cases ({count}): ', es: 'Casos ({count}): ' },
});
