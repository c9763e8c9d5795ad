import { Session } from './session.js';

const HEADER = Buffer.from('aced0005', 'hex');

/** As `ObjectOutputStream.writeObject`: a string that was written before goes as its handle. */
function writeObject() {
  const handles = new Map();
  return (bytes) => {
    const known = handles.get(bytes.toString('hex'));
    if (known !== undefined) return Buffer.of(0x71, 0, 0x7e, known >> 8, known & 255);
    handles.set(bytes.toString('hex'), handles.size);
    return Buffer.concat([Buffer.of(0x74, bytes.length >> 8, bytes.length & 255), bytes]);
  };
}

/** As `ObjectInputStream.readObject`, which gives the connection up at anything but a string. */
const readObject = (socket) => (emit) => {
  let pending = Buffer.alloc(0);
  return (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending[0] === 0x74 && pending.length >= 3 && pending.length >= 3 + pending.readUInt16BE(1)) {
      const end = 3 + pending.readUInt16BE(1);
      emit(pending.subarray(3, end));
      pending = pending.subarray(end);
    }
    if (pending.length > 0 && pending[0] !== 0x74) socket.destroy();
    return pending.length > 0;
  };
};

/** Its own header goes `at-once`, or `after-the-header` of the client. It greets only once it has that. */
export const overObjectStreams = (opens) => ({
  Session: class extends Session {
    constructor(server, socket, number) {
      super(server, socket, number);
      this.link.options = { ...this.options, reader: readObject(socket), frame: writeObject() };
      if (opens === 'at-once') socket.write(HEADER);
    }

    open() {
      const { socket } = this.link;
      const vanish = () => this.depart('close');
      socket.once('close', vanish).once('data', (chunk) => {
        if (chunk.indexOf(HEADER) !== 0) return socket.destroy();
        if (opens !== 'at-once') socket.write(HEADER);
        socket.off('close', vanish);
        super.open();
        if (chunk.length > HEADER.length) socket.emit('data', chunk.subarray(HEADER.length));
      });
    }
  },
});
