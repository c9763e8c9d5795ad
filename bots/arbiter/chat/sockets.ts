import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv4 } from 'node:net';
import { canonical, type Endpoint } from './addresses.js';

type Receiver = (bytes: Buffer, source: Endpoint) => void;

async function bound(address: string, port: number, reuseAddr: boolean): Promise<Socket> {
  const socket = createSocket({ type: isIPv4(address) ? 'udp4' : 'udp6', reuseAddr });
  try {
    await once(socket.bind({ address, port, exclusive: true }), 'listening');
  } catch (error) {
    socket.close();
    throw error;
  }
  // A datagram that fails is one more that was lost, and its missing receipt tells of it.
  return socket.on('error', () => {}).unref();
}

/** The chat's sockets, on one interface: the player's own, which sends everything, and one that hears the group. */
export class ChatSockets {
  readonly port: number;
  receive: Receiver = () => {};
  private membership: { readonly group: string; readonly socket: Promise<Socket | undefined> } | undefined;
  private isClosed = false;

  private constructor(
    private readonly socket: Socket,
    private readonly local: string,
    /** What a link-local IPv6 address needs after it on this machine. */
    private readonly zone: string,
  ) {
    this.port = socket.address().port;
    socket.on('message', (bytes, source) => this.receive(bytes, source));
  }

  /** Takes any free port if it cannot have the one that it wants. */
  static async open(address: string, port: number): Promise<ChatSockets> {
    const [local, zone] = [canonical(address), /%.*/.exec(address)?.[0] ?? ''];
    const socket = await bound(local + zone, port, false).catch(() => bound(local + zone, 0, false));
    return new ChatSockets(socket, local, zone);
  }

  /** Leaves any other group. False if there is none, or if this machine cannot join it. */
  async join(group: Endpoint | undefined): Promise<boolean> {
    const key = JSON.stringify(group ?? null);
    if (this.membership?.group !== key) {
      void this.membership?.socket.then((socket) => socket?.close());
      const socket = group && !this.isClosed ? this.subscribe(group) : Promise.resolve(undefined);
      this.membership = { group: key, socket };
    }
    return (await this.membership.socket) !== undefined;
  }

  send(bytes: Buffer, { address, port }: Endpoint): void {
    if (!this.isClosed) this.socket.send(bytes, port, address + this.zone, () => {});
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.socket.close();
    void this.join(undefined);
  }

  private async subscribe({ address, port }: Endpoint): Promise<Socket | undefined> {
    let socket: Socket | undefined;
    try {
      // Bound to the group, it hears nothing else. Windows does not allow that.
      socket = await bound(process.platform === 'win32' ? this.local : address, port, true);
      socket.addMembership(address, this.local);
      this.socket.setMulticastInterface(this.local);
      this.socket.setMulticastTTL(1);
      this.socket.setMulticastLoopback(true);
      return socket.on('message', (bytes, source) => this.receive(bytes, source));
    } catch {
      socket?.close();
      return undefined;
    }
  }
}
