// A suite for a small line protocol. Try it: ruleta-bench conformance --game ./suite.mjs
//
//   (on connecting)   BANK 1
//   OPEN name         OK, with 100 coins. The account lasts as long as the connection
//   BALANCE           BALANCE n
//   PAY name n        OK, and the payee gets PAID payer n
//   QUIT              BYE, and the server closes
//   anything wrong    ERR and a reason
import { check, defineSuite } from 'ruleta-bench';
import { bank } from './server.mjs';

const REFUSAL = /^ERR\b/;

const clauses = {
  'account.open': 'open one account for each name, with 100 coins',
  'pay.moves': { must: 'move the money, and tell only the payee', weight: 2 },
  'pay.funds': {
    must: { en: 'refuse an overdraft', es: 'rechazar un descubierto' },
    hint: { en: 'Compare with the balance first.', es: 'Compara antes con el saldo.' },
  },
  'command.unknown': 'refuse what it does not know, and go on',
  quit: 'say BYE to QUIT, and close',
};

const cases = [
  check('account.open/balance', 'A new account holds 100 coins', async (bench) => {
    const ana = await bench.client();
    (await ana.ask('BALANCE')).mustBe('BALANCE 100');
  }),

  check('account.open/taken', 'A name that is in use is refused', async (bench) => {
    const [ana, guest] = [await bench.client(), await bench.guest()];
    const taken = await guest.ask(`OPEN ${ana.name}`);
    taken.mustBeRefused({ control: await guest.ask(`OPEN ${guest.name}`) });
  }),

  check('pay.moves/balances', 'A payment changes both balances', async (bench) => {
    const [ana, bob] = [await bench.client(), await bench.client()];
    (await ana.ask(`PAY ${bob.name} 30`)).mustBe('OK');
    (await ana.ask('BALANCE')).mustBe('BALANCE 70');
    (await bob.ask('BALANCE')).mustBe('BALANCE 130');
  }),

  check('pay.moves/told', 'The payee is told, and nobody else', async (bench) => {
    const [ana, bob, eva] = [await bench.client(), await bench.client(), await bench.client()];
    await ana.ask(`PAY ${bob.name} 5`);
    await bob.mustBeTold(`PAID ${ana.name} 5`);
    await eva.mustNotBeTold(/^PAID/);
  }),

  check(
    'pay.funds/too-much',
    'Paying 101 is refused',
    { requires: ['pay.moves/balances'] },
    async (bench) => {
      const [ana, bob] = [await bench.client(), await bench.client()];
      const tooMuch = await ana.ask(`PAY ${bob.name} 101`);
      const all = await ana.ask(`PAY ${bob.name} 100`);
      tooMuch.mustBeRefused({ control: all });
    },
  ),

  check('command.unknown/word', 'An unknown word is refused', async (bench) => {
    const ana = await bench.client();
    const junk = await ana.ask('DANCE');
    junk.mustBeRefused({ control: await ana.ask('BALANCE') });
  }),

  check('quit/closes', 'QUIT ends the connection', async (bench) => {
    const ana = await bench.client();
    (await ana.ask('QUIT')).mustBe('BYE');
    await ana.mustClose();
  }),
];

// The rules as pure functions. From them come the fuzzing and the load.
const model = {
  players: 2,
  start: (players) => players.map(({ name }) => ({ name, balance: 100 })),

  moves(accounts, { number }) {
    const [own, other] = [accounts[number], accounts[1 - number]];
    return ['BALANCE', 'DANCE', ...[1, 40, own.balance + 1].map((amount) => `PAY ${other.name} ${amount}`)];
  },

  rule(accounts, { number }, command) {
    const [own, other] = [accounts[number], accounts[1 - number]];
    const ruling = (clause, outcome) => ({ clause, outcomes: [outcome] });
    if (command === 'BALANCE') return ruling('pay.moves', { reply: `BALANCE ${own.balance}` });
    if (command === 'DANCE') return ruling('command.unknown', { reply: REFUSAL });

    const [, payee, digits] = /^PAY (\S+) ([1-9]\d*)$/.exec(command) ?? [];
    if (payee !== other.name) return undefined;
    const amount = Number(digits);
    if (amount > own.balance) return ruling('pay.funds', { reply: REFUSAL });
    return ruling('pay.moves', {
      reply: 'OK',
      tells: { [1 - number]: `PAID ${own.name} ${amount}` },
      next: () =>
        accounts.map((each) => ({ ...each, balance: each.balance + (each === own ? -amount : amount) })),
    });
  },
};

export default defineSuite({
  name: 'bank',
  port: 7070,
  login: { greeting: /^BANK\b/, steps: (name) => [[`OPEN ${name}`, 'OK']] },
  refusal: REFUSAL,
  unasked: /^PAID /,
  clauses,
  cases,
  model,
  server: bank,
});
