import { parentPort } from 'node:worker_threads';
import { DataFile } from './data-file.js';
import type { GameResult } from './store.js';

export type Request =
  | { readonly call: 'open'; readonly path: string }
  | { readonly call: 'create'; readonly name: string; readonly passwordHash: string }
  | { readonly call: 'passwordHashOf'; readonly name: string }
  | { readonly call: 'record'; readonly name: string; readonly result: GameResult }
  | { readonly call: 'close' };

/** An error loses its code between threads, so it travels as plain data. */
export type Response =
  | { readonly value: unknown }
  | { readonly failure: { readonly code: string | undefined; readonly message: string } };

let file: DataFile | undefined;

function perform(request: Request): unknown {
  switch (request.call) {
    case 'open':
      file = new DataFile(request.path);
      return undefined;
    case 'create':
      return file?.create(request.name, request.passwordHash);
    case 'passwordHashOf':
      return file?.passwordHashOf(request.name);
    case 'record':
      return file?.record(request.name, request.result);
    case 'close':
      return file?.close();
  }
}

function respond(request: Request): Response {
  try {
    return { value: perform(request) };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return { failure: { code, message } };
  }
}

parentPort?.on('message', (request: Request) => {
  parentPort?.postMessage(respond(request));
  if (request.call === 'close') parentPort?.close();
});
