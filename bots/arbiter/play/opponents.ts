import type { Random, Strategy } from '../strategies/strategy.js';
import { Bot, type BotSetup } from './bot.js';

/** The bots that keep one person company, at whichever table they sit. */
export class Opponents {
  /** Rejects if a bot cannot play on. */
  readonly failure: Promise<never>;
  private fail: (error: unknown) => void = () => {};
  private bots: Bot[] = [];

  constructor(
    private readonly setup: BotSetup,
    private readonly strategy: Strategy,
    private readonly random: Random,
  ) {
    this.failure = new Promise((_, reject) => {
      this.fail = reject;
    });
  }

  /** Those of the last table stay to chat until now. */
  async fill(table: number, seats: number): Promise<void> {
    await this.close();
    for (let number = 1; number <= seats; number++) {
      const bot = await Bot.connect(number, this.setup);
      this.bots.push(bot);
      await bot.sit(`JOIN ${table}`, this.strategy(this.random));
      bot.play().catch((error) => this.bots.includes(bot) && this.fail(error));
      // Someone else may have taken a seat.
      if (bot.session.state.phase === 'playing') return;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.bots.splice(0).map((bot) => bot.close()));
  }
}
