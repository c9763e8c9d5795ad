import type { Act, Journal } from '../bots/journal.js';
import { defineTexts, type Message } from '../protocol/text.js';
import type { WireEvent } from '../protocol/transcript.js';
import type { Death } from '../reports/record.js';
import type { Evidence } from './case.js';

const MOST_REVIVALS = 60;
const LONGEST_QUOTE = 60;

const texts = defineTexts('lifeline', {
  died: { en: 'The server died after {act}.', es: 'El servidor se cayó después de {act}.' },
  hung: {
    en: 'The server stopped serving after {act}.',
    es: 'El servidor dejó de atender después de {act}.',
  },
  full: {
    en: 'The server turns every new client away, although the bench holds no connection to it.',
    es: 'El servidor rechaza a todos los clientes nuevos, aunque el banco no tiene ninguna conexión abierta.',
  },
  sent: { en: 'it was sent “{text}”', es: 'recibir «{text}»' },
  sentLong: {
    en: 'it was sent “{text}…” ({length} characters)',
    es: 'recibir «{text}…» ({length} caracteres)',
  },
  left: { en: 'a client closed its connection', es: 'que un cliente cerrara su conexión' },
  aborted: { en: 'a client’s connection was reset', es: 'cortarse de golpe la conexión de un cliente' },
  connected: { en: 'a client connected', es: 'conectarse un cliente' },
});

export type Fate = 'alive' | 'revived' | 'gone';

export interface Incident extends Death {
  readonly log: readonly WireEvent[];
  readonly evidence: readonly Evidence[];
}

export interface Patient {
  readonly journal: Journal;
  health(): Promise<'alive' | Death['kind']>;
  /** Brings the server back, or waits for someone to. False if it stays down. */
  revive(cause: Message): Promise<boolean>;
}

/** Notices a dead server, names the input to blame, and has the server brought back if it can be. */
export class Lifeline {
  readonly incidents: Incident[] = [];
  /** The incident that the server did not come back from. */
  fatal: Incident | undefined;
  private readonly suspected = new Set<string>();

  constructor(private readonly patient: Patient) {}

  async check(during: string | null): Promise<Fate> {
    if (this.fatal) return 'gone';
    const { journal } = this.patient;
    const suspects = { died: journal.suspect('died'), hung: journal.suspect('hung'), full: undefined };
    const kind = await this.patient.health();
    if (kind === 'alive') return 'alive';

    const act = suspects[kind];
    // Once may be chance, or the work of an earlier input. Twice is this input.
    if (act && this.suspected.has(act.situation)) journal.condemn(act);
    if (act) this.suspected.add(act.situation);

    const message = texts[kind]({ act: describe(act) });
    const restarted = this.incidents.length < MOST_REVIVALS && (await this.patient.revive(message));
    const incident = {
      kind,
      during,
      message,
      restarted,
      log: [...(act?.log ?? [])],
      evidence: evidenceOf(act),
    };
    this.incidents.push(incident);
    if (!restarted) this.fatal = incident;
    return restarted ? 'revived' : 'gone';
  }

  /** For the record: each way of dying once. */
  get deaths(): Death[] {
    const distinct = new Map<string, Death>();
    for (const { kind, during, message, restarted } of this.incidents) {
      const key = JSON.stringify([message, restarted]);
      if (!distinct.has(key)) distinct.set(key, { kind, during, message, restarted });
    }
    return [...distinct.values()];
  }
}

function describe(act: Act | undefined): Message {
  if (!act) return texts.connected();
  if (act.kind !== 'sent') return texts[act.kind]();
  const characters = [...act.text];
  if (characters.length <= LONGEST_QUOTE) return texts.sent({ text: act.text });
  return texts.sentLong({ text: characters.slice(0, LONGEST_QUOTE).join(''), length: characters.length });
}

function evidenceOf(act: Act | undefined): Evidence[] {
  if (!act) return [];
  return [
    {
      events: act.log
        .slice(act.position)
        .filter((event) => event.client === act.client)
        .slice(0, 4),
    },
  ];
}
