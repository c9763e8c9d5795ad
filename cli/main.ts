#!/usr/bin/env node
import { addBotsCommand } from './bots.js';
import { addConformanceCommand } from './conformance.js';
import { explainFailure, guardProcess } from './exit.js';
import { addFuzzCommand } from './fuzz.js';
import { addGradeCommand } from './grade.js';
import { addLoadCommand } from './load.js';
import { addPlayCommand } from './play.js';
import { createProgram } from './program.js';
import { addReportCommand } from './report.js';
import { addServeCommand } from './serve.js';

guardProcess();

const program = createProgram();
addConformanceCommand(program);
addFuzzCommand(program);
addLoadCommand(program);
addBotsCommand(program);
addPlayCommand(program);
addServeCommand(program);
addGradeCommand(program);
addReportCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = explainFailure(error);
}
