import type { Machinery } from '../../bots/pong/bridge/round.js';
import { startBridge } from '../../bots/pong/bridge/server.js';
import { USUAL_LEVEL } from '../../bots/pong/levels.js';
import { formatTarget, parseTarget } from '../../protocol/target.js';
import { reachableAt } from '../../reference-server/announcement.js';
import type { Rules } from '../../reference-server/pong/engine.js';
import { startHost } from '../../reference-server/pong/host.js';
import { playLocally } from '../../reference-server/pong/local.js';
import { defineTexts } from '../../text/messages.js';
import type { PlayFlags } from '../flags.js';
import { chosenLanguage } from '../language.js';
import { serveUntilStopped } from '../serving.js';
import type { PongFlags } from './options.js';
import { readOptions, usualPort } from './setup.js';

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

export function machineryOf(rules: Rules, ticksPerSecond?: number): Machinery {
  return {
    settings: rules,
    playLocally: (players) => playLocally(rules, players, ticksPerSecond),
    async startHost(target, seat) {
      const { port, close } = await startHost({ ...target, rules, ticksPerSecond, seat });
      const hosts = reachableAt(target.host);
      return { addresses: (hosts.length > 0 ? hosts : ['127.0.0.1']).map((host) => ({ host, port })), close };
    },
  };
}

export async function run(address: string | undefined, flags: PlayFlags & PongFlags): Promise<void> {
  const port = await usualPort(flags.policy);
  const target = address === undefined ? undefined : formatTarget(parseTarget(address, port));
  const { rules, preferences, warnings } = await readOptions(flags.config);
  const bridge = await startBridge({
    machinery: machineryOf(rules),
    preferences,
    warnings,
    level: flags.level ?? USUAL_LEVEL,
    address: target,
    language: chosenLanguage(),
    timeoutMs: flags.timeout,
  });
  await serveUntilStopped(bridge, [
    target === undefined ? texts.open() : texts.openToJoin({ target }),
    texts.url({ url: bridge.url }),
    texts.stop(),
  ]);
}
