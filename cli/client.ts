import type { LaunchedServer } from '../conformance/launch/launch-server.js';
import { repeated } from '../settings/flags.js';
import { defineTexts, UserError } from '../text/messages.js';
import { EXIT } from './exit.js';
import { type Game, needed } from './game-option.js';
import { addJudgedAction } from './judged-command.js';
import type { JudgedFlags, JudgedRun } from './judged-run.js';
import { tell } from './language.js';
import { onlyOption, option } from './options.js';
import type { CommandDeclaration } from './program.js';

const texts = defineTexts('client', {
  description: {
    en: 'judge a console client and print its grade',
    es: 'evalúa un cliente de consola y muestra su nota',
  },
  launch: {
    en: 'start the client with this command, in which {{host}} and {{port}} are filled in',
    es: 'arranca el cliente con este comando, en el que se rellenan {{host}} y {{port}}',
  },
  or: {
    en: 'another command to try if that one does not connect where it is told; may be repeated',
    es: 'otro comando que probar si ese no se conecta adonde se le dice; se puede repetir',
  },
  server: {
    en: 'also try it against the server that this command starts',
    es: 'lo prueba también contra el servidor que arranca este comando',
  },
  noLaunch: {
    en: 'Say how to start the client, as in --launch "java Cliente {{host}}".',
    es: 'Indica cómo se arranca el cliente, como en --launch "java Cliente {{host}}".',
  },
});

interface ClientFlags extends JudgedFlags {
  readonly or?: readonly string[];
  readonly server?: string;
}

async function prepare(game: Game<ClientFlags>): Promise<JudgedRun | undefined> {
  const { flags, suite, policy } = game;
  const { launch, or = [], server: serverCommand } = flags;
  if (!launch?.trim()) throw new UserError(texts.noLaunch());
  const { cases, judge } = await needed(game, suite.client).load();
  const { selectorOf } = await import('../conformance/engine/selection.js');
  const selects = selectorOf(
    flags.only,
    cases.map(({ id }) => id),
  );
  const code = await (await import('../conformance/launch/own-network.js')).rerunInOwnNetwork();
  if (code !== undefined) {
    process.exitCode = code ?? EXIT.notJudged;
    return undefined;
  }

  const { port } = policy.figures;
  let server: LaunchedServer | undefined;
  const startServer = async (command: string) => {
    const { launchServer } = await import('../conformance/launch/launch-server.js');
    server ??= await launchServer(command, { preferredPort: port, signature: suite.signature });
    return server.target;
  };
  return {
    ownFlags: { server: serverCommand },
    subject: {
      kind: 'launched',
      target: { host: '127.0.0.1', port },
      revive: async () => undefined,
      launch: () => null,
      close: async () => server?.stop(),
    },
    judge: (setup) =>
      judge({
        ...setup,
        selects,
        commands: [launch, ...or],
        startServer: serverCommand === undefined ? undefined : () => startServer(serverCommand),
      }),
  };
}

export const client: CommandDeclaration = (program) => {
  const command = program
    .command('client')
    .description(tell(texts.description()))
    .addOption(option('--launch <cmd>', texts.launch()))
    .addOption(option('--or <cmd>', texts.or()).argParser(repeated))
    .addOption(option('--server <cmd>', texts.server()))
    .addOption(onlyOption('client.push'));
  return { command, complete: () => addJudgedAction(command, 'client', prepare) };
};
