import { kindOf } from './situation.js';

/** Once may be chance, or the work of an earlier input. */
const DEATHS_TO_BLAME = 2;
/** So many different inputs of one kind, and then the kind is to blame in that state. */
const INPUTS_TO_BLAME_A_KIND = 3;
/** So many states, and then it is to blame in all. */
const STATES_TO_BLAME_A_KIND = 2;

export interface Input {
  /** The text without what varies from one use to the next, such as an account's name. */
  readonly shape: string;
  /** The kind of command, and the state that it was sent in. */
  readonly situation: string;
  /** A logged-in client had gone without a word before it, whose session a newcomer may inherit. */
  readonly isAfterADrop?: boolean;
}

/** What has killed or wedged a server, and what it has outlived. Both only grow. */
export class Killers {
  private readonly deaths: Input[] = [];
  private readonly outlived = new Set<string>();

  noteDeath(input: Input): void {
    this.deaths.push(input);
  }

  noteOutlived(input: Input): void {
    this.outlived.add(keyOf(input)).add(input.situation).add(kindOf(input.situation));
  }

  hasOutlived(input: Input): boolean {
    return this.outlived.has(keyOf(input));
  }

  /** The inputs that are no longer sent, each after the state that it was sent in. */
  get lethal(): string[] {
    return [...new Set(this.deaths.filter((death) => this.isLethal(death)).map(keyOf))];
  }

  deathsIn(situation: string): number {
    return this.deaths.filter((death) => death.situation === situation).length;
  }

  /**
   * An input that the server has outlived at other times is not to blame alone, and stays in use.
   * `isGuess` where it is one spelling of several, so that the others' deaths say nothing of it.
   */
  isLethal(input: Input, isGuess = false): boolean {
    const ofItsKind = this.deaths.filter((death) => kindOf(death.situation) === kindOf(input.situation));
    if (ofItsKind.length < DEATHS_TO_BLAME || this.hasOutlived(input)) return false;
    const isAlike = ({ situation, isAfterADrop }: Input): boolean =>
      situation === input.situation && !(isAfterADrop && input.isAfterADrop === false);
    const shapes = new Set(ofItsKind.filter(isAlike).map(keyOf));
    const states = new Set(ofItsKind.map(({ situation }) => situation));
    if (shapes.has(keyOf(input))) return true;
    if (isGuess) return false;
    return (
      (shapes.size >= INPUTS_TO_BLAME_A_KIND && !this.outlived.has(input.situation)) ||
      (states.size >= STATES_TO_BLAME_A_KIND && !this.outlived.has(kindOf(input.situation)))
    );
  }
}

function keyOf({ shape, situation }: Input): string {
  return `${situation} ${shape}`;
}
