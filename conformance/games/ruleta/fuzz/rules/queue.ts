import { orSetback, Setback } from '../../../../../protocol/ruleta/client/setback.js';
import { exactly, type Range, UNKNOWN } from '../../../../../protocol/ruleta/model/points.js';
import { startTable } from '../../../../../protocol/ruleta/model/table.js';
import { defineTexts } from '../../../../kit/engine.js';
import { loseTrack } from '../../../../kit/fuzz.js';
import { setbacks } from '../../findings.js';
import { fail } from '../fault.js';
import type { RuletaSession } from '../session.js';
import type { Match, Player } from '../state.js';

const texts = defineTexts('ruleta.fuzz.queue', {
  early: {
    en: 'A game started before the table was full.',
    es: 'Empezó una partida sin estar completa la mesa.',
  },
  untold: {
    en: 'A player was not shown the panel as the game began.',
    es: 'Un jugador no recibió el panel al empezar la partida.',
  },
});

/** Points may carry over from an account's earlier games. */
function pointsAtStart({ identity }: Player): Range {
  return identity?.hasPlayed ? UNKNOWN : exactly(0);
}

export async function join(session: RuletaSession, player: Player): Promise<void> {
  const { seating, remote, figures } = session.bench;
  if (!session.baseline.syntax.has('group')) loseTrack();
  const players = [...[...session.players.values()].filter(({ state }) => state === 'waiting'), player];
  const waitRule = session.leftTheQueue ? 'group.leave-queue' : 'group.wait';
  if (players.length < remote.habits.tableSize) {
    // Watching lingers, which a careful session has no need of: it pauses after each step.
    const answer = await seating.join(
      player.client,
      !session.bench.careful || !session.baseline.controls.has('group'),
    );
    session.mustAnswer(answer, 'group.wait');
    session.require(player.client.phase !== 'table', waitRule, 'early', texts.early(), answer);
    session.require(
      player.client.phase === 'waiting',
      player.ruleForAGame('group.wait'),
      'refused',
      setbacks.join(),
      answer,
    );
    return void session.baseline.controls.set('group', answer);
  }

  const table = await orSetback(seating.seat([player.client]));
  if (table instanceof Setback) fail('group.start', 'no-game', setbacks.start(), ...table.answers);
  const starts = [...table.starts.values()];
  const ours =
    table.seats.length === players.length && players.every(({ client }) => table.starts.has(client));
  session.require(ours, 'group.start', 'no-game', setbacks.start(), ...starts);
  const match: Match = {
    table,
    state: startTable(players, pointsAtStart),
    refused: new Set(),
    turnRule: 'group.turn',
    lastMove: undefined,
    disturbed: false,
  };
  for (const seated of players) {
    seated.match = match;
    // Whether a group game counts in the statistics is open.
    if (seated.identity) Object.assign(seated.identity, { hasPlayed: true, career: undefined });
  }
  session.expect(players.length >= figures.tableSize, waitRule, 'early', texts.early(), ...starts);
  session.expect(players.length <= figures.tableSize, 'group.start', 'no-game', setbacks.start(), ...starts);
  const shown = starts.every((start) => start.opening);
  session.expect(shown, 'group.start', 'no-panel', texts.untold(), ...starts);
  if (table.tried.size > 0) loseTrack();
}
