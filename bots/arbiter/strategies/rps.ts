import { pick, type Random, type Strategy } from './strategy.js';

/** Each is beaten by the next. */
const SHAPES = ['rock', 'paper', 'scissors'];
const LONGEST_CONTEXT = 6;
/** What is left of a count after each newer one, so that a rival who changes habit is followed. */
const FADING = 0.9;
/** A guesser must have been this far ahead of chance to be believed. */
const LEAST_CREDIT = 1.5;

interface Round {
  readonly own: number;
  readonly rival: number;
}

type Choice = (rounds: readonly Round[]) => number;

const beating = (shape: number): number => (shape + 1) % SHAPES.length;

function fromRounds(chooser: (random: Random) => Choice): Strategy {
  return (random) => {
    const choose = chooser(random);
    const rounds: Round[] = [];
    let shown: Partial<Round> = {};
    return {
      hear(line, { seat }) {
        if (line.kind !== 'MOVED') return;
        shown = { ...shown, [line.seat === seat ? 'own' : 'rival']: Math.max(SHAPES.indexOf(line.move), 0) };
        const { own, rival } = shown;
        if (own === undefined || rival === undefined) return;
        rounds.push({ own, rival });
        shown = {};
      },
      move: () => SHAPES[choose(rounds)],
    };
  };
}

/** Guesses that the rival will do what they did before, after rounds that looked like the last few. */
class Guesser {
  credit = 0;
  guess: number | undefined;
  private readonly followers = new Map<string, number[]>();
  private counts: number[] = [];

  constructor(
    private readonly length: number,
    private readonly looks: (round: Round) => number,
  ) {}

  learn(rounds: readonly Round[], rival: number): void {
    const { guess, counts } = this;
    const played = guess === undefined ? rival : beating(guess);
    this.credit =
      FADING * this.credit + Number(played === beating(rival)) - Number(rival === beating(played));
    for (const [shape, count] of counts.entries()) counts[shape] = FADING * count + Number(shape === rival);

    const context = rounds
      .slice(Math.max(rounds.length - this.length, 0))
      .map(this.looks)
      .join();
    this.counts = this.followers.get(context) ?? SHAPES.map(() => 0);
    this.followers.set(context, this.counts);
    const most = Math.max(...this.counts);
    this.guess = most > 0 ? this.counts.indexOf(most) : undefined;
  }
}

const LOOKS: readonly ((round: Round) => number)[] = [
  ({ rival }) => rival,
  ({ own }) => own,
  ({ own, rival }) => SHAPES.length * own + rival,
];

/** Follows the guesser that has lately done best. While none does well it plays at random, which nobody can beat. */
export const predict = fromRounds((random) => {
  const guessers = Array.from({ length: LONGEST_CONTEXT + 1 }, (_, length) =>
    LOOKS.map((looks) => new Guesser(length, looks)),
  ).flat();
  return (rounds) => {
    const last = rounds.at(-1);
    if (last) for (const guesser of guessers) guesser.learn(rounds, last.rival);
    const ready = guessers.filter(({ guess }) => guess !== undefined);
    const best = Math.max(LEAST_CREDIT, ...ready.map(({ credit }) => credit));
    const guess = pick(
      ready.filter(({ credit }) => credit === best),
      random,
    )?.guess;
    return guess === undefined ? random(SHAPES.length) : beating(guess);
  };
});

export const constant = fromRounds(() => () => 0);

export const cycle = fromRounds(() => (rounds) => rounds.length % SHAPES.length);

export const copy = fromRounds((random) => (rounds) => rounds.at(-1)?.rival ?? random(SHAPES.length));
