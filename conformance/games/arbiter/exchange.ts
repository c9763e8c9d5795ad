import type { Line, Reply } from '../../../protocol/arbiter/lines.js';
import { defineTexts } from '../../kit/engine.js';
import { type Charge, eventCharge, formCharges, judgedIn, quoted, replyCharge } from './charges.js';
import { type Difference, differences } from './compare.js';
import { Inbox, type InboxReader } from './inbox.js';
import { rule } from './model/commands.js';
import type { Game } from './model/match.js';
import { firstOf, Post } from './model/post.js';
import type { Ruling } from './model/ruling.js';
import type { Person, Table } from './model/table.js';
import type { World } from './model/world.js';
import type { Quirks } from './quirks.js';
import type { ClauseId } from './rubric.js';
import { Untracked, type Violation } from './violation.js';

const SITTING_DOWN = ['WAITING', 'START', 'TURN', 'ASKING'];
const CHOICES_END_WITH: Readonly<Record<string, readonly string[]>> = {
  CREATE: SITTING_DOWN,
  PLAY: SITTING_DOWN,
  JOIN: SITTING_DOWN,
  GAMES: ['GAME'],
  PEERS: ['GROUP'],
  MOVE: ['EVENT', 'TURN', 'END'],
};

const texts = defineTexts('arbiter.exchange', {
  silence: { en: '“{command}” got no reply.', es: '«{command}» no recibió respuesta.' },
  closed: { en: 'The server closed the connection of {who}.', es: 'El servidor cerró la conexión de {who}.' },
  stuck: { en: 'The server no longer answers {who}.', es: 'El servidor ya no responde a {who}.' },
  stray: { en: '{who} got a reply too many: “{got}”.', es: '{who} recibió una respuesta de más: «{got}».' },
  late: {
    en: '{who} got “{got}” only after the command had been answered.',
    es: '{who} recibió «{got}» cuando el comando ya estaba respondido.',
  },
  open: { en: 'The connection stayed open after QUIT.', es: 'La conexión siguió abierta tras QUIT.' },
});

/** The events after which the model has all that the server chose for this command. */
function choicesEndWith(verb: string, { table }: Person, game: Game): readonly string[] | undefined {
  const kinds = CHOICES_END_WITH[verb];
  if (!game.traits.includes('own')) return verb === 'MOVE' && game.name !== 'memory' ? undefined : kinds;
  // Its chance shows only in a whole position, and a held move brings none.
  const isHeld = verb === 'MOVE' && (table?.invited.length ?? 0) > 1;
  return isHeld ? undefined : kinds?.filter((kind) => kind !== 'START' && kind !== 'EVENT');
}

export interface Party extends Person {
  /** Its letter in the transcript. */
  readonly label: string;
  readonly reader: InboxReader;
}

export interface Order {
  readonly from: Party;
  readonly line: string;
}

export interface Answered extends Order {
  readonly reply: (Line & Reply) | undefined;
}

/** One stimulus and all that follows from it: it gathers what came, moves the model on, and lists the violations. */
export class Exchange {
  readonly post = new Post<Person>(performance.now());
  readonly violations: Violation[] = [];
  readonly rulings: Ruling[] = [];
  /** Answers for events that nobody was due. */
  clause: ClauseId = 'reply.refusal';
  private readonly tables: Set<Table | undefined>;
  /** Those from whom a held move is being kept. */
  private blind: readonly Party[] = [];

  constructor(
    private readonly world: World,
    private readonly quirks: Quirks,
    readonly parties: readonly Party[],
    readonly actors: readonly Party[],
  ) {
    for (const { reader } of parties) reader.inbox = new Inbox();
    this.tables = new Set(actors.map(({ table }) => table));
  }

  get isDerailed(): boolean {
    return this.violations.some(({ harm }) => harm === 'fatal');
  }

  charge(party: Party, charge: Charge): void {
    const shown = new Set([...(this.actors.length > 2 ? [] : this.actors), party]);
    this.violations.push({ ...charge, evidence: [...shown].map(({ reader }) => reader.inbox) });
  }

