// A server that has not got one of a module's commands loses the cases that need it, to one failure.

import { defineTexts, type Message } from '../../text/messages.js';
import { type Conclusion, type Evidence, isCaseOf } from '../engine/case.js';
import type { Finished } from '../engine/results.js';
import { quoted } from './mismatch.js';

const texts = defineTexts('kit.ownCommands', {
  refusedControl: {
    en: 'The server also refused {sent}, which it should accept, so its refusal proves nothing.',
    es: 'El servidor también rechazó {sent}, que debía aceptar, así que su rechazo no prueba nada.',
  },
  missing: {
    en: 'The server refused {sent}, which it should accept, and it accepted no {name} in the whole run.',
    es: 'El servidor rechazó {sent}, que debía aceptar, y no aceptó ningún {name} en toda la ejecución.',
  },
});

export function refusedControl(sent: string): Message {
  return texts.refusedControl({ sent: quoted(sent) });
}

function isRefusedControl({ message }: Conclusion): boolean {
  return message.key === refusedControl('').key;
}

function nameOf(line: string): string {
  return line.trim().split(/\s/)[0] ?? '';
}

/** A case that ended on the refusal of a command that the server never took. */
interface Loss {
  readonly id: string;
  readonly conclusion: Conclusion;
  readonly sent: string;
}

/** What one run has shown of each command, which is known by its first word. */
export class OwnCommands {
  private readonly taken = new Set<string>();
  private readonly refusals = new WeakMap<Evidence['events'], string>();

  note(sent: string, reply: Evidence, isTaken: boolean): void {
    if (isTaken) this.taken.add(nameOf(sent).toLowerCase());
    else this.refusals.set(reply.events, sent);
  }

  review(finished: readonly Finished[]): readonly Finished[] {
    const losses = finished.flatMap((each) => this.lossOf(each) ?? []);
    const names = new Set(losses.map(({ sent }) => nameOf(sent)));
    return [...names].reduce(
      (reviewed, name) =>
        chargedOnce(
          reviewed,
          losses.filter(({ sent }) => nameOf(sent) === name),
        ),
      finished,
    );
  }

  private lossOf({ id, settled: { conclusion }, skipped }: Finished): Loss | undefined {
    if (skipped || !conclusion || !(conclusion.verdict === 'fail' || isRefusedControl(conclusion)))
      return undefined;
    const reply = conclusion.evidence.at(-1);
    const sent = reply && this.refusals.get(reply.events);
    return sent && !this.taken.has(nameOf(sent).toLowerCase()) ? { id, conclusion, sent } : undefined;
  }
}

/** The first failure stands for all these losses. Where only controls were refused, the first of them is one. */
function chargedOnce(finished: readonly Finished[], losses: readonly Loss[]): readonly Finished[] {
  const witness = losses.find(({ conclusion }) => conclusion.verdict === 'fail') ?? losses[0];
  if (!witness) return finished;
  const required = witness.conclusion.verdict === 'blocked' ? (witness.conclusion.causes ?? []) : [];
  const charged = (id: string, conclusion: Conclusion): Conclusion => {
    const { verdict, causes = [], lostWith = [] } = conclusion;
    if (id === witness.id) {
      const message = texts.missing({ sent: quoted(witness.sent), name: quoted(nameOf(witness.sent)) });
      return verdict === 'fail' ? conclusion : { ...conclusion, verdict: 'fail', message, lostWith: causes };
    }
    const isLost = losses.some((loss) => loss.id === id);
    const requiresOne =
      verdict === 'blocked' && causes.some((cause) => losses.some((loss) => isCaseOf(cause, loss.id)));
    if (!isLost && !requiresOne) return conclusion;
    return {
      ...conclusion,
      verdict: verdict === 'fail' ? verdict : 'blocked',
      causes: [witness.id, ...causes, ...required],
      lostWith: [witness.id, ...lostWith],
    };
  };
  return finished.map((each) => {
    const { conclusion } = each.settled;
    return conclusion
      ? { ...each, settled: { ...each.settled, conclusion: charged(each.id, conclusion) } }
      : each;
  });
}
