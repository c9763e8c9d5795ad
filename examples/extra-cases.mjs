// Two rules more for ruleta. Try it: ruleta-bench conformance --cases ./extra-cases.mjs localhost
//
//   PISTA   in an individual game: "+Ok. La frase tiene N palabras". With no game it is refused
//   PASAR   at a table: the player on turn gives the turn up, and the others get "+Ok. NAME pasa"
import { check, defineCases } from 'ruleta-bench';

export default defineCases({
  clauses: {
    'solo.hint': {
      must: {
        en: 'answer PISTA, in an individual game, with "+Ok. La frase tiene N palabras"',
        es: 'responder a PISTA, en una partida individual, con "+Ok. La frase tiene N palabras"',
      },
      weight: 2,
    },
    'group.pass': {
      en: 'let the player on turn pass with PASAR, and send the others "+Ok. NAME pasa"',
      es: 'dejar pasar con PASAR a quien tiene el turno, y enviar a los demás "+Ok. NOMBRE pasa"',
    },
  },
  cases: [
    check('solo.hint/words', 'PISTA says how many words the phrase has', async (bench) => {
      const ana = await bench.soloGame();
      const words = ana.panel.split(/ +/).length;
      (await ana.ask('PISTA')).mustBe(`+Ok. La frase tiene ${words} palabras`);
    }),

    check(
      'solo.hint/no-game',
      'PISTA is refused with no game',
      { requires: ['solo.hint/words'] },
      async (bench) => {
        const [ana, bob] = [await bench.soloGame(), await bench.client()];
        const control = await ana.ask('PISTA');
        (await bob.ask('PISTA')).mustBeRefused({ control });
      },
    ),

    check('group.pass/on-turn', 'PASAR gives the turn to another, who is told', async (bench) => {
      const table = await bench.table();
      const [ana, bob] = [await table.onTurn(), await table.offTurn()];
      const reply = (await ana.ask('PASAR')).mustBeAccepted();
      await bob.mustBeTold(`${ana.name} pasa`);
      if ((await table.play()) === ana) bench.fail('After PASAR, the same player still had the turn.', reply);
    }),
  ],
});
