import { Worker } from 'node:worker_threads';
import { UserError } from '../../text/messages.js';
import { explainDataFileError } from './data-file-error.js';
import type { AccountStore, GameResult, Statistics } from './store.js';
import type { Request, Response } from './store-worker.js';

/** The data file, behind a thread of its own: no move ever waits for the disk. */
export class WorkerStore implements AccountStore {
  private readonly worker = new Worker(new URL('./store-worker.js', import.meta.url));
  private readonly exited = new Promise((resolve) => this.worker.once('exit', resolve));
  /** The worker answers in the order in which it is asked. */
  private readonly waiting: ((response: Response) => void)[] = [];
  private lastResponse: Response | undefined;

  private constructor() {
    this.worker.on('message', (response: Response) => this.waiting.shift()?.(response));
    this.worker.on('error', (error) => this.stop(error.message));
    this.worker.on('exit', () => this.stop('The account store is closed'));
  }

  static async open(path: string): Promise<WorkerStore> {
    const store = new WorkerStore();
    try {
      await store.ask({ call: 'open', path });
    } catch (error) {
      await store.close();
      throw new UserError(explainDataFileError(error, path));
    }
    return store;
  }

  create(name: string, passwordHash: string): Promise<boolean> {
    return this.ask({ call: 'create', name, passwordHash });
  }

  passwordHashOf(name: string): Promise<string | undefined> {
    return this.ask({ call: 'passwordHashOf', name });
  }

  record(name: string, result: GameResult): Promise<Statistics> {
    return this.ask({ call: 'record', name, result });
  }

  /** Whatever was asked before is finished first. */
  async close(): Promise<void> {
    this.worker.postMessage({ call: 'close' } satisfies Request);
    this.waiting.push(() => {});
    await this.exited;
  }

  private async ask<Value>(request: Request): Promise<Value> {
    const response = this.lastResponse ?? (await this.post(request));
    if ('failure' in response) throw Object.assign(new Error(), response.failure);
    return response.value as Value;
  }

  private post(request: Request): Promise<Response> {
    this.worker.postMessage(request);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private stop(message: string): void {
    this.lastResponse ??= { failure: { code: undefined, message } };
    for (const resolve of this.waiting.splice(0)) resolve(this.lastResponse);
  }
}
