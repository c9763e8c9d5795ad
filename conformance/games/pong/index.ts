import { DEFAULT_PORT, SETTINGS_BYTES } from '../../../protocol/pong/figures.js';
import { decodeSettings, isPlayable } from '../../../protocol/pong/frames.js';
import { defineTexts, type Suite, UserError } from '../../kit/engine.js';
import { RUBRIC } from './rubric.js';

const USUAL_STRANGERS = 10;

const texts = defineTexts('pong.runLoad', {
  live: { en: '{rate} states/s, lag {lag} ms', es: '{rate} estados/s, retardo {lag} ms' },
  noRate: {
    en: '--rate is not an option of pong: the host sets the pace. --bots sets how many strangers knock.',
    es: '--rate no es una opción de pong: el ritmo lo marca el anfitrión. --bots fija cuántos desconocidos llaman.',
  },
});

export const pong: Suite = {
  name: 'pong',
  rubric: RUBRIC,
  figures: { port: DEFAULT_PORT },
  // A host speaks first, in bytes that are no text. The question is for a web server, which then gives itself away.
  signature: {
    questions: ['PING\n'],
    matches: (heard) =>
      heard.length >= SETTINGS_BYTES &&
      heard.subarray(0, SETTINGS_BYTES).includes(0) &&
      isPlayable(decodeSettings(heard)),
  },

  async conformance() {
    const { CASES } = await import('./catalogue.js');
    const { runPongSuite } = await import('./suite.js');
    return { cases: CASES, judge: (setup) => runPongSuite(setup) };
  },

  async statement() {
    const { CASES } = await import('./catalogue.js');
    return {
      pages: ['docs/pong/protocol.md'],
      explains: CASES.map(({ id }) => id),
      samples: ['settings.frame/first'],
    };
  },

  async load({ bots = USUAL_STRANGERS, seconds, rate }) {
    if (rate !== null) throw new UserError(texts.noRate());
    const { pongLoad } = await import('./load/index.js');
    return {
      ...pongLoad({ bots, seconds, rate }),
      describe: ({ movesPerSecond, latency }) =>
        texts.live({ rate: movesPerSecond, lag: latency ? Math.ceil(latency.p50Ms) : '–' }),
    };
  },
};
