import { EventEmitter } from 'node:events';
import { Connection } from '../connection.js';
import type { Target } from '../target.js';
import type { WireEvent } from '../transcript.js';
import type { Settings } from './figures.js';
import { FrameReader, type State } from './frames.js';

const LEAVING_MS = 100;
/** Past its first burst, a host that averages more states than this is flooding. */
const MOST_STATES_A_MS = 1;

/** `closed` is the host's doing, whether by FIN or by reset. */
type Fate = 'open' | 'closed' | 'flooded' | 'left';

interface Events {
  opened: [WireEvent];
  settings: [Settings, WireEvent];
  state: [State, WireEvent];
  /** After the frames of one read. */
  read: [];
  /** Once, when `fate` is settled. */
  end: [WireEvent];
}

let serial = 0;

/** A guest's connection to a host. It gives each frame as it comes, with its bytes, and keeps none. */
export class Client extends EventEmitter<Events> {
  readonly name = `guest${++serial}`;
  readonly startedAt = performance.now();
  /** About one round trip. */
  connectMs = 0;
  settings: Settings | undefined;
  fate: Fate = 'open';
  private connection: Connection | undefined;
  private arrivedAt = 0;
  private states = 0;
  private readonly reader = new FrameReader(
    (settings, bytes) => {
      this.settings = settings;
      this.emit('settings', settings, this.arrival(bytes));
    },
    (state, bytes) => {
      this.states++;
      this.emit('state', state, this.arrival(bytes));
    },
  );

  /** `burst` is how many states may come at once. */
  constructor(private readonly burst: number) {
    super();
  }

  /** Rejects with the socket's error. `signal` destroys the socket at any time. */
  async connect(target: Target, timeoutMs: number, signal?: AbortSignal): Promise<void> {
    const record = (event: WireEvent): void => this.follow(event);
    this.connection = await Connection.open(target, {
      isTimed: true,
      name: this.name,
      timeoutMs,
      signal,
      record,
      unbuffered: true,
    });
    this.connectMs = performance.now() - this.startedAt;
  }

  /** The bytes of a frame that is not whole. */
  get unfinished(): WireEvent[] {
    return this.reader.unfinished.length > 0 ? [this.arrival(this.reader.unfinished)] : [];
  }

  get isBackedUp(): boolean {
    return this.connection?.isBackedUp ?? false;
  }

  write(bytes: Buffer): void {
    this.connection?.write(bytes);
  }

  /** Waits for the host to do anything. */
  async changed(ms: number): Promise<boolean> {
    return this.fate === 'open' && !!(await this.connection?.changed(performance.now() + ms));
  }

  stopReading(): void {
    this.connection?.stopReading();
  }

  async leave(): Promise<void> {
    await this.connection?.leave(this.fate === 'open' ? LEAVING_MS : 0);
  }

  reset(): void {
    this.connection?.abort();
  }

  private arrival(bytes: Buffer): WireEvent {
    return { at: this.arrivedAt, client: this.name, direction: 'received', bytes };
  }

  private follow(event: WireEvent): void {
    const { direction } = event;
    if (direction === 'opened') this.emit('opened', event);
    else if (direction === 'received') this.receive(event);
    else if (direction !== 'sent') {
      if (this.fate === 'open')
        this.fate = direction === 'closed' || direction === 'reset' ? 'closed' : 'left';
      this.emit('end', event);
    }
  }

  private receive({ bytes, at }: WireEvent): void {
    this.arrivedAt = at;
    this.reader.push(bytes);
    this.emit('read');
    if (this.states < this.burst + MOST_STATES_A_MS * (at - this.startedAt)) return;
    this.fate = 'flooded';
    this.reset();
  }
}
