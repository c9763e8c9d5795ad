import { formatTarget } from '../../protocol/target.js';
import { defineTexts, type Message } from '../../text/messages.js';
import type { PlayCommand } from '../commands.js';
import type { Backend } from './bridge/round.js';
import { startBridge } from './bridge/server.js';
import { type Options, PlayerFiles, type SaveOptions } from './files/player-files.js';
import type { PongFlags } from './flags.js';
import { USUAL_LEVEL } from './levels.js';

const texts = defineTexts('pong.play', {
  open: { en: 'To play, open this in a browser:', es: 'Para jugar, abre esto en un navegador:' },
  openToJoin: {
    en: 'To join {target}, open this in a browser:',
    es: 'Para unirte a {target}, abre esto en un navegador:',
  },
  url: { en: '  {url}', es: '  {url}' },
  stop: {
    en: 'Leave this running meanwhile. Ctrl-C stops it.',
    es: 'Deja esto en marcha mientras tanto. Ctrl-C lo detiene.',
  },
});

/** The rules and their options file. They are the reference server's, so the player is given them. */
interface Engine<Rules> {
  readOptions(
    config: string | undefined,
    warn: (message: Message) => void,
  ): Promise<{ rules: Rules } & Options>;
  saveOptions: SaveOptions;
  backendOf(rules: Rules): Backend;
}

export function playWith<Rules>(engine: Engine<Rules>): PlayCommand<object, PongFlags> {
  return {
    async play({ target, flags, terminal, warn, runUntilStopped }) {
      const address = target && formatTarget(target);
      const options = await engine.readOptions(flags.config, warn);
      const bridge = await startBridge({
        backend: engine.backendOf(options.rules),
        files: new PlayerFiles(options, engine.saveOptions),
        level: flags.level ?? USUAL_LEVEL,
        address,
        language: terminal.language,
        timeoutMs: flags.timeout,
      });
      const announcement = [
        address === undefined ? texts.open() : texts.openToJoin({ target: address }),
        texts.url({ url: bridge.url }),
        texts.stop(),
      ];
      await runUntilStopped({ announcement, close: () => bridge.close() });
      return 'ok';
    },
  };
}