  /** Takes commands that were sent together in some order that explains their replies. */
  applyAll(answered: readonly Answered[]): void {
    const seatOf = ({ from }: Order): number => {
      const seated = firstOf(from.reader.inbox.lines, 'SEATED');
      return seated ? seated.table * 100 + seated.seat : Number.MAX_SAFE_INTEGER;
    };
    // Who sent more goes first: a second move is refused only while the rival's has yet to end the round.
    const sentBy = ({ from }: Order): number => answered.filter((each) => each.from === from).length;
    const pending = answered.toSorted((a, b) => seatOf(a) - seatOf(b) || sentBy(b) - sentBy(a));
    while (pending.length > 0 && !this.isDerailed) {
      const ready = pending.filter((each) => each === pending.find(({ from }) => from === each.from));
      const fitting = ready.filter(({ from, line, reply }) =>
        rule(this.world, from, line).permits(reply?.kind !== 'err'),
      );
      const next = fitting.find(({ reply }) => reply?.kind === 'err') ?? fitting[0] ?? ready[0];
      for (const order of pending.splice(next ? pending.indexOf(next) : 0, 1)) this.apply(order);
    }
    const holders = this.world.openTables.flatMap(({ held }) => [...held.keys()]);
    const concerned =
      holders.length > 0 && this.rulings.every(({ verb, isQuery }) => isQuery || verb === 'MOVE');
    this.blind = concerned ? this.parties.filter((party) => !holders.includes(party)) : [];
  }

  /** Gathers all that the commands have caused. Gives the connections that were lost on the way, as violations. */
  async hearOut(answered: readonly Answered[]): Promise<Violation[]> {
    const { actors, quirks } = this;
    const isDone = (party: Party): boolean =>
      answered.some(
        ({ from, line, reply }) =>
          from === party &&
          (reply
            ? reply.kind === 'ok' && /^ *quit *$/i.test(line)
            : !from.reader.client.isOpen || /^ *quit *$/i.test(line)),
      );
    const senders = actors.filter((actor) => !isDone(actor));
    const others = this.parties.filter((party) => !actors.includes(party));
    const isPrompt =
      !quirks.lags && answered.every(({ from, reply }) => reply && from.reader.inbox.lines.length > 0);
    const isPlainMove =
      answered.length === 1 &&
      answered.every(({ line, reply }) => line.startsWith('MOVE ') && reply?.kind === 'ok');
    const earlier = this.violations.length;
    if (answered.some(({ reply }) => reply?.kind === 'ok')) this.clause = 'reply.single';
    // A server that replies too soon has sent the rest once it answers the sender again.
    if (!isPrompt) await this.barrier(senders);
    if (!this.isDerailed) await this.barrier(isPrompt && !isPlainMove ? [...senders, ...others] : others);
    for (const { reader } of this.parties) reader.closeTime();
    this.clause = 'reply.refusal';
    return this.violations.splice(earlier);
  }

  async barrier(parties: readonly Party[]): Promise<void> {
    const waited = parties.map(async (party) => {
      if (party.isGone || (await party.reader.barrier())) return;
      const { label: who, reader } = party;
      const message = reader.client.isOpen ? texts.stuck({ who }) : texts.closed({ who });
      this.charge(party, { clause: this.clause, symptom: 'connection-lost', harm: 'fatal', message });
    });
    await Promise.all(waited);
  }

  /** The model needs the server's own choices before it can move on, even if they come late. */
  async awaitChoices(answered: readonly Answered[]): Promise<void> {
    const { world, quirks } = this;
    for (const { from, line, reply } of answered) {
      const { verb, forbiddenBy } = rule(world, from, line);
      const kinds = choicesEndWith(verb, from, world.game);
      if (!kinds || (forbiddenBy && answered.length === 1) || reply?.kind !== 'ok') continue;
      const hasCome = (): boolean => from.reader.inbox.lines.some(({ kind }) => kinds.includes(kind));
      await from.reader.listen(quirks.graceFor(verb), hasCome);
      if (!hasCome()) quirks.noteAbsence(verb);
    }
  }

  /** Waits for events that are due and have not come. `patience` is given a name for them. */
  async awaitDues(patience: (awaited: string) => number): Promise<void> {
    const waited = this.listeners.map(async (party) => {
      const lacking = (): Difference[] => this.differencesOf(party).filter(({ how }) => how === 'missing');
      const [first] = lacking();
      if (!first) return;
      const awaited = `${this.clause} ${first.kind}`;
      const hasEnded = (): boolean => party.reader.inbox.lines.some(({ kind }) => kind === 'END');
      await party.reader.listen(patience(awaited), () => lacking().length === 0 || hasEnded());
      if (lacking().length > 0) this.quirks.noteAbsence(awaited);
    });
    await Promise.all(waited);
  }

  async awaitClosing(party: Party): Promise<void> {
    await party.reader.listen(this.quirks.patienceFor('closing'));
    if (!party.reader.client.isOpen) return;
    this.quirks.noteAbsence('closing');
    this.charge(party, {
      clause: 'command.quit',
      symptom: 'left-open',
      harm: 'none',
      fixed: true,
      message: texts.open(),
    });
    await party.reader.client.close();
  }

