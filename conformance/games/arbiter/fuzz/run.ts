import type { RunSetup } from '../../../kit/engine.js';
import {
  type Endpoint,
  type FixedGame,
  type FuzzFindings,
  type FuzzOptions,
  fuzzFixedProtocol,
} from '../../../kit/fuzz.js';
import { CLIENTS, isSocketError, type Step } from '../../../kit/wire.js';
import { health, meet } from '../first-contact.js';
import { VERBS } from '../model/commands.js';
import type { Game } from '../model/match.js';
import { STATES } from '../model/table.js';
import { Quirks } from '../quirks.js';
import { rubricFor } from '../rubric.js';
import { Derailed, Untracked } from '../violation.js';
import { plainer } from './reframing.js';
import { ODD_LINES, SEQUENCES } from './sequences.js';
import { ArbiterSession } from './session.js';

/** Letters the clients in the order in which they connect, as a transcript does. */
function relettered(steps: readonly Step[]): Step[] {
  const order = [...new Set([...steps.map(({ who }) => who), ...CLIENTS])];
  const letter = (who: string): string => CLIENTS[order.indexOf(who)] ?? who;
  return steps.map(({ who, text }) => ({
    who: letter(who),
    text: text.replace(/(?<=\{(?:name|table))[A-Z](?=\})/g, letter),
  }));
}

function fuzzedGame(game: Game, endpoint: Endpoint): FixedGame<ArbiterSession> {
  const quirks = new Quirks(endpoint.setup.timeoutMs);
  return {
    rubric: rubricFor(game),
    states: STATES.filter((state) => state !== 'asking' || game.isOpen),
    commands: VERBS,
    mostFindingsPerClause: 3,
    async meet() {
      const discovered = await meet(endpoint, game.name, quirks);
      const { stranger } = quirks;
      if (!stranger) return { discovered };
      const { message, evidence } = stranger;
      return { discovered, fault: { clause: 'connection.protocol', message, evidence: [evidence] } };
    },
    health: (log) => health(endpoint, quirks, log),
    open: (guide) => new ArbiterSession(guide, { ...endpoint, game, quirks }),
    play: (session, step) => session.play(step),
    endsScript: (error) => error instanceof Derailed || error instanceof Untracked || isSocketError(error),
    sequences: (run, draw) => SEQUENCES.filter((_, at) => at === run % SEQUENCES.length).map(draw),
    messages: (_run, draw) => [draw(ODD_LINES)],
    plainer,
    tidy: relettered,
  };
}

export function runFuzz(game: Game, setup: RunSetup, orders: FuzzOptions): Promise<FuzzFindings> {
  return fuzzFixedProtocol((endpoint) => fuzzedGame(game, endpoint), setup, orders);
}
