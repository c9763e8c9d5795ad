// A right server for the bank's protocol. `node server.mjs [PORT]` runs it by itself.
import { realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export function bank() {
  const accounts = new Map();

  function open(account, name) {
    if (account.name || !/^[a-z]{1,16}$/.test(name) || accounts.has(name)) return 'ERR cannot open it';
    accounts.set(name, Object.assign(account, { name }));
    return 'OK';
  }

  function pay(payer, payee, amount) {
    if (!payee || payee === payer) return 'ERR no such payee';
    if (amount > payer.balance) return 'ERR not enough money';
    payer.balance -= amount;
    payee.balance += amount;
    payee.tell(`PAID ${payer.name} ${amount}`);
    return 'OK';
  }

  function answer(account, line) {
    if (line.startsWith('OPEN ')) return open(account, line.slice(5));
    if (!account.name) return 'ERR open an account first';
    if (line === 'BALANCE') return `BALANCE ${account.balance}`;
    const [, payee, amount] = /^PAY (\S+) ([1-9]\d*)$/.exec(line) ?? [];
    return payee ? pay(account, accounts.get(payee), Number(amount)) : 'ERR unknown command';
  }

  return (socket) => {
    const account = { balance: 100, tell: (line) => socket.writable && socket.write(`${line}\n`) };
    socket.on('close', () => accounts.delete(account.name));
    account.tell('BANK 1');
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => (line === 'QUIT' ? socket.end('BYE\n') : account.tell(answer(account, line))));
  };
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url))
  createServer({ noDelay: true }, bank()).listen(Number(process.argv[2] ?? 7070), '127.0.0.1');
