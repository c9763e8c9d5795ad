import type { Act, Journal } from '../../protocol/journal.js';
import { kindOf } from '../../protocol/situation.js';
import type { WireEvent } from '../../protocol/transcript.js';
import type { Death } from '../../reports/record.js';
import { defineTexts, type Message } from '../../text/messages.js';
import type { Evidence } from './case.js';

const MOST_REVIVALS = 150;
const MOST_REVIVING_MS = 180_000;
const MOST_RESTARTS = 300;
const RESTART_MS = { cheap: 250, bearable: 10_000 };
const PLACES_FOR_A_CASE = 20;
/** No server has fewer places, and two counts of them differ by no more than this share. */
const PLACES = { fewest: 10, margin: 0.2 };
const LONGEST_QUOTE = 60;
const CHECK_UP_EVENTS = 3;

const texts = defineTexts('monitor', {
  died: { en: 'The server died after {act}.', es: 'El servidor se cayó después de {act}.' },
  hung: {
    en: 'The server stopped serving after {act}.',
    es: 'El servidor dejó de atender después de {act}.',
  },
  full: {
    en: 'The server serves no new client, although the {count} that came before have all left.',
    es: 'El servidor no atiende a ningún cliente nuevo, aunque los {count} anteriores ya se han ido.',
  },
  notAlone: {
    en: '{fate} It had taken the same before, so look at what earlier games or clients leave behind.',
    es: '{fate} Antes había admitido lo mismo, así que revisa lo que dejan las partidas o los clientes anteriores.',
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
  during: string | null;
  /** Its case would kill the server again by itself: the input was new to it, or the server had only just started. */
  repeatable: boolean;
  readonly log: readonly WireEvent[];
  readonly evidence: readonly Evidence[];
  /** The kind of input and the state that it came in. */
  readonly situation: string | undefined;
  /** How many clients it had served, where all that went wrong is that it took no more. */
  readonly served: number | undefined;
}

export interface Monitored {
  readonly journal: Journal;
  /** `thorough` also tries a login. `log` takes the transcript. */
  health(thorough: boolean, log: WireEvent[]): Promise<'alive' | Death['kind']>;
  /** Brings the server back, or waits for someone to. False if it stays down. */
  revive(cause: Message): Promise<boolean>;
  /** Restarts a living server. Only one that the bench launched can be. */
  restart?: (() => Promise<boolean>) | undefined;
  /** The end of what it has printed since it last started. */
  output?: (() => string) | undefined;
  spins?: (() => boolean) | undefined;
  /** It has used up something that a restart gives back. */
  isSpent?: (() => boolean) | undefined;
}

/** Notices a dead server, names the input to blame, and has the server brought back if it can be. */
export class ServerMonitor {
  /** Those of all the server's copies. */
  readonly incidents: Incident[];
  /** The last of this copy. */
  latest: Incident | undefined;
  /** The incident that the server did not come back from. */
  fatal: Incident | undefined;
  /** The transcript of the last look at the server. */
  lastCheckUp: readonly WireEvent[] = [];
  /** Restarts of either kind. */
  restarts = 0;
  /** How many clients the server admits in its life, if it never frees their places. */
  private readonly lifetime: { places: number };
  /** A dropped session can keep the next client from logging in, which only a login shows. */
  private dropsSeen = 0;
  private revivals = 0;
  private revivingMs = 0;
  /** What the last restart of a living server took. */
  private restartMs = 0;

  constructor(
    private readonly server: Monitored,
    original?: ServerMonitor,
  ) {
    this.incidents = original?.incidents ?? [];
    this.lifetime = original?.lifetime ?? { places: Number.POSITIVE_INFINITY };
  }

  /** `blames` is false where so much was going on that the last input is only a guess. */
  async check(during: string | null, thorough = true, blames = true): Promise<Fate> {
    if (this.fatal) return 'gone';
    const { journal } = this.server;
    const suspects = { died: journal.suspect('died'), hung: journal.suspect('hung'), full: undefined };
    journal.hasHung = this.canRestart && this.incidents.some(({ kind }) => kind === 'hung');
    const checkUp: WireEvent[] = [];
    this.lastCheckUp = checkUp;
    const health = await this.server.health(thorough || journal.drops > this.dropsSeen, checkUp);
    this.dropsSeen = health === 'alive' ? journal.drops : 0;
    if (health === 'alive') return 'alive';

    const served = { died: undefined, hung: journal.servedBeforeIgnoring, full: journal.served }[health];
    const alike = this.stoppedAtAbout(served).filter(
      (other) => other.kind === 'full' || health === 'full' || other.during !== during,
    );
    const kind = alike.length > 0 ? 'full' : health;
    for (const other of alike) if (other.kind === 'hung') this.retract(other);

    if (kind === 'full' && this.lifetime.places === Number.POSITIVE_INFINITY)
      this.lifetime.places = journal.served;

    const act = suspects[kind];
    const isNew = !!act && !journal.killers.hasOutlived(act);
    if (act && blames) journal.killers.noteDeath(act);

    const fate = texts[kind]({ act: describe(act), count: journal.served });
    const message = act?.kind === 'sent' && !isNew ? texts.notAlone({ fate }) : fate;
    const output = this.server.output?.() ?? '';
    const restarted = await this.revive(message);
    const incident = {
      kind,
      during,
      message,
      restarted,
      output,
      repeatable: isNew,
      situation: act?.situation,
      served,

      log: [...(act?.log ?? []), ...checkUp],
      evidence: [...evidenceOf(act), { events: checkUp.slice(-CHECK_UP_EVENTS) }],
    };
    this.incidents.push(incident);
    this.latest = incident;
    if (restarted) this.restarts++;
    else this.fatal = incident;
    return restarted ? 'revived' : 'gone';
  }

  /** A server that is silent when full seems hung, until it stops at the same count whatever it is sent. */
  private stoppedAtAbout(count = 0): Incident[] {
    return count < PLACES.fewest
      ? []
      : this.incidents.filter(({ served = 0 }) => Math.abs(served - count) <= PLACES.margin * count);
  }

  /** Without SO_REUSEADDR each launch takes a minute, so the time is bounded too. A person may take any. */
  private async revive(cause: Message): Promise<boolean> {
    if (this.revivals++ >= MOST_REVIVALS || this.revivingMs > MOST_REVIVING_MS) return false;
    const start = performance.now();
    const revived = await this.server.revive(cause);
    if (this.server.restart) this.revivingMs += performance.now() - start;
    return revived;
  }

  /** A death whose cause has since been found. */
  retract(incident: Incident): void {
    if (this.incidents.includes(incident)) this.incidents.splice(this.incidents.indexOf(incident), 1);
  }

  get spins(): boolean {
    return this.server.spins?.() ?? false;
  }

  get canRestart(): boolean {
    return this.server.restart !== undefined;
  }

  /** The bench restarts it, or someone has. */
  get comesBack(): boolean {
    return this.canRestart || this.restarts > 0;
  }

  get restartsCheaply(): boolean {
    return this.restartMs < RESTART_MS.cheap;
  }

  get leaksPlaces(): boolean {
    return this.lifetime.places < Number.POSITIVE_INFINITY;
  }

  /** Of places, or of anything else that it has only so many of. */
  get isRunningOut(): boolean {
    const { journal, isSpent } = this.server;
    return journal.opened > Math.max(0, this.lifetime.places - PLACES_FOR_A_CASE) || !!isSpent?.();
  }

  /** It is known never to free a place, and has given them all out. */
  get outOfPlaces(): boolean {
    return this.server.journal.opened >= this.lifetime.places - 1;
  }

  /** Starts a launched server afresh, so that what one case broke is not held against the next. */
  async refresh(): Promise<boolean> {
    const isTooDear = this.restartMs > RESTART_MS.bearable || this.restarts >= MOST_RESTARTS;
    if (this.fatal || !this.server.restart || isTooDear) return false;
    const start = performance.now();
    const restarted = await this.server.restart();
    this.restartMs = restarted ? performance.now() - start : Number.POSITIVE_INFINITY;
    this.restarts++;
    this.dropsSeen = 0;
    return restarted;
  }

  /** For the record: each way of dying once. */
  get deaths(): Death[] {
    const distinct = new Map<string, Death>();
    for (const { kind, during, message, restarted, output, situation } of this.incidents) {
      const key = JSON.stringify([kind, kindOf(situation), restarted]);
      if (!distinct.has(key)) distinct.set(key, { kind, during, message, restarted, output });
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
