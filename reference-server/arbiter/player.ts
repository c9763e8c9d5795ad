export interface Player {
  readonly name: string;
  readonly address: string;
  chatPort: number;
  /** The table that they sit at, or are asking to enter. */
  place: Place | undefined;
  /** Sends one event, given without its `* `. */
  tell(event: string): void;
}

export interface Place {
  leave(player: Player): void;
}

export interface Seated {
  readonly player: Player;
  readonly mark: string;
}
