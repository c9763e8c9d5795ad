import t from 'tap';
import { selectorOf } from '#conformance/engine/selection';
import { casesFor } from '#conformance/games/ruleta/catalogue';
import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';
import { hasGrade } from '#reports/coverage';
import { say } from '#text/messages';
import { SERVERS } from '../../../servers/all.js';
import { judge, judgedShare, withVerdict } from '../../../support/judge.js';

const named = (id) => SERVERS.find((server) => server.id === id);
const IDS = casesFor(STATEMENT_FIGURES).map(({ id }) => id);
const only = (...globs) => ({ selects: selectorOf(globs, IDS) });

t.jobs = 3;

t.test('by address, the range holds the grade that a launch gives', async (t) => {
  const server = named('server.survives/enye');
  const [byAddress, launched] = await Promise.all([judge(server), judge({ ...server, restarts: true })]);
  const { points, unjudged, provisional } = byAddress.grade;
  t.ok(provisional);
  t.ok(points <= launched.grade.points && launched.grade.points <= points + unjudged, 'it holds it', {
    byAddress: byAddress.grade.points,
    launched: launched.grade.points,
  });
  t.ok(judgedShare(byAddress) > 0.7, 'most of it is judged');
  t.match(launched.grade, { unjudged: 0, provisional: false });
});

t.test('each cause of death is named, and its id repeats it', async (t) => {
  const server = named('unfinished/dies-in-two-ways');
  const deaths = withVerdict(await judge(server, only('command.malformed', 'solo.invalid-letter')), 'fail');
  t.match(deaths.map(({ message }) => say(message, 'en')).sort(), {
    length: 2,
    0: /CONSONANTE ñ/,
    1: /“USUARIO”/,
  });
  for (const { id, message } of deaths) {
    for (const restarts of [true, false]) {
      const again = withVerdict(await judge({ ...server, restarts }, only(id)), 'fail');
      t.strictSame(
        again.map((death) => [death.id, say(death.message, 'en')]),
        [[id, say(message, 'en')]],
        `${id}, ${restarts ? 'launched' : 'by address'}`,
      );
    }
  }
});

t.test('a death in a run of one case gives no grade', async (t) => {
  const findings = await judge(named('server.survives/enye'), only('solo.invalid-letter/enye'));
  t.equal(findings.stopped, 'server-lost');
  t.notOk(hasGrade(findings));
});
