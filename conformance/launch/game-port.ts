import type { Target } from '../../protocol/target.js';
import type { Ports } from './find-port.js';
import { type Guess, PortProbe, type Signature } from './port-probe.js';

/** From here up are the ports that a system picks, anew at each start. */
const FIRST_PICKED_PORT = 32_768;

function isPicked({ port }: Target): boolean {
  return port >= FIRST_PICKED_PORT;
}

/** The same at every start: a port's number, or its place among those that the system picked. */
function nameOf(target: Target, all: readonly Target[]): string {
  return isPicked(target) ? `#${all.filter(isPicked).indexOf(target)}` : String(target.port);
}

/** Finds out which port is the game's by asking each. What it learns outlasts a server that dies of the question. */
export class PortSurvey {
  readonly #probes = new Map<string, PortProbe>();
  #running: PortProbe[] = [];

  constructor(
    private readonly signature: Signature,
    /** Called before a port is touched. It may throw. */
    private readonly beforeProbe: (target: Target) => void,
  ) {}

  /** A port that is not plainly the game's must wait to the end, since the game's may still open. */
  choose({ all, settled, isLastLook }: Ports): Target | undefined {
    const guessed = (guess: Guess): Target | undefined =>
      settled.find((target) => (this.#probes.get(nameOf(target, all))?.guess ?? 'silent') === guess);
    const chosen = guessed('game') ?? (isLastLook ? (guessed('speaks') ?? guessed('silent')) : undefined);
    if (chosen || isLastLook) return chosen;
    for (const target of settled.filter((each) => !this.#probes.has(nameOf(each, all)))) {
      this.beforeProbe(target);
      const probe = new PortProbe(target, this.signature);
      this.#probes.set(nameOf(target, all), probe);
      this.#running.push(probe);
    }
    return undefined;
  }

  /** Ends the questions to one start of the server. Returns whether there were any. */
  hangUp(): boolean {
    const probes = this.#running.splice(0);
    for (const probe of probes) probe.close();
    return probes.length > 0;
  }
}

/** The game's port at one start, by which it is found at the next without touching it. */
export class GamePort {
  private readonly beside: readonly Target[];
  /** Some port opened and closed at once, and next time could pass for the game's. */
  private readonly hasPassersBy: boolean;

  /** `looks` are the server's ports at each look of that start. */
  constructor(
    readonly target: Target,
    looks: readonly (readonly Target[])[],
  ) {
    const last = looks.at(-1) ?? [];
    this.beside = last.some(({ port }) => port === target.port) ? last : [...last, target];
    this.hasPassersBy = looks.flat().some(({ port }) => !this.beside.some((other) => other.port === port));
  }

  /** A picked port's number may go to a helper next time. */
  get fixed(): number[] {
    return isPicked(this.target) ? [] : [this.target.port];
  }

  /** For a port that has moved: the one in its place, once all those of its kind are open. */
  choose({ all, settled }: Ports): Target | undefined {
    const isAlike = (other: Target): boolean => isPicked(other) === isPicked(this.target);
    const [before, now] = [this.beside.filter(isAlike), all.filter(isAlike)];
    const found =
      now.length < before.length ? undefined : now[before.findIndex(({ port }) => port === this.target.port)];
    if (!found || (isPicked(found) && !this.hasPassersBy)) return found;
    const isHelper = !isPicked(found) && before.some(({ port }) => port === found.port);
    return settled.includes(found) && !isHelper ? found : undefined;
  }
}
