import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { COURSE } from '../../../protocol/pong/rules.js';
import { type Language, type Message, say, UserError } from '../../../text/messages.js';
import { plainText } from '../../../text/visible.js';
import type { PlayerFiles } from '../files/player-files.js';
import { LEVELS } from '../levels.js';
import type { Command, GameEvent, Question, Welcome } from '../page/messages.js';
import { FIELD } from './parts.js';
import { answer } from './questions.js';
import { type Backend, Round } from './round.js';

const direction = z.literal([-1, 0, 1]);
export const COMMAND: z.ZodType<Command> = z.discriminatedUnion('do', [
  z.object({
    do: z.literal('start'),
    round: z.int(),
    choice: z.discriminatedUnion('mode', [
      z.object({ mode: z.literal('two') }),
      z.object({ mode: z.literal('computer'), level: z.literal(LEVELS) }),
      z.object({ mode: z.literal('host'), port: FIELD, network: z.boolean() }),
      z.object({ mode: z.literal('join'), address: FIELD, isRematch: z.boolean() }),
      z.object({ mode: z.literal('levels'), course: COURSE }),
      z.object({ mode: z.literal('saved'), name: FIELD }),
    ]),
  }),
  z.object({ do: z.literal('steer'), directions: z.tuple([direction, direction]) }),
  z.object({ do: z.literal('pause'), paused: z.boolean() }),
  z.object({ do: z.literal('leave') }),
]);

interface PageSetup {
  readonly backend: Backend;
  readonly files: PlayerFiles;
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
      const { backend, files, timeoutMs } = this.setup;
      this.round = new Round(backend, files, (event) => this.send(event, command.round), timeoutMs);
      void this.round.start(command.choice);
    }
  }

  /** As JSON. */
  async answer(question: Question): Promise<string> {
    try {
      return this.worded(await answer(question, this.setup.files, this.round?.run));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return this.worded({ problem: error.detail });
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
    this.stream.write(`data: ${this.worded({ ...event, round })}\n\n`);
  }

  /** As JSON, with a sentence for each message. Nothing else that the page is sent has a `key`. */
  private worded(news: object): string {
    return JSON.stringify(news, (_, value) =>
      value?.key ? plainText(say(value, this.setup.language)) : value,
    );
  }
}
