// Ruleta, as the fuzzer needs it.
import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { healthOf } from '../../../../protocol/ruleta/client/health.js';
import { Party } from '../../../../protocol/ruleta/client/party.js';
import { orSetback, Setback } from '../../../../protocol/ruleta/client/setback.js';
import type { FuzzedGame, FuzzedServer } from '../../../kit/fuzz.js';
import { CLIENTS, type Step } from '../../../kit/wire.js';
import { Bench, type Run } from '../bench.js';
import { Lacking } from '../lacks.js';
import { STATES, type State } from '../states.js';
import type { Baseline } from './baseline.js';
import { isSameFault } from './fault.js';
import { batches, seams } from './messages.js';
import { catchUp, play } from './play.js';
import { measureLimit } from './real-limit.js';
import { seamsMatter } from './rules/seams.js';
import { EVERY_ACTION, type Setting, sequences } from './sequences.js';
import { RuletaSession, type RuletaStep } from './session.js';
import { COMMANDS, RIGHT_PHRASE, type Syntax } from './syntax.js';
import { TurnCoverage } from './turn-coverage.js';

/** Batches start small, so that a short run on a slow server still gets round every state. */
const MESSAGES_A_RUN = { first: 6, most: 56 };

function statesOf(syntax: Syntax): State[] {
  const needs = {
    named: 'user',
    solo: 'solo',
    waiting: 'group',
    'on-turn': 'group',
    'off-turn': 'group',
  } as const;
  return STATES.filter((state) => state === 'guest' || state === 'lobby' || syntax.has(needs[state]));
}

function settingsOf(syntax: Syntax): Setting[] {
  const games = (['solo', 'group'] as const).filter((game) => syntax.has(game));
  const usual = { clients: 4, actions: EVERY_ACTION, games, steps: { least: 10, most: 50 } };
  const inPlay = EVERY_ACTION.filter(
    (action) => !['register', 'user', 'password', 'close', 'reset'].includes(action),
  );
  const settings: Setting[] = [
    { ...usual, start: 'guest' },
    { ...usual, start: 'solo', clients: 1, games: ['solo'] },
    { ...usual, start: 'on-turn', actions: inPlay, games: ['group'] },
    { ...usual, start: 'guest', clients: 2, games: [] },
    { ...usual, start: 'solo', clients: 2, actions: inPlay },
    { ...usual, start: 'on-turn' },
  ];
  return settings.filter(({ start }) => statesOf(syntax).includes(start));
}

/** Letters and accounts in order of appearance, and a letter for each connection, as a transcript has them. */
function tidy(steps: readonly RuletaStep[]): Step[] {
  const connections = [...new Set(steps.map(({ connection }) => connection))];
  const symbol = /(?<=\{user|\{pass)\d+/g;
  const accounts = [...new Set(steps.flatMap(({ text }) => text.match(symbol) ?? []))];
  return steps.map(({ who, text, connection }) => ({
    who: connections.length > CLIENTS.length ? who : CLIENTS.charAt(connections.indexOf(connection)),
    text: text.replace(symbol, (number) => String(accounts.indexOf(number) + 1)),
  }));
}

/** Which well-formed command is sent in which state, taking alike states as one. */
function placeOf({ state, command, odd }: RuletaStep): string {
  return odd ? 'odd' : `${command} ${state.replace('named', 'guest').replace('off-', 'on-')}`;
}

export function fuzzedGame(run: Run, baseline: Baseline): FuzzedGame<RuletaSession> {
  const { syntax } = baseline;
  const { messageLimit } = run.policy.figures;
  const states = statesOf(syntax);
  const settings = settingsOf(syntax);
  const turns = new TurnCoverage();
  return {
    states,
    commands: COMMANDS,
    open: (guide, careful) =>
      new RuletaSession(new Bench(run, careful ? 'careful' : 'alone'), baseline, guide),
    play,
    catchUp: (session) => catchUp(session, true),
    endsScript: (error) => error instanceof Setback || error instanceof Lacking,
    *sequences(count, draw) {
      const setting = settings[count % settings.length];
      if (setting) yield draw(sequences(setting));
      if (syntax.has('group') && turns.isWorthAScript(count)) yield turns.script;
    },
    *messages(count, draw) {
      const state = states[count % states.length] ?? 'guest';
      if (state === 'guest' && seamsMatter(run)) yield draw(seams);
      const size = Math.min(MESSAGES_A_RUN.most, MESSAGES_A_RUN.first + Math.ceil(count / 2));
      yield* draw(batches(state, messageLimit, size));
    },
    ...(syntax.has('solo') && {
      measureLimit: (attempt) => measureLimit(messageLimit, syntax.afterThePhrase.length, attempt),
    }),
    plainer: (text) => text.replace(RIGHT_PHRASE, WRONG_PHRASE),
    tidy,
    isSameFault,
    placeOf,
  };
}

export function fuzzedServer(
  { remote, monitor, signal }: Run,
  restart: () => Promise<boolean>,
): FuzzedServer {
  return {
    monitor,
    signal,
    restart,
    journal: remote.journal,
    health: () => healthOf(remote, false),
    // Unlike a full check-up, it stops waiting the whole time-out once the server has been seen to hang.
    async isServing() {
      const party = new Party(remote);
      const client = await orSetback(party.guest());
      const served =
        !(client instanceof Setback) && (client.greeting?.taken || !(await client.probe()).missing);
      await party.leave();
      return served;
    },
  };
}
