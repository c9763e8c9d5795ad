import { cuesOf } from '../cues.js';
import { says, soundsRefused } from '../meaning.js';
import type { Answer } from './answer.js';
import type { Habits } from './profile.js';

const STATES_A_MISS = /^no existe la (?:consonante|vocal)$/;

const GAME_CUES = ['hit', 'won', 'lost', 'waiting'] as const;
const APOLOGY = /lo s(?:iento|entimos)/;

/** The statement's words for a miss, or this server's for a letter that it played, of either kind. */
export function isKnownAsPlayed({ playedHeadlines }: Habits, skeleton: string): boolean {
  const asConsonant = skeleton.replace('vocal', 'consonante').replace('vowel', 'consonant');
  return (
    STATES_A_MISS.test(skeleton) || [skeleton, asConsonant].some((each) => playedHeadlines.includes(each))
  );
}

export function tookEffect(answer: Answer): boolean {
  return answer.gains.length > 0 || (!!answer.reply.opening?.unmistakable && !answer.before);
}

/**
 * By meaning: the prefix and the words have clauses of their own. `sample` is the answer to the same
 * command where it is right. It tells a refusal in unknown words from an acceptance, unless it is a refusal too.
 */
export function isRefusal(habits: Habits, answer: Answer, sample?: Answer): boolean {
  const { headline, skeleton } = answer;
  if (!headline || tookEffect(answer)) return false;
  // A digit that is sent for a letter may be echoed, as a letter is.
  const words = / \d$/.test(answer.sent) ? skeleton.replace(/ #/, '') : skeleton;
  const isPlayed = [skeleton, words].some((each) => isKnownAsPlayed(habits, each));
  if (isPlayed && (answer.panel || headline.cues.has('miss'))) return false;
  const control = sample && wasCarriedOut(sample) ? sample : undefined;
  const isAlike = !!control && [skeleton, words].includes(control.skeleton);
  if (isAlike && control.headline?.prefix?.says === headline.prefix?.says) return false;
  if (answer.before && headline.cues.has('miss')) return !answer.played;
  // An apology opens a refusal as often as a loss.
  const cues = APOLOGY.test(headline.plain) ? cuesOf(headline.plain.replace(APOLOGY, '')) : headline.cues;
  if (headline.prefix?.says === 'err') return answer.stance === 'refused';

  if (soundsRefused(answer.reply)) return true;
  // "No aparece" and the like say nothing of a game where the command starts or plays none.
  const isOfNoGame = !!control && !control.before && !control.opening && !says(control.reply, 'waiting');
  const soundsCarriedOut = cues.has('accepted') || (!isOfNoGame && GAME_CUES.some((cue) => cues.has(cue)));
  return !soundsCarriedOut && (answer.stance === 'unclear' ? !answer.panel : control !== undefined);
}

function wasCarriedOut(answer: Answer): boolean {
  const heads = (cue: 'waiting' | 'lost'): boolean => !!answer.headline?.cues.has(cue);
  return answer.taken || answer.played || !!answer.opening || heads('waiting') || heads('lost');
}

/** It is what this server gives to a move out of turn. */
export function isOutOfTurn({ outOfTurn, outOfTurnHeadline }: Habits, answer: Answer): boolean {
  if (outOfTurn === 'refused') return answer.skeleton === outOfTurnHeadline;
  // One that does not check a consonant's turn may still check that of other moves.
  const speaksOfTheTurn = answer.stance === 'refused' && /turn|toca/.test(answer.skeleton);
  return speaksOfTheTurn || (outOfTurn === 'ignored' && answer.missing === 'silent');
}
