import t from 'tap';
import { Journal } from '#protocol/journal';

function journalOf(...steps) {
  const journal = new Journal();
  for (const [client, text] of steps) {
    const act = {
      kind: 'sent',
      text,
      shape: text,
      situation: text?.split(' ')[0],
      client,
      log: [],
      position: 0,
    };
    if (text) journal.noteAct(act);
    else journal.noteAnswer(client);
  }
  journal.noteLoss();
  return journal;
}

const USUAL = [['a', 'USUARIO uno'], ['a'], ['a', 'PASSWORD x'], ['a'], ['a', 'SALIR'], ['a']];

t.test('among simultaneous commands, a death is put down to the unusual one', async (t) => {
  const journal = journalOf(...USUAL, ['b', 'USUARIO dos'], ['c', 'HOLA'], ['b'], ['b', 'PASSWORD y']);
  t.equal(journal.suspect('died').text, 'HOLA');
  t.notOk(journal.killers.hasOutlived(journal.suspect('died')));
});

t.test('a command that is answered and then kills has not been survived', async (t) => {
  const journal = journalOf(...USUAL, ['b', 'VOCAL a'], ['b']);
  t.equal(journal.suspect('died').text, 'VOCAL a');
  const act = journal.suspect('died');
  journal.killers.noteDeath(act);
  t.notOk(journal.killers.isLethal(act), 'once may be chance');
  journal.killers.noteDeath(act);
  t.ok(journal.killers.isLethal(act));
});

t.test('a command that was survived before stays in use', async (t) => {
  const journal = journalOf(...USUAL, ['b', 'USUARIO uno'], ['b'], ['b', 'PASSWORD x']);
  t.ok(journal.killers.hasOutlived(journal.suspect('died')));
  const act = journal.suspect('died');
  journal.killers.noteDeath(act);
  journal.killers.noteDeath(act);
  t.notOk(journal.killers.isLethal(act));
});

t.test('silence shows a hang only when several clients miss answers that used to come', async (t) => {
  const ignoring = (...steps) => {
    const journal = journalOf(...USUAL, ...steps);
    for (const [client] of steps) journal.noteSilence(client, false);
    return journal;
  };
  t.notOk(ignoring(['b', 'USUARIO dos']).ignoresItsClients);
  t.notOk(ignoring(['b', 'HOLA'], ['c', 'HOLA']).ignoresItsClients);
  const journal = ignoring(['b', 'USUARIO dos'], ['c', 'PASSWORD y']);
  t.ok(journal.ignoresItsClients);
  journal.noteAnswer('b');
  t.notOk(journal.ignoresItsClients);
});

t.test('what has killed only after a dropped session is still sent where there was none', async (t) => {
  const { killers } = new Journal();
  const input = (isAfterADrop) => ({ shape: 'PARTIDA-INDIVIDUAL', situation: 'solo@guest', isAfterADrop });
  killers.noteDeath(input(true));
  killers.noteDeath(input(true));
  t.strictSame([killers.isLethal(input(true)), killers.isLethal(input(false))], [true, false]);
  killers.noteDeath(input(false));
  t.ok(killers.isLethal(input(false)));
});
