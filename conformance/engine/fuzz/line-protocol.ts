// Fuzzes any protocol of lines, from its model.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { LineClient } from '../../../protocol/line-client.js';
import { isSocketError } from '../../../protocol/target.js';
import type { WireEvent } from '../../../protocol/transcript.js';
import { checkedModel } from '../../kit/checked-model.js';
import { logIn } from '../../kit/login.js';
import type { Model, Player } from '../../kit/model.js';
import type { Endpoint } from '../endpoint.js';
import type { RunSetup } from '../run.js';
import type { Fuzzing } from '../suite.js';
import { type FixedGame, fuzzFixedProtocol } from './fixed-protocol.js';
import type { Script } from './game.js';
import { type FuzzedProtocol, type LineRun, LineSession, newPlayers, PLAYER } from './line-session.js';
import { asOdd, LINE_SYMBOLS } from './line-symbols.js';
import { insertions, type Mutation, mutations, padded, paddings } from './odd-inputs.js';
import { weighted } from './random.js';
import { ACTS, CLIENTS, SEAMS } from './script.js';
import { GUEST } from './session.js';

export type { FuzzedProtocol };

const USUAL_LONGEST_LINE = 256;
/** A sequence is quick, since it never waits for a line that need not come. */
const SCRIPTS_A_RUN = { sequences: 4, odd: 3 };
/** A move that ends its connection is offered at one step in so many. */
const RARELY = 5;
/** One sequence in so many does without a given clause's moves, so that a fault there does not end them all. */
const LEFT_OUT = 4;
/** For a dying server to be seen dead, and a full one to free a place. */
const PAUSE_MS = 20;

const MOST_DICE = 1_000_000;
const dice = fc.nat(MOST_DICE);

function pick<T>(choices: readonly T[], dice: number): T | undefined {
  return choices[dice % choices.length];
}

/** Plays one move that the model has a ruling for. The clause is drawn first, so that a rare one gets its share. */
async function playMove<State>(
  session: LineSession<State>,
  dice: number,
  leftOut: readonly string[] = [],
): Promise<void> {
  const mayClose = dice < MOST_DICE / RARELY;
  const moves = session
    .moves()
    .filter(({ ruling }) => mayClose || !ruling?.outcomes.every(({ closes }) => closes));
  const clauses = [...new Set(moves.flatMap(({ ruling }) => ruling?.clause ?? []))];
  const kept = clauses.filter((clause) => !leftOut.includes(clause));
  const among = kept.length > 0 ? kept : clauses;
  const clause = pick(among, dice);
  const move = pick(
    moves.filter(({ ruling }) => ruling && ruling.clause === clause),
    Math.floor(dice / among.length),
  );
  if (move) await session.play(move.step);
}

function sequences<State>({ rubric }: LineRun<State>): fc.Arbitrary<Script<LineSession<State>>> {
  const rolls = fc.array(dice, { minLength: 10, maxLength: 50, size: 'max' });
  const omissions = fc.tuple(...rubric.clauses.map(() => fc.nat(LEFT_OUT - 1)));
  return fc.tuple(rolls, omissions).map(([all, omitted]) => async (session) => {
    const leftOut = rubric.clauses.filter((_, at) => omitted[at] === 0).map(({ id }) => id);
    for (const roll of all) await playMove(session, roll, leftOut);
  });
}

/** Without a model, all that clients can do in turn is to come and go. */
function comingsAndGoings<State>(): fc.Arbitrary<Script<LineSession<State>>> {
  const step = fc.record({
    who: fc.constantFrom('A', 'B', 'C'),
    text: fc.constantFrom(...Object.values(ACTS)),
  });
  return fc.array(step, { minLength: 4, maxLength: 12 }).map((steps) => async (session) => {
    for (const each of steps) await session.play(each);
  });
}

