import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { SCORES_PORT } from '../../protocol/pong/figures.js';
import { SCORES_REPLY, type ScoresReply, type Submission } from '../../protocol/pong/rules.js';
import { explainConnectError, formatTarget, parseTarget } from '../../protocol/target.js';
import { parseJson } from '../../settings/own-files.js';
import { defineTexts, UserError } from '../../text/messages.js';

const TIMEOUT_MS = { reading: 5000, sending: 30_000 };
const LONGEST_REPLY = 1024 * 1024;

const texts = defineTexts('pong.scoresClient', {
  noAddress: {
    en: 'Type the address of the score server.',
    es: 'Escribe la dirección del servidor de puntuaciones.',
  },
  foreign: {
    en: '{target} does not answer like a score server. Scores have a port of their own, usually {port}.',
    es: '{target} no responde como un servidor de puntuaciones. Estas tienen su propio puerto, normalmente el {port}.',
  },
});

/** Reads the table, after offering it a score if one is given. */
export async function askScores(address: string, submission?: Submission): Promise<ScoresReply> {
  if (address.trim() === '') throw new UserError(texts.noAddress());
  const target = parseTarget(address, SCORES_PORT);
  const signal = AbortSignal.timeout(TIMEOUT_MS[submission ? 'sending' : 'reading']);
  let body = '';
  try {
    const asking = request({
      ...target,
      path: '/scores',
      method: submission ? 'POST' : 'GET',
      signal,
      agent: false,
    });
    const [response] = await once(asking.end(submission && JSON.stringify(submission)), 'response');
    asking.on('error', () => {});
    for await (const chunk of (response as IncomingMessage).setEncoding('utf8')) {
      body += chunk;
      if (body.length > LONGEST_REPLY) break;
    }
  } catch (error) {
    const isHttp = !(error as NodeJS.ErrnoException).code?.startsWith('HPE_');
    if (isHttp)
      throw new UserError(explainConnectError(signal.aborted ? { code: 'ETIMEDOUT' } : error, target));
  }
  const reply = parseJson(SCORES_REPLY, body);
  if (!reply) throw new UserError(texts.foreign({ target: formatTarget(target), port: SCORES_PORT }));
  return reply;
}
