import type { Answer, Command, News, Question, Welcome } from './messages.js';

interface Listeners {
  onWelcome(welcome: Welcome): void;
  onNews(news: News): void;
  onLost(why: 'lost' | 'full'): void;
}

/** The way to the local process. The page's own address holds the secret, so every path is relative. */
export class BridgeClient {
  private readonly stream = new EventSource(`events?lang=${document.documentElement.lang}`);
  private readonly waiting: Command[] = [];
  private page: number | undefined;
  private isSending = false;

  constructor(private readonly listeners: Listeners) {
    this.stream.addEventListener('welcome', ({ data }) => {
      const welcome: Welcome = JSON.parse(data);
      this.page = welcome.page;
      listeners.onWelcome(welcome);
      void this.flush();
    });
    this.stream.onmessage = ({ data }) => listeners.onNews(JSON.parse(data));
    this.stream.addEventListener('full', () => this.lose('full'));
    this.stream.onerror = () => this.lose();
    // A page that the browser keeps for its Back button would otherwise keep its game too.
    addEventListener('pagehide', () => this.lose());
  }

  send(command: Command): void {
    if (command.do === 'steer' && this.waiting.at(-1)?.do === 'steer') this.waiting.pop();
    this.waiting.push(command);
    void this.flush();
  }

  /** Apart from the commands, which must not wait for a disk or a server. */
  async ask(question: Question): Promise<Answer> {
    const response = await this.post('questions', question);
    return response?.json() ?? new Promise(() => {});
  }

  private async post(path: string, message: object): Promise<Response | undefined> {
    const request = { method: 'POST', body: JSON.stringify(message) };
    const response = await fetch(`${path}?page=${this.page}`, request).catch(() => undefined);
    if (!response?.ok) this.lose();
    return response?.ok ? response : undefined;
  }

  /** One at a time: requests sent together may arrive in any order. */
  private async flush(): Promise<void> {
    if (this.isSending || this.page === undefined) return;
    this.isSending = true;
    for (let command = this.waiting.shift(); command; command = this.waiting.shift())
      if (!(await this.post('commands', command))) return;
    this.isSending = false;
  }

  /** It never reconnects: the game has ended with the stream. */
  private lose(why: 'lost' | 'full' = 'lost'): void {
    this.stream.close();
    this.listeners.onLost(why);
  }
}
