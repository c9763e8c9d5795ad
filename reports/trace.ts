// A session of `trace`, as it is saved, and the words that the terminal and the page share.
import { type Catalogue, defineTexts, type Language, type Message, say } from '../text/messages.js';
import { plainText } from '../text/visible.js';
import type { Clause, TranscriptEntry } from './record.js';
import { sentences } from './texts.js';
import type { Voice } from './translator.js';

export const TRACE_FORMAT = 1;

export interface TraceFinding {
  /** One of them is broken. With none, it is only a note. */
  readonly clauses: readonly Pick<Clause, 'id' | 'title'>[];
  readonly message: Message;
  readonly times: number;
  /** The exchange that first showed it. */
  readonly transcript: readonly TranscriptEntry[];
}

export interface TraceRecord {
  readonly format: typeof TRACE_FORMAT;
  readonly kind: 'trace';
  readonly version: string;
  readonly game: string;
  readonly target: string;
  readonly startedAt: string;
  readonly durationMs: number;
  /** False for a game whose bytes are only shown. */
  readonly hasRules: boolean;
  readonly findings: readonly TraceFinding[];
  readonly transcript: readonly TranscriptEntry[];
  /** How many events came before those. */
  readonly dropped: number;
  readonly texts: Catalogue;
}

export const traceTexts = defineTexts('report.trace', {
  title: { en: 'Trace of {game} at {target}', es: 'Traza de {game} en {target}' },
  clean: {
    en: 'Nothing was flagged as a failure. A trace checks only some rules, and not what the policy only warns of: conformance tests those too.',
    es: 'No se ha señalado ningún fallo. La traza solo comprueba algunas reglas, y no lo que en la política es solo un aviso: eso lo prueba conformance.',
  },
  empty: {
    en: 'No client reached the server through the trace.',
    es: 'Ningún cliente ha llegado al servidor a través de la traza.',
  },
  broken: {
    en: '{count|A broken rule was|# broken rules were} seen.',
    es: '{count|Se ha visto incumplir una regla|Se han visto incumplir # reglas}.',
  },
  noRules: {
    en: 'The messages of {game} are shown, and not judged: conformance does that.',
    es: 'Los mensajes de {game} se muestran, pero no se evalúan: eso lo hace conformance.',
  },
  either: { en: '{one} or {other}', es: '{one} o {other}' },
  times: { en: '{count} times', es: '{count} veces' },
  findings: { en: 'What was seen', es: 'Lo observado' },
  session: { en: 'The session', es: 'La sesión' },
  dropped: {
    en: 'Only the end of a long session is kept: {count|# earlier event is|# earlier events are} left out.',
    es: 'De una sesión larga solo se guarda el final: {count|falta # evento anterior|faltan # eventos anteriores}.',
  },
  unshown: {
    en: '… {count|# event|# events} passed too fast to be shown',
    es: '… {count|# evento|# eventos} sin mostrar, por ir demasiado deprisa',
  },
});

/** A trace is rendered by the process that made it, which has all its sentences. */
export function voiceOf(language: Language): Voice {
  const own = (message: Message): string => plainText(say(message, language));
  return { own, recorded: own };
}

export function brokenRules({ findings }: Pick<TraceRecord, 'findings'>): TraceFinding[] {
  return findings.filter(({ clauses }) => clauses.length > 0);
}

export function verdictOf(record: TraceRecord): Message {
  const count = new Set(brokenRules(record).map(({ clauses }) => clauses[0]?.id)).size;
  if (record.transcript.length === 0) return traceTexts.empty();
  if (!record.hasRules) return traceTexts.noRules({ game: record.game });
  return count > 0 ? traceTexts.broken({ count }) : traceTexts.clean();
}

export function tellClauses({ clauses }: TraceFinding, voice: Voice): { name: string; musts: string[] } {
  const [one = '', other] = clauses.map(({ id }) => id);
  return {
    name: other ? voice.own(traceTexts.either({ one, other })) : one,
    musts: clauses.map(({ title }) => voice.own(sentences.must({ title }))),
  };
}
