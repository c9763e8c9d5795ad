import type { Answer } from '../../bots/ruleta/answer.js';
import { soundsRefused } from '../../protocol/ruleta/meaning.js';
import type { Message } from '../../protocol/text.js';
import { fail, failBecause, NotApplicable } from '../case.js';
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

function tookEffect(answer: Answer): boolean {
  return answer.gains.length > 0 || (!!answer.reply.opening?.unmistakable && !answer.before);
}

/**
 * By meaning: the prefix and the words have clauses of their own. `control` is the answer to the
 * same command where it is right. It tells a refusal in unknown words from an acceptance.
 */
export function isRefusal(bench: Bench, answer: Answer, control?: Answer): boolean {
  const { headline, skeleton } = answer;
  if (!headline || tookEffect(answer)) return false;
  if (bench.remote.habits.playedHeadlines.has(skeleton) && (answer.panel || headline.cues.has('miss')))
    return false;
  if (control?.skeleton === skeleton && control.headline?.prefix?.says === headline.prefix?.says)
    return false;
  if (headline.prefix?.says === 'err') return answer.stance === 'refused';

  const { cues } = headline;
  if (cues.has('miss') && answer.before) return false;
  if (soundsRefused(answer.reply)) return true;
  const soundsCarriedOut = (['accepted', 'hit', 'won', 'lost', 'waiting'] as const).some((cue) =>
    cues.has(cue),
  );
  return !soundsCarriedOut && (answer.stance === 'unclear' ? !answer.panel : control !== undefined);
}

export function mustRefuse(bench: Bench, answer: Answer, control?: Answer): void {
  mustAnswer(answer);
  const message: Message = tookEffect(answer) ? findings.tookEffect() : findings.notRefused();
  if (!isRefusal(bench, answer, control)) fail(message, answer);
}

/** Where the ordinary form of a rule has failed, its edge would only fail for the same reason. */
export function unlessFailed(bench: Bench, ...causes: Parameters<Bench['needs']>): void {
  if (causes.some((cause) => bench.hasFailed(cause))) throw new NotApplicable();
}

/** Gives the case up if the letter may have met the silence that `solo.miss` has been charged with. */
export function unlessSilentMiss(bench: Bench, answer: Answer): Answer {
  if (answer.missing === 'silent') unlessFailed(bench, 'solo.miss');
  return answer;
}
