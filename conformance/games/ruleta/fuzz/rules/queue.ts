import { orSetback, Setback } from '../../../../../protocol/ruleta/client/setback.js';
import { defineTexts } from '../../../../../text/messages.js';
import { setbacks } from '../../findings.js';
import { breach, loseTrack } from '../breach.js';
import type { Actor, Match, Range } from '../model.js';
import type { Session } from '../session.js';
import { TurnModel } from '../turn-model.js';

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
function purseOf({ identity }: Actor): Range {
  return { least: 0, most: identity?.hasPlayed ? Number.POSITIVE_INFINITY : 0 };
}

export async function join(session: Session, actor: Actor): Promise<void> {
  const { seating, remote, figures } = session.bench;
  if (!session.lore.phrasebook.has('group')) loseTrack();
  const players = [...[...session.actors.values()].filter(({ state }) => state === 'waiting'), actor];
  const waitRule = session.leftTheQueue ? 'group.leave-queue' : 'group.wait';
  if (players.length < remote.habits.tableSize) {
    // Watching lingers, which a careful session has no need of: it pauses after each step.
    const answer = await seating.join(
      actor.client,
      !session.bench.careful || !session.lore.controls.has('group'),
    );
    session.mustAnswer(answer, 'group.wait');
    session.require(actor.client.phase !== 'table', waitRule, 'early', texts.early(), answer);
    session.require(
      actor.client.phase === 'waiting',
      actor.ruleForAGame('group.wait'),
      'refused',
      setbacks.join(),
      answer,
    );
    return void session.lore.controls.set('group', answer);
  }

  const table = await orSetback(seating.seat([actor.client]));
  if (table instanceof Setback) breach('group.start', 'no-game', setbacks.start(), ...table.answers);
  const starts = [...table.starts.values()];
  const ours =
    table.seats.length === players.length && players.every(({ client }) => table.starts.has(client));
  session.require(ours, 'group.start', 'no-game', setbacks.start(), ...starts);
  const match: Match = {
    table,
    turns: new TurnModel(players),
    purses: new Map(players.map((player) => [player, purseOf(player)])),
    refused: new Set(),
    turnRule: 'group.turn',
    lastMove: undefined,
    disturbed: false,
  };
  for (const player of players) {
    player.match = match;
    // Whether a group game counts in the statistics is open.
    if (player.identity) Object.assign(player.identity, { hasPlayed: true, career: undefined });
  }
  session.expect(players.length >= figures.tableSize, waitRule, 'early', texts.early(), ...starts);
  session.expect(players.length <= figures.tableSize, 'group.start', 'no-game', setbacks.start(), ...starts);
  const shown = starts.every((start) => start.opening);
  session.expect(shown, 'group.start', 'no-panel', texts.untold(), ...starts);
  if (table.tried.size > 0) loseTrack();
}
