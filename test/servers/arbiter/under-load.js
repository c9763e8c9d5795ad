// Faults that only many clients bring out.
import { inServer, inSession, inTable, variant } from './base/server.js';

const CROWDED = 13;
const isCrowded = ({ tables }) => tables.size > CROWDED;

export const LOAD_FAULTS = [
  variant('capacity.fifty/one-short', 'rps', 'Takes 49 clients.', inServer({ places: () => 49 })),
  variant(
    'concurrency.independent/sixteen-boards',
    'connect4',
    'Has 16 places for matches, and the seventeenth tells only its first player.',
    inTable({
      tell(text, to) {
        super.tell(
          text,
          this.server.tables.size > 16 && text.startsWith('MOVED') ? this.players.slice(0, 1) : to,
        );
      },
    }),
  ),
  variant(
    'concurrency.independent/blocking-write',
    'rps',
    'Serves nobody while one client’s socket is full.',
    inSession({
      receive(bytes) {
        const stuck = [...this.server.sessions].find(
          ({ socket }) => socket.writableLength > 0 && socket.bytesRead > 2000,
        );
        if (!stuck) super.receive(bytes);
      },
    }),
  ),
  variant(
    'concurrency.turn-lock/when-crowded',
    'connect4',
    'With many tables, checks the turn once for each read.',
    inSession({
      receive(bytes) {
        this.wasInvited = isCrowded(this.server) && this.state === 'playing' && this.table.awaits(this);
        super.receive(bytes);
        this.wasInvited = false;
      },
    }),
    inTable({
      awaits(who) {
        return who.wasInvited || super.awaits(who);
      },
    }),
  ),
];

export const EXACTLY_FIFTY = variant(
  'exactly-fifty',
  'morpion',
  'Takes 50 clients, and frees a place a moment after closing its socket.',
  inServer({ places: () => 50 }),
  inSession({
    lost() {
      this.server.after(0.02, () => super.lost());
    },
  }),
);
