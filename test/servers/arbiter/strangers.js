import { inSession, variant } from './base/server.js';
import { refuseIf } from './base/session.js';

export const STRANGERS = [
  variant(
    'silent',
    'rps',
    'Says nothing.',
    inSession({
      write() {},
    }),
  ),
  variant(
    'refuses-all',
    'rps',
    'Refuses everything.',
    inSession({
      run() {
        refuseIf(true, 'unknown');
      },
    }),
  ),
  variant(
    'accepts-all',
    'rps',
    'Accepts everything.',
    inSession({
      run() {},
    }),
  ),
  variant(
    'http',
    'rps',
    'Speaks HTTP.',
    inSession({
      greet() {},
      take() {
        this.socket.end('HTTP/1.1 400 Bad Request\r\n\r\n');
      },
    }),
  ),
  variant(
    'babbles',
    'rps',
    'Sends events without end.',
    inSession({
      take() {
        const more = () =>
          this.socket.writable && this.socket.write('* NOISE\n'.repeat(500), () => setTimeout(more, 5));
        more();
      },
    }),
  ),
];
