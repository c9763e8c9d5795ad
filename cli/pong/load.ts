import { PongLoad } from '../../conformance/games/pong/load/index.js';
import type { Sample } from '../../load/meter.js';
import { defineTexts, UserError } from '../../text/messages.js';
import type { LoadFlags } from '../flags.js';
import { performJudgedRun } from '../judged-run.js';
import { tell } from '../language.js';
import { asLoadRun, planOf } from '../load-run.js';
import { policyFor } from './policy.js';
import { pongVenue } from './venue.js';

const USUAL_STRANGERS = 10;

const texts = defineTexts('pong.runLoad', {
  live: { en: '{rate} states/s, lag {lag} ms', es: '{rate} estados/s, retardo {lag} ms' },
  noRate: {
    en: '--rate is not an option of pong: the host sets the pace. --bots sets how many strangers knock.',
    es: '--rate no es una opción de pong: el ritmo lo marca el anfitrión. --bots fija cuántos desconocidos llaman.',
  },
});

function live({ movesPerSecond: rate, latency }: Sample): string {
  return tell(texts.live({ rate, lag: latency ? Math.ceil(latency.p50Ms) : '–' }));
}

export async function run(address: string | undefined, flags: LoadFlags): Promise<void> {
  if (flags.rate !== undefined) throw new UserError(texts.noRate());
  const policy = await policyFor(flags.game, flags.policy);
  const load = new PongLoad(planOf(flags, USUAL_STRANGERS));
  await performJudgedRun({
    ...asLoadRun(load, flags, live),
    address,
    policy,
    venue: pongVenue(policy.figures.port),
  });
}
