import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Line } from '../../../protocol/arbiter/lines.js';
import type { PlayerSession } from '../player-session.js';
import { canonical, type Endpoint, mayJoin, mayWriteTo } from './addresses.js';
import { type Datagram, readDatagram, writeDatagram } from './datagram.js';
import { ChatSockets } from './sockets.js';

/** The wait for receipts after each sending. */
const WAITS_MS = [250, 500, 1000, 1500];
const MOST_PEERS = 32;
const REMEMBERED_IDS = 256;
const BURST = 20;
const PER_SECOND = 5;

export interface Utterance {
  readonly from: string;
  readonly text: string;
  readonly isPrivate: boolean;
}

/** Another player at the table. */
class Peer {
  /** None if the server gave an address that may not be written to. */
  endpoint: Endpoint | undefined;
  private readonly ids = new Set<string>();
  private allowance = BURST;
  private countedAt = performance.now();

  isFlooding(): boolean {
    const now = performance.now();
    this.allowance = Math.min(BURST, this.allowance + (PER_SECOND * (now - this.countedAt)) / 1000);
    this.countedAt = now;
    if (this.allowance < 1) return true;
    this.allowance--;
    return false;
  }

  isNew(id: string): boolean {
    if (this.ids.has(id)) return false;
    const [oldest = ''] = this.ids.add(id);
    if (this.ids.size > REMEMBERED_IDS) this.ids.delete(oldest);
    return true;
  }
}

/** Talks with the players at a session's table, and still after the match, until the session sits at another. */
export class Chat {
  private table = -1;
  private name = '';
  private peers = new Map<string, Peer>();
  private group: Endpoint | undefined;
  private refreshed: Promise<void> = Promise.resolve();
  private isRefreshDue = false;
  private readonly receipts = new Map<string, (from: string) => void>();

  private constructor(
    private readonly session: PlayerSession,
    private readonly sockets: ChatSockets,
    private readonly hear: (utterance: Utterance) => void,
  ) {
    sockets.receive = (bytes, source) => this.receive(bytes, source);
    session.listen((line) => this.follow(line));
    session.send(`CHAT ${sockets.port}`);
  }

  /** Open it before sitting down. It rejects with the system's error if there is no UDP port to be had. */
  static async open(
    session: PlayerSession,
    port: number,
    hear: (utterance: Utterance) => void,
  ): Promise<Chat> {
    return new Chat(session, await ChatSockets.open(session.addresses.local, port), hear);
  }

  get port(): number {
    return this.sockets.port;
  }

  /** The other players' names. */
  async company(): Promise<string[]> {
    await this.refreshed;
    return [...this.peers.keys()];
  }

  /** To one player, or to all. It gives the names of those who sent no receipt. */
  async say(text: string, to?: string): Promise<string[]> {
    const owing = new Set(to === undefined ? await this.company() : [to]);
    const id = randomBytes(6).toString('hex');
    const kind = to === undefined ? 'SAY' : 'TELL';
    const { table, name: from, peers } = this;
    const bytes = writeDatagram({ kind, table, id, from, text: text.replace(/\p{Cc}/gu, ' ') });
    const endpoints = (): Endpoint[] => [...owing].flatMap((name) => peers.get(name)?.endpoint ?? []);
    const delivered = new Promise<void>((resolve) => {
      this.receipts.set(id, (name) => owing.delete(name) && endpoints().length === 0 && resolve());
    });
    for (const [tries, wait] of WAITS_MS.entries()) {
      if (endpoints().length === 0) break;
      // Many networks do not carry multicast, so whoever misses the group's copy gets their own.
      const targets = tries === 0 && kind === 'SAY' && this.group ? [this.group] : endpoints();
      for (const target of targets) this.sockets.send(bytes, target);
      await Promise.race([delivered, sleep(wait, undefined, { ref: false })]);
    }
    this.receipts.delete(id);
    return [...owing];
  }

  close(): void {
    this.peers.clear();
    this.sockets.close();
  }

  private follow({ kind }: Line): void {
    if (this.isRefreshDue || (kind !== 'PLAYER' && kind !== 'LEFT')) return;
    this.isRefreshDue = true;
    // A session that is lost is reported by those who play on it.
    this.refreshed = this.refreshed.then(() => this.refresh()).catch(() => {});
  }

  private async refresh(): Promise<void> {
    const { state, addresses } = this.session;
    this.isRefreshDue = false;
    const { code, lines } = await this.session.ask('PEERS');
    if (code !== undefined) {
      // The table is gone, but those who stayed to the end may still have something to say.
      const stayed = state.players.has(state.seat) ? [...state.players.values()] : [];
      for (const name of this.peers.keys())
        if (state.table !== this.table || !stayed.some((player) => player.name === name))
          this.peers.delete(name);
      return;
    }
    const known = state.table === this.table ? this.peers : new Map<string, Peer>();
    this.table = state.table;
    this.peers = new Map();
    for (const line of lines.filter((each) => each.kind === 'PEER').slice(0, MOST_PEERS)) {
      const peer = known.get(line.name) ?? new Peer();
      const endpoint = { address: canonical(line.address), port: line.port };
      peer.endpoint = mayWriteTo(endpoint, addresses) ? endpoint : undefined;
      if (line.seat === state.seat) this.name = line.name;
      else this.peers.set(line.name, peer);
    }
    const named = lines.find((line) => line.kind === 'GROUP');
    const group =
      named && mayJoin(named, addresses) ? { address: named.address, port: named.port } : undefined;
    this.group = (await this.sockets.join(group)) ? group : undefined;
  }

  private receive(bytes: Buffer, source: Endpoint): void {
    const datagram = readDatagram(bytes);
    const peer = datagram?.table === this.table ? this.peers.get(datagram.from) : undefined;
    const endpoint = peer?.endpoint;
    if (!datagram || !endpoint || endpoint.port !== source.port) return;
    if (endpoint.address !== canonical(source.address)) return;
    const { kind, id, from, text } = datagram;
    if (kind === 'ACK') this.receipts.get(id)?.(from);
    else if (!peer.isFlooding()) {
      const receipt: Datagram = { ...datagram, kind: 'ACK', from: this.name, text: '' };
      this.sockets.send(writeDatagram(receipt), endpoint);
      if (peer.isNew(id)) this.hear({ from, text, isPrivate: kind === 'TELL' });
    }
  }
}