/** Some moves to get somewhere, and then odd lines and dropped connections, from the players and a guest. */
function oddLines<State>({
  login,
  longestLine = USUAL_LONGEST_LINE,
}: LineRun<State>): fc.Arbitrary<Script<LineSession<State>>> {
  const padding = paddings(longestLine, false);
  const line = weighted<Mutation>(
    [12, mutations(padding)],
    [3, padding.map((pad) => () => padded('', pad))],
    [
      2,
      fc.constantFrom<Mutation>(
        (command) => command,
        () => '',
        (command) => command + SEAMS.end + command,
      ),
    ],
    [1, insertions(fc.constant(SEAMS.pause))],
  ).map(
    (mutate): Mutation =>
      (command) =>
        asOdd(mutate(command)),
  );
  const hangUp = fc.constantFrom<Mutation>(
    () => ACTS.close,
    () => ACTS.reset,
  );
  const step = fc.record({
    mutate: weighted([9, line], [1, hangUp]),
    roll: dice,
    isGuest: fc.nat(3).map((roll) => roll === 0),
  });
  const lead = fc.array(dice, { maxLength: 8 });
  return fc
    .tuple(lead, fc.array(step, { minLength: 8, maxLength: 12 }))
    .map(([rolls, steps]) => async (session) => {
      for (const roll of rolls) await playMove(session, roll);
      const { players, symbols } = session;
      const loginLines = login?.steps?.(players[0]?.name ?? '').map(([text]) => symbols.write(text)) ?? [];
      const commands = [
        ...session.moves().map((move) => move.step),
        ...loginLines.map((text) => ({ who: 'A', text })),
      ];
      for (const { mutate, roll, isGuest } of steps) {
        const { who, text } = pick(commands, roll) ?? { who: 'A', text: 'x' };
        await session.play({ who: isGuest ? CLIENTS.charAt(players.length) : who, text: mutate(text) });
      }
    });
}

/** A first move that must be answered. */
function questionFor<State>(
  model: Model<State>,
  player: Player,
  others: readonly Player[],
): string | undefined {
  const state = model.start([player, ...others]);
  const isAnswered = (command: string): boolean =>
    !!model.rule(state, player, command)?.outcomes.every(({ reply }) => [reply].flat().length > 0);
  return model.moves(state, player).find(isAnswered);
}

/** How a newcomer fares, who logs in and makes a move. Rejects with the socket's error. */
async function visit<State>(
  run: LineRun<State>,
  log: WireEvent[],
): Promise<'answered' | 'ignored' | 'dropped'> {
  const { endpoint, format, login = {}, model } = run;
  const { target, journal, setup } = endpoint;
  const [player, ...others] = newPlayers(model);
  const { name } = player;
  const client = await LineClient.connect({
    ...format,
    target,
    journal,
    timeoutMs: setup.timeoutMs,
    name,
    log,
  });
  try {
    const failure = await logIn(client, login, name);
    const question = model && questionFor(model, player, others);
    const received = failure?.received ?? (question === undefined ? undefined : await client.ask(question));
    if (received ? received.line !== undefined : login.greeting || login.steps) return 'answered';
    if (!received) await client.untilClosed(PAUSE_MS);
    return client.isOpen ? 'ignored' : 'dropped';
  } finally {
    await client.close();
  }
}

function fuzzedGame<State>(
  protocol: FuzzedProtocol<State>,
  endpoint: Endpoint,
): FixedGame<LineSession<State>> {
  const run: LineRun<State> = { ...protocol, endpoint, verbs: new Set(), silences: new Set() };
  // A server is hung only if it treats a newcomer worse than it did the first.
  let usual: Awaited<ReturnType<typeof visit>> | undefined;
  return {
    rubric: protocol.rubric,
    states: [GUEST, PLAYER],
    get commands() {
      return [...run.verbs];
    },
    async meet() {
      usual = await visit(run, []);
      return { discovered: [] };
    },
    async health(log) {
      for (const deadline = performance.now() + endpoint.setup.timeoutMs; ; await sleep(PAUSE_MS)) {
        const fate = await visit(run, log).catch((error: unknown) => {
          if (!isSocketError(error)) throw error;
        });
        if (!fate) return 'died';
        if (fate === 'answered' || fate === usual) return 'alive';
        if (fate === 'ignored' || performance.now() > deadline) return 'hung';
      }
    },
    open: (guide, careful) => new LineSession(run, guide, careful),
    play: (session, step) => session.play(step),
    catchUp: (session) => session.catchUp(),
    endsScript: isSocketError,
    sequences: (_run, draw) =>
      Array.from({ length: SCRIPTS_A_RUN.sequences }, () =>
        draw(protocol.model ? sequences(run) : comingsAndGoings<State>()),
      ),
    messages: (_run, draw) => Array.from({ length: SCRIPTS_A_RUN.odd }, () => draw(oddLines(run))),
    plainer: (text) => text.replaceAll(SEAMS.pause, ''),
    // In haste, a line too many is taken for the next command's reply.
    isSameFault: (sought, found) => sought.symptom === 'reply' && found.symptom === 'extra',
  };
}

/** The `fuzz` of a suite. */
export function lineFuzzing<State>(protocol: FuzzedProtocol<State>): Fuzzing<RunSetup> {
  const model = protocol.model && checkedModel(protocol.model, protocol.rubric);
  return {
    symbols: LINE_SYMBOLS,
    judge: (setup, options) =>
      fuzzFixedProtocol((endpoint) => fuzzedGame({ ...protocol, model }, endpoint), setup, options),
  };
}
