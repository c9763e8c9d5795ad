import { Avoided } from '../../journal.js';
import type { Answer } from '../answer.js';
import type { Party } from '../party.js';
import type { Remote } from '../remote.js';
import type { FirstContact } from './first-contact.js';
import { type Spelt, spellingsOf } from './spellings.js';

/** One try at talking to the server under one framing. */
export class Trial {
  readonly remote: Remote;

  constructor(
    readonly party: Party,
    readonly contact: FirstContact,
    /** Try other spellings than the statement's, at the price of sending unknown commands. */
    readonly wide: boolean,
  ) {
    this.remote = party.remote;
  }

  /** Leaves in the dialect the first spelling that works, or else the one that was there. */
  async findSpelling(
    name: Spelt,
    works: () => Promise<boolean>,
    wide: boolean = this.wide,
  ): Promise<boolean> {
    const { commands } = this.remote.dialect;
    const before = commands[name];
    const heard = this.party.clients
      .flatMap((client) => client.history)
      .map((answer: Answer) => answer.reply.text);
    const spellings = spellingsOf(
      name,
      this.remote,
      [this.contact.greeting.reply.text, ...heard].join('\n'),
      wide,
    );
    for (const template of new Set(
      before === null || spellings.length === 0 ? spellings : [before, ...spellings],
    )) {
      commands[name] = template;
      try {
        if (await works()) return true;
      } catch (error) {
        if (error instanceof Avoided) continue;
        Object.assign(commands, { [name]: before });
        throw error;
      }
    }
    Object.assign(commands, { [name]: before });
    return false;
  }
}
