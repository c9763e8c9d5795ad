import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { type Language, type Message, say } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import { LEVELS } from '../levels.js';
import type { Command, GameEvent, Welcome } from '../page/messages.js';
import { LONGEST_FIELD } from './document.js';
import { type Backend, Round } from './round.js';

const direction = z.literal([-1, 0, 1]);
const field = z.string().max(LONGEST_FIELD);
const COMMAND: z.ZodType<Command> = z.discriminatedUnion('do', [
  z.object({
    do: z.literal('start'),
    round: z.int(),
    choice: z.discriminatedUnion('mode', [
      z.object({ mode: z.literal('two') }),
      z.object({ mode: z.literal('computer'), level: z.literal(LEVELS) }),
      z.object({ mode: z.literal('host'), port: field, network: z.boolean() }),
      z.object({ mode: z.literal('join'), address: field }),
    ]),
  }),
  z.object({ do: z.literal('steer'), directions: z.tuple([direction, direction]) }),
  z.object({ do: z.literal('pause'), paused: z.boolean() }),
  z.object({ do: z.literal('leave') }),
]);

export function parseCommand(body: string): Command | undefined {
  try {
    return COMMAND.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

interface PageSetup {
  readonly backend: Backend;
  readonly language: Language;
  readonly timeoutMs?: number | undefined;
  onEnd(): void;
}

/** One open page: its stream of events, and the game that ends when the stream does. */
export class PageSession {
  private round: Round | undefined;

  constructor(
    private readonly stream: ServerResponse,
    welcome: Welcome,
    private readonly setup: PageSetup,
  ) {
    stream.on('close', () => this.end());
    stream.write(`event: welcome\ndata: ${JSON.stringify(welcome)}\n\n`);
  }

  obey(command: Command): void {
    if (command.do === 'steer') this.round?.steer(command.directions);
    else if (command.do !== 'pause') this.round?.stop();
    else if (this.round) this.round.isPaused = command.paused;
    if (command.do === 'start') {
      const { backend, timeoutMs } = this.setup;
      this.round = new Round(backend, (event) => this.send(event, command.round), timeoutMs);
      void this.round.start(command.choice);
    }
  }

  end(): void {
    this.setup.onEnd();
    this.round?.stop();
    this.stream.end();
  }

  private send(event: GameEvent<Message>, round: number): void {
    // A page that has stopped reading needs no old pictures.
    if (event.is === 'tick' && this.stream.writableNeedDrain) return;
    const tell = (message: Message): string => plainText(say(message, this.setup.language));
    const title = 'title' in event ? tell(event.title) : undefined;
    const lines = 'lines' in event ? event.lines.map(tell) : undefined;
    this.stream.write(`data: ${JSON.stringify({ ...event, title, lines, round })}\n\n`);
  }
}
