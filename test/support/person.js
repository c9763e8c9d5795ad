import { Solver } from '#bots/ruleta/solver/solver';
import { DEFAULT_TIMEOUT_MS } from '#protocol/pace';
import { Party } from '#protocol/ruleta/client/party';
import { Remote } from '#protocol/ruleta/client/remote';
import { Discovery } from '#protocol/ruleta/discovery/discover';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { botsAt } from './bots.js';

/** Someone who is logged in, and of whom the bots know nothing. */
export async function personAt({ port }) {
  const target = { host: '127.0.0.1', port };
  const remote = new Remote({
    solver: new Solver(),
    target,
    timeoutMs: DEFAULT_TIMEOUT_MS,
    figures: STATEMENT_FIGURES,
    without: ['group'],
  });
  await (await Discovery.begin(remote, async () => 'alive')).upTo('solo');
  return new Party(remote).member('fresh');
}

/**
 * Plays with two bots. The person joins when they invite, and sends the next of `commands` each time that they
 * say that they are waiting. `said` has the text of the answer to each.
 */
export async function playWithBots(server, person, commands, { wishes, ...options } = {}) {
  const pending = [...commands];
  const said = [];
  const notes = [];
  let acting = Promise.resolve();
  const send = (text) => {
    acting = acting.then(async () => {
      const answer = await person.ask(text, { kind: 'person' });
      said.push(answer.reply.text);
      if (
        /repetid|\bya (?:se )?ha/i.test(answer.reply.text) &&
        answer.stance !== 'accepted' &&
        pending.length > 0
      )
        send(pending.shift());
    });
  };
  const note = ({ key }) => {
    notes.push(key);
    if (key === 'bots.session.invitation') void person.joinGroup('PARTIDA-GRUPO', { optional: true });
    if (key === 'bots.people.waiting' && pending.length > 0) send(pending.shift());
  };
  const spectator = { game: () => ({ start() {}, move() {}, note }), end() {} };
  const session = await botsAt(server, { mode: 'group', bots: 2, ...wishes }, { spectator, ...options });
  await acting;
  return { ...session, said, notes };
}
