// An assignment with ruleta's accounts and another game. Try it: ruleta-bench conformance --game ./dice-suite.mjs localhost
import { check, defineSuite } from 'ruleta-bench';

export default defineSuite({
  name: 'dados',
  port: 2000,
  extends: 'login',
  commands: { DADO: 'Throws a die. It is refused to a client that has not logged in.' },
  rules: ['A throw is answered with "+Ok. Ha salido un N", with N from 1 to 6.'],
  sample: [['DADO', '+Ok. Ha salido un 4']],
  clauses: {
    'die.throw': { must: 'answer DADO with a number from 1 to 6', weight: 3 },
    'die.login': 'refuse DADO to a client that has not logged in',
  },
  cases: [
    check('die.throw/in-range', 'Each throw is from 1 to 6', async (bench) => {
      const ana = await bench.client();
      for (let throws = 0; throws < 5; throws++) (await ana.ask('DADO')).mustMatch(/salido un [1-6]\b/i);
    }),

    check('die.login/guest', 'A guest cannot throw', async (bench) => {
      const control = await (await bench.client()).ask('DADO');
      (await (await bench.guest()).ask('DADO')).mustBeRefused({ control });
    }),
  ],
});
