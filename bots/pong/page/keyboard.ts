import type { Direction, Pair, Preferences } from './messages.js';

/** Which way each player's keys point. */
export class Keyboard {
  /** By physical key, since Shift may change a key's name between its press and its release. */
  private readonly held = new Map<string, string>();

  constructor(
    private readonly keys: Preferences['keys'],
    private readonly onChange: (directions: Pair<Direction>) => void,
  ) {
    addEventListener('keyup', ({ code }) => this.held.delete(code) && this.report());
    addEventListener('blur', () => {
      this.held.clear();
      this.report();
    });
  }

  /** False if it is nobody's key. */
  press({ code, key }: KeyboardEvent): boolean {
    const name = key.toLowerCase();
    if (!this.keys.some(({ up, down }) => name === up || name === down)) return false;
    if (!this.held.has(code)) {
      this.held.set(code, name);
      this.report();
    }
    return true;
  }

  report(): void {
    const names = [...this.held.values()];
    const directionOf = ({ up, down }: Preferences['keys'][0]): Direction =>
      (Number(names.includes(up)) - Number(names.includes(down))) as Direction;
    this.onChange([directionOf(this.keys[0]), directionOf(this.keys[1])]);
  }
}
