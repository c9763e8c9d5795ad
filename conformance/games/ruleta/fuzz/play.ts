import { WRONG_PHRASE } from '../../../../protocol/ruleta/client/client.js';
import { defineTexts } from '../../../kit/engine.js';
import { loseTrack, Stop } from '../../../kit/fuzz.js';
import { ACTS, bytesOf, expand, hasSeam, isHangUp, type Step, unpadded } from '../../../kit/wire.js';
import { findings } from '../findings.js';
import { fail } from './fault.js';
import { RuletaMessage } from './odd-message.js';
import { depart, disconnect, sendCommand } from './rules/commands.js';
import { countAnswers, mustKeepServing, sendOdd } from './rules/odd.js';
import { sendSeamed } from './rules/seams.js';
import type { RuletaSession, RuletaStep } from './session.js';
import { Player } from './state.js';
import type { Request } from './syntax.js';

/** What a server that is a message ahead or behind would show. */
const OUT_OF_STEP = ['silent', 'closed', 'refused', 'no-game'];

const texts = defineTexts('ruleta.fuzz.play', {
  derailed: {
    en: 'The command after it went wrong. {message}',
    es: 'El comando siguiente falló. {message}',
  },
});

function meaningOf(session: RuletaSession, player: Player | undefined, symbol: string): string {
  const { remote } = session.bench;
  if (symbol === 'phrase') {
    const phrase = (player?.solo?.game ?? player?.match?.table)?.recall()?.phrase;
    return phrase === undefined ? WRONG_PHRASE : remote.notebook.phraseForms.write(phrase);
  }
  const { account } = session.identity(Number(symbol.replace(/\D/g, '')));
  return symbol.startsWith('pass') ? account.password : account.user;
}

function oddMessageOf(session: RuletaSession, player: Player | undefined, notation: string): RuletaMessage {
  const expanded = (text: string): string => expand(text, (symbol) => meaningOf(session, player, symbol));
  const text = expanded(notation);
  const head = session.baseline.syntax.headOf(text);
  return new RuletaMessage(text, expanded(unpadded(notation)), head, session.bench.remote);
}

/** Plays one step against the server and the model. It throws `Stop` where they part. */
export async function play(session: RuletaSession, step: Step): Promise<void> {
  const { bench, baseline } = session;
  const { who, text } = step;
  await catchUp(session);

  const known = session.players.get(who);
  const leaves = isHangUp(text);
  const request = baseline.syntax.read(text);
  const seamed = hasSeam(text);
  const odd =
    request || leaves || seamed || text === ACTS.connect ? undefined : oddMessageOf(session, known, text);
  const command = leaves ? 'disconnect' : (request?.command ?? odd?.head ?? 'unknown');
  const connection = known ? bench.clients.indexOf(known.client) : bench.clients.length;
  const played: RuletaStep = { ...step, state: known?.state ?? 'guest', command, odd, connection };
  if ((odd && !odd.canBeFramed) || !session.admits(played)) return;

  const player = known ?? new Player(who, await bench.guest());
  session.players.set(who, player);
  const previous = player.odd;
  player.odd = undefined;
  // Whether a message that is refused counts as an attempt is open.
  if (player.solo && request?.command !== 'solve') player.solo.attempts.most++;
  if (leaves) await disconnect(session, player, text === ACTS.reset);
  else if (request) await sendAfter(session, player, request, previous);
  else if (odd) await sendOdd(session, player, odd, text);
  else if (seamed) {
    const encode = (part: string): Buffer =>
      bytesOf(oddMessageOf(session, player, part).text, bench.remote.encoding ?? 'utf-8');
    await sendSeamed(session, player, text, encode);
  }
}

/** A command that goes wrong straight after an odd message is put down to that message. */
async function sendAfter(
  session: RuletaSession,
  player: Player,
  request: Request,
  odd: Player['odd'],
): Promise<void> {
  try {
    await sendCommand(session, player, request);
  } catch (error) {
    const origin = error instanceof Stop ? error.fault : undefined;
    if (!origin || !odd || session.guide.overlooks(origin)) throw error;
    if (odd.message.isShort && !OUT_OF_STEP.includes(origin.symptom)) throw error;
    const derailed = {
      clause: odd.message.clause(),
      symptom: 'derailed',
      message: odd.message.describe(texts.derailed({ message: origin.message })),
      evidence: [...odd.answers, ...origin.evidence],
      origin,
    };
    throw new Stop(derailed);
  }
}

/**
 * Takes in what has come since the last step. It is given time to come in a careful session, and after an odd
 * message that `isLast`, whose second answer no later step would meet.
 */
export async function catchUp(session: RuletaSession, isLast = false): Promise<void> {
  const { careful, remote } = session.bench;
  const last = session.steps.at(-1);
  const onlyLoggingIn =
    last &&
    !last.odd &&
    ['register', 'user', 'password'].includes(last.command) &&
    !session.players.get(last.who)?.match;
  const mayLag = isLast && last?.odd && !session.adrift;
  if (mayLag || (careful && last && !onlyLoggingIn)) await remote.waits.pause(remote.pace.quietMs);
  for (const player of session.players.values()) {
    const late = player.client.catchUp();
    player.odd?.answers.push(late);
    countAnswers(session, player);
    if (player.client.open) continue;
    mustKeepServing(player);
    // A server may close after a refusal or a game, but not because of what someone else did.
    if (!player.solo && !player.match && player.state !== 'waiting') depart(session, player, false);
    else if (session.steps.at(-1)?.who === player.who) loseTrack();
    else fail(player.match?.turnRule ?? 'concurrency.isolation', 'closed', findings.closed(), late);
  }
}
