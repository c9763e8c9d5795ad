// What discovery asks of either game, through a way to play one letter in it.

import type { Answer } from '../client/answer.js';
import type { Game } from '../client/game.js';
import type { Step } from '../client/solo-game.js';
import { CONSONANTS, isVowel, VOWELS } from '../letters.js';
import { claimOf } from '../meaning.js';
import { HOLE } from '../panel.js';
import type { Line } from '../reply.js';
import { assumeDialect, assumeHabits } from './assume.js';
import type { Trial } from './trial.js';

/** Every proverb has one of these. */
const SURE_CONSONANTS = CONSONANTS.slice(0, 8);
const LONGEST_SEPARATOR = 3;
/** A miss may go on to say who has the turn. */
const OPENING_WORDS = 4;
export const SPEAKS_OF_THE_TURN = /turno|toca/;
const STATED = /^(?:no )?existe la (?:consonante|vocal|letra)$/;

/**
 * Finds how a consonant is asked for, and in which case. Returns what it got where none was played.
 * `search` is false where the other game has settled both.
 */
export async function findConsonants(
  trial: Trial,
  game: Game,
  play: (letter: string) => Promise<Answer>,
  search: boolean,
): Promise<Answer[] | undefined> {
  const { remote } = trial;
  const usual = remote.dialect.letterCase;
  const cases = search && !remote.given.letterCase ? (['lower', 'upper'] as const) : [usual];
  const answers: Answer[] = [];
  const hits = async (): Promise<boolean> => {
    // A miss may draw silence, or sound like a refusal, so it is given a second letter.
    let doubts = 0;
    for (const letter of SURE_CONSONANTS) {
      const answer = await play(letter);
      answers.push(answer);
      if (answer.letterOutcome === 'hit') return true;
      const isUnread = answer.missing === 'silent' || !!unreadMiss([answer]);
      const mayBeAMiss = isUnread && answers.length <= 4 && ++doubts < 4;
      if (!answer.played && !mayBeAMiss) break;
    }
    return false;
  };
  const hitsInSomeCase = async (): Promise<boolean> => {
    for (const letterCase of cases) {
      assumeDialect(remote, { letterCase });
      if (await hits()) return true;
      game.tried.clear();
    }
    assumeDialect(remote, { letterCase: usual });
    return false;
  };
  return (await trial.findSpelling('consonant', hitsInSomeCase, trial.wide && search))
    ? undefined
    : answers.slice(0, 3);
}

/** Words are known by the panel that they come with. Those that come with hits and with misses too are left to their sound. */
function learnOutcomes({ remote }: Trial, answers: readonly Answer[]): void {
  const shown = answers.filter(({ panel }) => panel);
  const hits = shown.filter(({ gains }) => gains.length > 0);
  const misses = shown.filter(({ gains }) => gains.length === 0);
  for (const [own, others, meaning, opposite] of [
    [hits, misses, 'hit', 'miss'],
    [misses, hits, 'miss', 'hit'],
  ] as const) {
    // The statement's own words mean what they say.
    const misleading = own.filter(
      ({ reply, skeleton }) => claimOf(reply) === opposite && !STATED.test(skeleton),
    );
    for (const { skeleton } of others.length > 0 ? misleading : [])
      if (others.every((other) => other.skeleton !== skeleton)) remote.vocabulary.learn(skeleton, meaning);
  }
}

/**
 * The words of what sounds like a refusal of a consonant that is new to the game, and comes with the
 * panel. Where another was a hit, they are this server's for a miss.
 */
export function unreadMiss(answers: readonly Answer[]): string | undefined {
  const isMiss = ({ panel, played, skeleton }: Answer): boolean =>
    !!panel && !played && !SPEAKS_OF_THE_TURN.test(skeleton.split(' ').slice(0, OPENING_WORDS).join(' '));
  return answers.find(isMiss)?.skeleton;
}

/** The least that a hit among these took to be answered whole. */
export function hitMsIn(answers: readonly Answer[]): number {
  const hits = answers.filter(({ letterOutcome }) => letterOutcome === 'hit');
  return hits.length > 0 ? Math.min(...hits.map(({ tookMs }) => tookMs)) : 0;
}

/** A line that comes with a hit and with a miss, beside others that tell them apart, says nothing of either. */
function learnBoilerplate({ remote }: Trial, answers: readonly Answer[]): void {
  const hit = answers.findLast(({ gains }) => gains.length > 0)?.reply.lines ?? [];
  const miss = answers.findLast(({ gains, panel }) => panel && gains.length === 0)?.reply.lines ?? [];
  const isShared = ({ skeleton }: Line): boolean => miss.some((line) => line.skeleton === skeleton);
  for (const line of hit.every(isShared) ? [] : hit.filter(isShared)) {
    const isLabel = line.cues.size === 0 && line.plain.endsWith(':');
    if (line.skeleton && !line.prefix && !line.hasPanel && !isLabel && !/[#@]|turn|toca/.test(line.skeleton))
      remote.vocabulary.boilerplate.add(line.skeleton);
  }
}

/** Learns from a game's letters how this server says that it has played one. */
export function notePlayed(trial: Trial, game: 'solo' | 'table', steps: readonly Step[]): void {
  const { remote } = trial;
  const consonants = steps.filter(({ letter }) => !isVowel(letter)).map(({ answer }) => answer);
  learnBoilerplate(trial, consonants);
  const misses = consonants.filter(({ letterOutcome }) => letterOutcome === 'miss');
  const showsPanel = misses.length > 0 && misses.every(({ panel }) => panel);
  const answers = steps.map(({ answer }) => answer.reread(remote.vocabulary));
  learnOutcomes(trial, answers);
  const played = answers.filter(({ played, panel }) => played && (panel || !showsPanel));
  const headlines = played.flatMap(({ skeleton }) => skeleton || []);
  assumeHabits(remote, {
    playedHeadlines: [...new Set([...remote.habits.playedHeadlines, ...headlines])],
    panelOnMiss: [
      ...remote.habits.panelOnMiss.filter((each) => each !== game),
      ...(showsPanel ? [game] : []),
    ],
  });
}

/** Dashes between the sentence and a new panel that may be no word, since no letter has shown in them. */
export function doubtfulStart(game: Game, start: Answer): { label: string; dashes: string } | undefined {
  const { opening } = start.reply;
  const [word = ''] = game.panel.text.split(' ');
  if (!opening || word.length > LONGEST_SEPARATOR || word !== HOLE.repeat(word.length)) return undefined;
  const label = opening.label;
  const isKnown = game.recall() !== undefined;
  return label.trim() && !isKnown
    ? { label, dashes: game.opening.style.hole.repeat(word.length) }
    : undefined;
}

/** True if it has learnt that those dashes are a separator: every word has a vowel, or is "y". */
export function learnSeparator({ remote }: Trial, game: Game, start: Answer): boolean {
  const doubt = doubtfulStart(game, start);
  if (!doubt) return false;
  const rest = game.panel.text.slice(doubt.dashes.length + 1);
  const isProved =
    game.untried([...VOWELS, 'y']).length === 0 ||
    remote.solver.recall({ panel: rest, tried: game.tried }) !== undefined;
  if (isProved) remote.vocabulary.addSeparator(doubt.label, doubt.dashes);
  return isProved;
}
