import type { Line } from '../../../../protocol/arbiter/lines.js';
import type { Message } from '../../../kit/engine.js';
import type { ClauseId } from '../rubric.js';
import type { Harm, Violation } from '../violation.js';

/** In a due line, a word that the server is free to choose. */
export const ANY = '…';

/** The clause at fault, which may depend on the words that came in the line's place. */
export type Blame = ClauseId | ((got: readonly string[] | undefined) => ClauseId);

/** An event that a client must get, or may. */
export interface Due {
  /** Without the asterisk. */
  readonly text: string;
  readonly blame: Blame;
  readonly optional?: boolean;
}

/** What the server sent in one exchange. The model takes from it only what the server is free to choose. */
export interface Told {
  /** To the client that sent the command. */
  readonly own: readonly Line[];
  readonly all: readonly Line[];
  to(who: object): readonly Line[];
}

export function firstOf<Kind extends Line['kind']>(
  lines: readonly Line[],
  kind: Kind,
  holds: (line: Line & { kind: Kind }) => boolean = () => true,
): (Line & { kind: Kind }) | undefined {
  return lines.filter((line): line is Line & { kind: Kind } => line.kind === kind).find(holds);
}

/** All that the model expects of one exchange. */
export class Post<Who> {
  readonly objections: Omit<Violation, 'evidence'>[] = [];
  /** The clause for an event that nobody was due, by its kind. */
  readonly surplus = new Map<string, ClauseId>();
  private readonly dues = new Map<Who, Due[]>();

  /** `at` is no later than the moment at which the server began it. */
  constructor(readonly at: number) {}

  for(who: Who): readonly Due[] {
    return this.dues.get(who) ?? [];
  }

  send(to: readonly Who[], ...dues: Due[]): void {
    for (const who of to) this.dues.set(who, [...this.for(who), ...dues]);
  }

  allow(to: readonly Who[], ...dues: Due[]): void {
    this.send(to, ...dues.map((each) => ({ ...each, optional: true })));
  }

  /** The server's own choice breaks a rule. */
  object(clause: ClauseId, symptom: string, message: Message, harm: Harm = 'none'): void {
    this.objections.push({ clause, symptom, message, harm, fixed: harm === 'none' });
  }
}

export function due(text: string, blame: Blame): Due {
  return { text, blame };
}
