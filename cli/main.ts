#!/usr/bin/env node
import { explainFailure, guardProcess } from './exit.js';
import { createProgram } from './program.js';

guardProcess();

const program = createProgram();

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = explainFailure(error);
}
