import { blaming, parts } from '../../settings/own-code.js';
import { defineTexts, UserError } from '../../text/messages.js';
import { clipped } from '../../text/visible.js';
import type { Rubric } from '../engine/run.js';
import { isLine, must, mustGive } from './mistakes.js';
import type { Model, Outcome, Player, Ruling } from './model.js';

const texts = defineTexts('kit.model', {
  noSuchClause: {
    en: 'It charges “{command}” to the clause {clause}, which the suite does not have.',
    es: 'Imputa «{command}» a la cláusula {clause}, que la batería no tiene.',
  },
  noSuchPlayer: {
    en: 'It tells player {number} of “{command}”, and its players are 0 to {last}.',
    es: 'Avisa de «{command}» al jugador {number}, y sus jugadores van del 0 al {last}.',
  },
});

/** The same model, which is blamed for whatever it throws, and for giving what its types forbid. */
export function checkedModel<State>(model: Model<State>, { clauses }: Rubric): Model<State> {
  const { players = 1 } = model;

  function checkedOutcome(outcome: Outcome<State>, command: string): Outcome<State> {
    mustGive(typeof outcome === 'object' && outcome !== null, 'rule()', 'ruling');
    const { reply, tells = {}, next } = outcome;
    must([reply, ...Object.values(tells)].flat().every(isLine), '"reply", "tells"', 'lines');
    const number = Object.keys(tells).find((key) => !/^\d+$/.test(key) || Number(key) >= players);
    if (number !== undefined)
      throw new UserError(texts.noSuchPlayer({ number, command: clipped(command), last: players - 1 }));
    return next ? { ...outcome, next: blaming(parts.model(), next) } : outcome;
  }

  function rule(state: State, player: Player, command: string): Ruling<State> | undefined {
    const ruling = model.rule(state, player, command);
    if (!ruling) return undefined;
    const { clause, outcomes } = ruling;
    mustGive(Array.isArray(outcomes) && outcomes.length > 0, 'rule()', 'ruling');
    if (!clauses.some(({ id }) => id === clause))
      throw new UserError(texts.noSuchClause({ command: clipped(command), clause: String(clause) }));
    return { clause, outcomes: outcomes.map((outcome) => checkedOutcome(outcome, command)) };
  }

  function moves(state: State, player: Player): readonly string[] {
    const commands = model.moves(state, player);
    mustGive(
      Array.isArray(commands) && commands.every((each) => typeof each === 'string'),
      'moves()',
      'texts',
    );
    return commands;
  }

  return {
    players,
    start: blaming(parts.model(), (all) => model.start(all)),
    moves: blaming(parts.model(), moves),
    rule: blaming(parts.model(), rule),
  };
}
