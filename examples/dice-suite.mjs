// An assignment with ruleta's accounts and another game. Try it: ruleta-bench conformance --game ./dice-suite.mjs localhost
//
//   DADO   "+Ok. Ha salido un N", with N from 1 to 6. It is refused to a client that has not logged in
import { check, defineSuite } from 'ruleta-bench';

export default defineSuite({
  name: 'dados',
  port: 2000,
  extends: 'login',
  clauses: {
    'die.throw': { must: 'answer DADO with a number from 1 to 6', weight: 3 },
    'die.login': 'refuse DADO to a client that has not logged in',
  },
  cases: [
    check('die.throw/in-range', 'Each throw is from 1 to 6', async (bench) => {
      const ana = await bench.client();
      for (let throws = 0; throws < 5; throws++) (await ana.ask('DADO')).mustMatch(/salido un [1-6]\b/i);
    }),

    check('die.login/guest', 'A guest cannot throw', { requires: ['die.throw'] }, async (bench) => {
      const control = await (await bench.client()).ask('DADO');
      (await (await bench.guest()).ask('DADO')).mustBeRefused({ control });
    }),
  ],
});
