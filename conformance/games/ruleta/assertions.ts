import type { Answer } from '../../../protocol/ruleta/client/answer.js';
import { isRefusal as refuses, tookEffect } from '../../../protocol/ruleta/client/refusal.js';
import { Setback } from '../../../protocol/ruleta/client/setback.js';
import { fail, failBecause, type Message } from '../../kit/engine.js';
import type { Bench } from './bench.js';
import { findings, hints } from './findings.js';

export function mustAnswer(answer: Answer): void {
  const echoed = answer.sent !== '' && answer.reply.text.includes(answer.sent);
  if (answer.missing === 'silent')
    failBecause(hints.silence(), echoed ? findings.onlyEcho() : findings.silent(), answer);
  if (answer.missing === 'closed') failBecause(hints.closed(), findings.closed(), answer);
}

export function mustAccept(answer: Answer): void {
  mustAnswer(answer);
  if (!answer.taken) fail(findings.refused(), answer);
}

export function isRefusal({ remote }: Bench, answer: Answer, control?: Answer): boolean {
  return refuses(remote.habits, answer, control);
}

export function mustRefuse(bench: Bench, answer: Answer, control?: Answer): void {
  mustAnswer(answer);
  // Among news of other cases' clients, words of no known meaning may be more of it. It is tried again alone.
  if (bench.isInCompany && answer.stance === 'unclear' && answer.reply.notices.length > 0)
    throw new Setback('connect', [answer]);
  const message: Message = tookEffect(answer) ? findings.tookEffect() : findings.notRefused();
  if (!isRefusal(bench, answer, control)) fail(message, answer);
}
