#!/usr/bin/env node
import { bots } from './bots.js';
import { client } from './client.js';
import { conformance } from './conformance.js';
import { guardProcess, runCommand } from './exit.js';
import { fuzz } from './fuzz.js';
import { grade } from './grade.js';
import { handout } from './handout.js';
import { load } from './load.js';
import { play } from './play.js';
import { createProgram } from './program.js';
import { report } from './report.js';
import { serve } from './serve.js';
import { trace } from './trace.js';

guardProcess();

const program = createProgram();
for (const declare of [conformance, client, fuzz, load, bots, play, trace, serve, handout, grade, report]) {
  const { command, complete } = declare(program);
  if (process.argv.includes(command.name())) await complete?.();
}

await runCommand(() => program.parseAsync());
