// The local process behind the page. It opens TCP connections and the player's files for whoever commands it, so it answers only that page.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { parseJson } from '../../../settings/own-files.js';
import { LANGUAGES, type Language } from '../../../text/messages.js';
import { type Contents, renderDocument } from './document.js';
import { COMMAND, PageSession } from './page-session.js';
import { MOST_QUESTION_BYTES, QUESTION } from './questions.js';
import type { Backend } from './round.js';
import { STYLES } from './styles.js';

const LOOPBACK = '127.0.0.1';
const SCRIPTS = new URL('../page/', import.meta.url);
/** The paths that take a POST, and the most bytes that each takes. */
const POSTS = new Map([
  ['commands', 4096],
  ['questions', MOST_QUESTION_BYTES],
]);
/** Each holds one of the six connections that a browser allows itself, and commands need the rest. */
const MOST_PAGES = 4;
const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

interface BridgeOptions extends Contents {
  readonly backend: Backend;
  readonly language: Language;
  readonly timeoutMs?: number | undefined;
}

interface Bridge {
  /** It holds the secret. */
  readonly url: string;
  close(): Promise<void>;
}

async function readScripts(): Promise<Map<string, string>> {
  const names = (await readdir(SCRIPTS)).filter((name) => name.endsWith('.js'));
  const read = async (name: string) => [name, await readFile(new URL(name, SCRIPTS), 'utf8')] as const;
  return new Map(await Promise.all(names.map(read)));
}

function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status, { ...HEADERS, connection: 'close' }).end();
}

function open(response: ServerResponse, type: string): ServerResponse {
  return response.writeHead(200, { ...HEADERS, 'content-type': `${type}; charset=utf-8` });
}

class Site {
  private readonly root = `/${randomBytes(16).toString('hex')}/`;
  private readonly visits = new Map<number, PageSession>();
  private pages = 0;

  constructor(
    private readonly port: number,
    private readonly scripts: ReadonlyMap<string, string>,
    private readonly options: BridgeOptions,
  ) {}

  get url(): string {
    return `http://${LOOPBACK}:${this.port}${this.root}`;
  }

  answer(request: IncomingMessage, response: ServerResponse): void {
    const [path = '', search] = (request.url ?? '').slice(this.root.length).split('?');
    const query = new URLSearchParams(search);
    const language = LANGUAGES.find((known) => known === query.get('lang')) ?? this.options.language;
    const script = this.scripts.get(path);
    if (!this.isFromThePage(request)) refuse(response, 403);
    else if (request.method !== (POSTS.has(path) ? 'POST' : 'GET')) refuse(response, 405);
    else if (POSTS.has(path)) void this.take(path, request, response, Number(query.get('page')));
    else if (path === 'events') this.welcome(open(response, 'text/event-stream'), language);
    else if (path === '') open(response, 'text/html').end(renderDocument(this.options, language));
    else if (path === 'styles.css') open(response, 'text/css').end(STYLES);
    else if (script !== undefined) open(response, 'text/javascript').end(script);
    else refuse(response, 404);
  }

  close(): void {
    for (const visit of this.visits.values()) visit.end();
  }

  /** The secret stops other programs, Host a name that has been pointed here, and Origin other pages. */
  private isFromThePage({ url = '', method, headers: { host, origin } }: IncomingMessage): boolean {
    const given = Buffer.from(url, 'latin1').subarray(0, this.root.length);
    return (
      given.length === this.root.length &&
      timingSafeEqual(given, Buffer.from(this.root)) &&
      [LOOPBACK, 'localhost'].some((name) => host === `${name}:${this.port}`) &&
      (origin === undefined ? method === 'GET' : origin === `http://${host}`)
    );
  }

  private welcome(stream: ServerResponse, language: Language): void {
    if (this.visits.size >= MOST_PAGES) return void stream.end('event: full\ndata:\n\n');
    const page = ++this.pages;
    const { files, address } = this.options;
    const { preferences } = files.options;
    const joinAtOnce = page === 1 && address !== undefined;
    const setup = { ...this.options, language, onEnd: () => this.visits.delete(page) };
    this.visits.set(page, new PageSession(stream, { page, preferences, joinAtOnce }, setup));
  }

  private async take(
    path: string,
    request: IncomingMessage,
    response: ServerResponse,
    page: number,
  ): Promise<void> {
    // Node reads no more of a body than its stated length.
    if (!(Number(request.headers['content-length']) <= (POSTS.get(path) ?? 0))) return refuse(response, 413);
    const body = await text(request).catch(() => '');
    const message = path === 'commands' ? parseJson(COMMAND, body) : parseJson(QUESTION, body);
    const visit = this.visits.get(page);
    if (!message || !visit) return refuse(response, message ? 409 : 400);
    if ('ask' in message) return void open(response, 'application/json').end(await visit.answer(message));
    visit.obey(message);
    response.writeHead(204, HEADERS).end();
  }
}

/** Serves the page on loopback, at any free port. */
export async function startBridge(options: BridgeOptions): Promise<Bridge> {
  const scripts = await readScripts();
  const server = createServer({ noDelay: true });
  await once(server.listen(0, LOOPBACK), 'listening');
  const site = new Site((server.address() as AddressInfo).port, scripts, options);
  server.on('request', (request, response) => site.answer(request, response));
  return {
    url: site.url,
    close: () =>
      new Promise((resolve) => {
        site.close();
        server.close(() => resolve()).closeAllConnections();
      }),
  };
}
