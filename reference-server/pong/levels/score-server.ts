// The table of scores, over HTTP on a port of its own: a guest's connection carries nothing but a match.
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { MOST_REPLAY_BYTES, type ScoreRow, SUBMISSION, type Verdict } from '../../../protocol/pong/rules.js';
import type { Target } from '../../../protocol/target.js';
import { parseJson } from '../../../settings/own-files.js';
import { defineTexts, type Message, UserError } from '../../../text/messages.js';
import { listenOn } from '../../listener.js';
import { levels } from './run.js';
import { readRows, withRow, writeRows } from './score-table.js';

const MOST_WAITING = 32;
const MOST_CONNECTIONS = 100;
const TIMEOUTS = { requestTimeout: 10_000, headersTimeout: 10_000, connectionsCheckingInterval: 1000 };
const STATUS: Partial<Record<Verdict, number>> = { unreadable: 400, false: 422, unsaved: 500, busy: 503 };

const texts = defineTexts('pong.scoreServer', {
  noPort: {
    en: 'Port {port}, for the scores, is in use or not allowed. Choose another with --scores-port.',
    es: 'El puerto {port}, para las puntuaciones, está ocupado o no está permitido. Elige otro con --scores-port.',
  },
});

interface ScoreServerOptions extends Target {
  readonly path: string;
  onAdded?(row: ScoreRow): void;
  warn(message: Message): void;
}

export async function startScoreServer(
  options: ScoreServerOptions,
): Promise<Target & { close(): Promise<void> }> {
  const { path } = options;
  let rows: readonly ScoreRow[] = await readRows(path);
  const inTurn = pLimit(1);

  async function judge(body: string): Promise<Verdict> {
    const submission = parseJson(SUBMISSION, body);
    if (!submission) return 'unreadable';
    const { course, seed, name, points } = submission;
    const game = (await levels.resume(submission))?.game;
    if (!game?.outcome || game.board.points !== points) return 'false';
    const row = { course, seed, name, points, level: game.board.level, ticks: game.ticks };
    try {
      // Read again, so that a row which the owner has taken out meanwhile stays out.
      const next = withRow(await readRows(path), row);
      if (next.verdict === 'added') await writeRows(path, next.rows);
      if (next.verdict === 'added') options.onAdded?.(row);
      rows = next.rows;
      return next.verdict;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      options.warn(error.detail);
      return 'unsaved';
    }
  }

  async function take(request: IncomingMessage): Promise<Verdict> {
    // Node reads no more of a body than its stated length.
    if (!(Number(request.headers['content-length']) <= MOST_REPLAY_BYTES)) return 'unreadable';
    const body = await text(request).catch(() => '');
    return inTurn.pendingCount < MOST_WAITING ? inTurn(judge, body) : 'busy';
  }

  const server = createServer(TIMEOUTS, async (request, response) => {
    response.setHeader('connection', 'close');
    // Only a web page sends an origin, and none has any business here.
    if (request.url !== '/scores' || request.headers.origin) return void response.writeHead(404).end();
    const verdict = request.method === 'POST' ? await take(request) : undefined;
    response.writeHead((verdict && STATUS[verdict]) ?? 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ version: 1, verdict, rows }));
  });
  server.maxConnections = MOST_CONNECTIONS;
  await listenOn(server, options).catch(() => {
    throw new UserError(texts.noPort({ port: options.port }));
  });
  const close = (): Promise<void> =>
    new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  // A file that cannot be written is found now, not with the first score.
  await writeRows(path, rows).catch(async (error) => {
    await close();
    throw error;
  });
  const { address, port } = server.on('error', () => {}).address() as AddressInfo;
  return { host: address, port, close };
}