  lateLineOf({ reader: { inbox } }: Party): Line | undefined {
    return judgedIn(inbox.lines.slice(inbox.punctual), this.world)[0];
  }

  /** A reply too many shifts all that follow, so it explains whatever else seemed wrong. */
  chargeStrays(harm: 'none' | 'fatal'): void {
    for (const party of this.parties) {
      const [stray] = party.reader.inbox.strays.splice(0);
      if (!stray) continue;
      if (harm === 'fatal') this.violations.length = 0;
      const message = texts.stray({ who: party.label, got: quoted(stray.raw) });
      this.charge(party, { clause: 'reply.single', symptom: 'reply-repeated', harm, message });
    }
  }

  chargeEvents(): void {
    const [actor] = this.actors;
    if (actor) for (const objection of this.post.objections) this.charge(actor, objection);
    for (const party of this.isDerailed ? [] : this.listeners) {
      const found = this.differencesOf(party);
      for (const difference of found) this.charge(party, this.chargeFor(difference, party));
      const late = found.length === 0 && this.lateLineOf(party);
      if (!late) continue;
      this.quirks.lags = true;
      const message = texts.late({ who: party.label, got: quoted(late.raw) });
      this.charge(party, {
        clause: 'reply.order',
        symptom: 'late-event',
        harm: 'none',
        fixed: true,
        message,
      });
    }
    for (const party of this.parties)
      for (const each of formCharges(party.reader.inbox)) this.charge(party, each);
  }

  /** Those who have hung up hear nothing more. */
  private get listeners(): Party[] {
    return this.parties.filter((party) => !party.isGone || party.reader.inbox.replies.length > 0);
  }

  private differencesOf(party: Party): Difference[] {
    return differences(this.post.for(party), judgedIn(party.reader.inbox.lines, this.world));
  }

  private chargeFor(difference: Difference, party: Party): Charge {
    const { kind, how } = difference;
    const isConcerned = this.actors.includes(party) || this.post.for(party).length > 0;
    if (!isConcerned && !(party.table && this.tables.has(party.table)))
      return {
        ...eventCharge(difference, party.label, 'concurrency.isolation'),
        symptom: 'overheard',
        harm: 'none',
        fixed: true,
      };
    const surplus =
      kind === 'EVENT' && /shown/.test(difference.got?.raw ?? '')
        ? 'secret.tiles'
        : this.post.surplus.get(kind);
    const charge = eventCharge(difference, party.label, surplus ?? this.clause);
    const betrays = this.blind.includes(party) && how !== 'missing' && how !== 'order';
    return betrays || charge.clause === 'secret.move'
      ? { ...charge, clause: 'secret.move', harm: 'none' }
      : charge;
  }

  private apply({ from, line, reply }: Answered): void {
    const ruling = rule(this.world, from, line);
    this.rulings.push(ruling);
    const charge = reply ? replyCharge(ruling, line, reply) : this.silence(from, line, ruling);
    // In a race, the refusal may have come at a later moment, and for another cause.
    if (charge && !(charge.clause === 'reply.code' && this.actors.length > 1)) this.charge(from, charge);
    const isAccepted = reply ? reply.kind === 'ok' : charge?.clause === 'reply.single';
    if (!isAccepted || this.isDerailed || ruling.forbiddenBy) return;
    if (!ruling.effect) throw new Untracked();
    this.clause = ruling.verb === 'MOVE' ? 'move.relay' : ruling.clause;
    const all = this.parties.flatMap(({ reader }) => reader.inbox.lines);
    const to = (who: object): Line[] => this.parties.find((party) => party === who)?.reader.inbox.lines ?? [];
    ruling.effect({ own: from.reader.inbox.lines, all, to }, this.post);
    this.tables.add(from.table);
  }

  private silence(from: Party, line: string, ruling: Ruling): Charge | undefined {
    const { verb, forbiddenBy, isQuery } = ruling;
    if (!from.reader.client.isOpen) {
      const clause = forbiddenBy ? 'reply.refusal' : ruling.clause;
      return {
        clause,
        symptom: 'connection-lost',
        harm: 'fatal',
        message: texts.closed({ who: from.label }),
      };
    }
    if (ruling.replies !== 'once') return undefined;
    const isIgnored = isQuery && judgedIn(from.reader.inbox.lines, this.world).length === 0;
    const clause = forbiddenBy ?? (isIgnored ? ruling.clause : 'reply.single');
    const harm = !forbiddenBy && ruling.codes.size > 0 ? 'fatal' : 'none';
    return { clause, symptom: `${verb}-unanswered`, harm, message: texts.silence({ command: quoted(line) }) };
  }
}
