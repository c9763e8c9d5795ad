import type { Command } from 'commander';
import { defineTexts } from '../text/messages.js';
import { dispatch } from './dispatch.js';
import { addJudgedCommand, onlyOption } from './judged-command.js';
import { option } from './options.js';

const texts = defineTexts('conformance', {
  description: { en: 'judge a server and print its grade', es: 'evalúa un servidor y muestra su nota' },
  list: { en: 'list the cases and stop', es: 'muestra la lista de casos y termina' },
});

export function addConformanceCommand(program: Command): void {
  const own = [onlyOption('solo.*'), option('--list', texts.list())];
  const command = addJudgedCommand(program, 'conformance', texts.description(), own);
  dispatch(command, 'conformance');
}
