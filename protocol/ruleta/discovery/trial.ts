import { Avoided, ignoreAvoided } from '../../journal.js';
import type { Answer } from '../client/answer.js';
import type { Client } from '../client/client.js';
import { JUNK, keywordOf, type Spelt } from '../client/dialect.js';
import type { Party } from '../client/party.js';
import { type Ability, lacking } from '../client/profile.js';
import type { Remote } from '../client/remote.js';
import { assumeDialect } from './assume.js';
import type { FirstContact } from './first-contact.js';
import { spellingsOf } from './spellings.js';

/** One step of discovery, with clients of its own. */
export class Trial {
  readonly remote: Remote;
  /** The last search left out a spelling because it kills the server. */
  private avoided = false;

  constructor(
    readonly party: Party,
    readonly contact: FirstContact,
    /** Try other spellings than the statement's, at the price of sending unknown commands. */
    readonly wide: boolean,
  ) {
    this.remote = party.remote;
  }

  spell(name: Spelt, template: string | null): void {
    assumeDialect(this.remote, { commands: { ...this.remote.dialect.commands, [name]: template } });
  }

  /** Some servers say "+Ok." to anything. It sends an unknown command, so it is asked only where there is doubt. */
  async saysThatToJunk(answer: Answer, client?: Client): Promise<boolean> {
    const asker = client ?? (await this.party.guest());
    const junk = asker.open ? await asker.ask(JUNK, { kind: 'unknown' }).catch(ignoreAvoided) : undefined;
    if (!client) await this.party.dismiss(asker);
    return junk?.skeleton === answer.skeleton;
  }

  private metAClose(template: string): boolean {
    const isIt = (answer?: Answer): boolean =>
      answer?.missing === 'closed' && answer.sent.startsWith(keywordOf(template));
    return this.party.clients.some(({ history }) => isIt(history.at(-1)));
  }

  /** Every route to this ability is closed, as these answers show. */
  lack(root: Ability, answers: readonly Answer[]): void {
    const why = this.avoided && answers.length === 0 ? 'died' : 'shown';
    this.remote.profile = lacking(this.remote.profile, root, { root, why, answers, log: this.party.log });
  }

  /** Leaves in the dialect the first spelling that works, or else the one that was there. */
  async findSpelling(
    name: Spelt,
    works: () => Promise<boolean>,
    wide: boolean = this.wide,
  ): Promise<boolean> {
    const before = this.remote.dialect.commands[name];
    this.avoided = false;
    const tries = (): Promise<boolean> =>
      works().catch((error: unknown) => {
        if (!(error instanceof Avoided)) throw error;
        this.avoided = true;
        return false;
      });
    // The dialect file says that there is none. The statement's spelling is sent only to have the evidence.
    if (before === null) return tries().then(() => false);

    const heard = [this.contact.greeting, ...this.party.clients.flatMap((client) => client.history)];
    const menus = heard.map(({ reply }) => reply.text).join('\n');
    let found = false;
    this.remote.journal.isGuessing = true;
    try {
      for (const template of new Set([before, ...spellingsOf(name, this.remote, menus, wide)])) {
        this.spell(name, template);
        // A server that closes on the last spelling may have done so as this one was on its way.
        found = (await tries()) || (template !== before && this.metAClose(template) && (await tries()));
        if (found) break;
      }
      return found;
    } finally {
      this.remote.journal.isGuessing = false;
      if (!found) this.spell(name, before);
    }
  }
}
