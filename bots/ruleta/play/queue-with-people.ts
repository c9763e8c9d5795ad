import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import { type Client, hasOpening } from '../../../protocol/ruleta/client/client.js';
import type { Party } from '../../../protocol/ruleta/client/party.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import type { FirstContact } from '../../../protocol/ruleta/discovery/first-contact.js';
import { Trial } from '../../../protocol/ruleta/discovery/trial.js';
import { says } from '../../../protocol/ruleta/meaning.js';
import type { Panel } from '../../../protocol/ruleta/panel.js';
import { defineTexts, type Message } from '../../../text/messages.js';
import type { Context } from './context.js';
import { anyHasUnread } from './people.js';
import { GamesStopped } from './stop-reason.js';

const texts = defineTexts('bots.gathering', {
  nobodyCame: {
    en: 'No game started in {seconds} s: the empty seats were not taken.',
    es: 'No empezó ninguna partida en {seconds} s: nadie ocupó los asientos libres.',
  },
});

export interface StartedTable {
  readonly bots: readonly Client[];
  readonly opening: Panel;
}

/** Queues bots for a table that people complete. The people may be in the queue already. */
export class QueueWithPeople {
  private spelt = false;

  constructor(
    private readonly context: Context,
    private readonly contact: FirstContact,
    /** Tells the people to join, with this command. */
    private readonly invite: (command: string) => Message,
  ) {}

  async takeSeats(
    party: Party,
    members: readonly Client[],
    note: (message: Message) => void,
  ): Promise<StartedTable> {
    const bots: Client[] = [];
    for (const client of members) {
      if (openingFor(bots)) break;
      await this.join(party, client);
      bots.push(client);
    }
    const [first] = bots;
    if (first && !openingFor(bots)) note(this.invite(party.seating.request(first)));
    const opening = await this.awaitStart(bots);
    for (const bot of bots) {
      party.seating.forget(bot);
      bot.begin('table', opening);
    }
    return { bots, opening };
  }

  /** Discovery has left the group game alone, so the first request also finds how it is spelt. */
  private async join(party: Party, client: Client): Promise<void> {
    const answers: Answer[] = [];
    const joins = async (): Promise<boolean> => {
      answers.push(await party.seating.join(client, !this.spelt));
      return client.phase === 'waiting' || client.phase === 'table';
    };
    const joined = this.spelt
      ? await joins()
      : await new Trial(party, this.contact, true).findSpelling('group', joins);
    if (!joined) throw new Setback('join', answers.slice(0, 1));
    this.spelt = true;
  }

  private async awaitStart(bots: readonly Client[]): Promise<Panel> {
    const { patienceMs, signal, remote } = this.context;
    const deadline = performance.now() + patienceMs;
    for (;;) {
      const started = openingFor(bots) !== undefined;
      if (!started && (performance.now() > deadline || !(await anyHasUnread(bots, deadline, signal)))) {
        const messages = [texts.nobodyCame({ seconds: Math.round(patienceMs / 1000) })];
        throw new GamesStopped({ kind: 'deserted', messages });
      }
      const expectation = { kind: 'start', until: hasOpening, linger: true, patienceMs: remote.pace.briefMs };
      const heard = await Promise.all(bots.map((bot) => bot.hear(expectation)));
      const lost = heard.find((answer) => answer.closed);
      if (lost) throw new Setback('letter', [lost]);
      const opening = openingFor(bots);
      if (opening) return opening;
    }
  }
}

function openingFor(bots: readonly Client[]): Panel | undefined {
  const starts = ({ opening, reply }: Answer): boolean =>
    !!opening && (hasOpening(reply) || says(reply, 'started'));
  return bots.flatMap((bot) => bot.history).findLast(starts)?.opening;
}
