import { plainText } from '../text/visible.js';
import type { RunRecord, TranscriptEntry } from './record.js';

const BLANK = /\{\w+\}/;

/** The dialect's commands that name an account, each as the words before that name. */
function openingsOf({ dialect }: RunRecord): string[] {
  const commands = 'commands' in dialect ? Object.values(dialect.commands ?? {}) : [];
  return commands.flatMap((template) =>
    typeof template === 'string' && BLANK.exec(template)?.[0] === '{user}'
      ? template.slice(0, template.search(BLANK))
      : [],
  );
}

/** The account that each client named last. A server calls players by these, and a transcript by letters. */
export function accountsOf(transcript: readonly TranscriptEntry[], record: RunRecord): Map<string, string> {
  const openings = openingsOf(record).filter(Boolean);
  const accounts = new Map<string, string>();
  for (const { client, direction, bytes } of transcript) {
    if (direction !== 'sent') continue;
    const sent = Buffer.from(bytes, 'base64').toString();
    // A framing may put bytes of its own first.
    const opening = openings.find((words) => sent.includes(words));
    const name = opening && /^\w{1,20}\b/.exec(sent.slice(sent.indexOf(opening) + opening.length))?.[0];
    if (name) accounts.set(plainText(client), name);
  }
  return accounts;
}
