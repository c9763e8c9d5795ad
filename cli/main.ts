#!/usr/bin/env node
import { addBotsCommand } from './bots.js';
import { addConformanceCommand } from './conformance.js';
import { explainFailure, guardProcess } from './exit.js';
import { addPlayCommand } from './play.js';
import { createProgram } from './program.js';
import { addServeCommand } from './serve.js';

guardProcess();

const program = createProgram();
addConformanceCommand(program);
addBotsCommand(program);
addPlayCommand(program);
addServeCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = explainFailure(error);
}
