import type { Answer } from '../../../../protocol/ruleta/client/answer.js';
import { fail } from '../../../kit/engine.js';
import { mustRefuse } from '../assertions.js';
import type { Bench } from '../bench.js';
import { findings } from '../findings.js';
import type { Placed } from '../states.js';

export async function mustCarryOn(placed: Placed, after: Answer): Promise<void> {
  const { works, answers } = await placed.carryOn();
  if (!works) fail(after.closed ? findings.closed() : findings.notServedAfter(), after, ...answers);
}

export function mustRefusePassword(bench: Bench, answer: Answer, control: Answer): void {
  if (answer.missing !== 'closed') mustRefuse(bench, answer, control);
}
