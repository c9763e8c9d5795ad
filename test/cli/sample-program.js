// The real frame around a command that does whatever a test asks of it.
import { explainFailure, guardProcess } from '#cli/exit';
import { gameOption, seedOption, timeoutOption } from '#cli/options';
import { createProgram } from '#cli/program';
import { DetailedError } from '#text/detailed-error';

const ACTIONS = {
  options: (options) => console.log(JSON.stringify(options)),
  refuse: () =>
    Promise.reject(new DetailedError({ key: 'bad \x1b[2J' }, [{ key: 'first' }, { key: 'second' }])),
  crash: () => Promise.reject(new Error('boom')),
  crashLater: () => void setImmediate(() => Promise.reject(new Error('boom'))),
  flood: () => {
    process.stdout.write('x'.repeat(1_000_000));
    process.exitCode = 1;
  },
};

guardProcess();
const program = createProgram();
program
  .command('sample <action>')
  .addOption(seedOption())
  .addOption(timeoutOption())
  .addOption(gameOption())
  .action((action, options) => ACTIONS[action](options));
await program.parseAsync().catch((error) => {
  process.exitCode = explainFailure(error);
});
