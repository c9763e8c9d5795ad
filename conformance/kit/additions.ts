// What a module says for its handout.
import type { Conversation } from '../../reports/handout/document.js';
import { defineTexts } from '../../text/messages.js';
import type { Additions } from '../engine/suite.js';
import { must, mustBeObject } from './mistakes.js';
import { type Wording, worded } from './wording.js';

const texts = defineTexts('kit.additions', {
  sample: { en: 'For example', es: 'Por ejemplo' },
});

export const STATEMENT_KEYS = ['commands', 'rules', 'sample'];

export interface OwnStatement {
  /** What each command does, by its form, such as `GUESS <number>`. */
  readonly commands?: Readonly<Record<string, Wording>>;
  /** Without them, the handout states the clauses. */
  readonly rules?: readonly Wording[];
  /** A conversation: each line that a client sends, followed by those that it gets. */
  readonly sample?: readonly (readonly [sent: string, ...received: string[]])[];
}

function conversationOf(sample: NonNullable<OwnStatement['sample']>): Conversation {
  const events = sample.flatMap((lines) =>
    lines.map((line, at) => ({
      client: 'ana',
      direction: at === 0 ? ('sent' as const) : ('received' as const),
      bytes: Buffer.from(`${line}\n`),
    })),
  );
  return { title: texts.sample(), events };
}

/** `clauses` are the ids of those that the module adds to a game. */
export function additionsOf(
  { commands = {}, rules = [], sample = [] }: OwnStatement,
  clauses: readonly string[],
): Additions {
  mustBeObject(commands, '"commands"');
  must(Array.isArray(rules), '"rules"', 'list');
  const isExchange = (lines: unknown): boolean =>
    Array.isArray(lines) && lines.length > 0 && lines.every((line) => typeof line === 'string');
  must(Array.isArray(sample) && sample.every(isExchange), '"sample"', 'exchanges');
  const rows = Object.entries(commands).map(([form, does]) => [
    { code: form },
    worded(does, `"commands": "${form}"`),
  ]);
  return {
    commands: rows,
    rules: rules.map((rule) => worded(rule, '"rules"')),
    clauses: rules.length > 0 ? [] : clauses,
    samples: sample.length > 0 ? [conversationOf(sample)] : [],
  };
}
