import { STATEMENT_FIGURES } from '#protocol/ruleta/figures';

const VOWELS = new Set('aeiou');
const MOST_MOVES = 100;

const unaccented = (text) =>
  text
    .normalize('NFD')
    .replace(/\u0301|\u0308/g, '')
    .normalize('NFC');
export const wordsOf = (text) => (unaccented(text.toLowerCase()).match(/\p{L}+/gu) ?? []).join(' ');

/** Kinds of server. All but the first compare the phrase exactly, apart from letter case. */
export const SERVERS = {
  reference: { lenient: true },
  'no-accents': { dropsAccents: true },
  'strict-accents': { strictAccents: true },
  'accents-shown': { showsAccents: true },
  'hole-per-byte': { holePerByte: true },
  'hidden-punctuation': { hidesMarks: true },
  'hidden-capitals': { hidesCapitals: true },
  'no-vowels': { lenient: true, refused: VOWELS },
};

/** One secret phrase, as a kind of server would show it. */
export class Round {
  tried = new Set();

  constructor(phrase, server = SERVERS.reference) {
    this.phrase = server.dropsAccents ? unaccented(phrase) : phrase;
    this.server = server;
  }

  get puzzle() {
    const panel = [...this.phrase].map((character) => this.#cell(character)).join('');
    return { panel, tried: new Set(this.tried), refused: this.server.refused };
  }

  /** Returns how many cells the letter revealed. */
  ask(letter) {
    if (this.tried.has(letter) || this.server.refused?.has(letter))
      throw new Error(`Illegal letter: ${letter}`);
    const holes = () => this.puzzle.panel.split('_').length;
    const before = holes();
    this.tried.add(letter);
    return before - holes();
  }

  accepts(guess) {
    if (this.server.lenient) return wordsOf(guess) === wordsOf(this.phrase);
    return guess.toLowerCase() === this.phrase.toLowerCase();
  }

  #cell(character) {
    const { holePerByte, hidesMarks, showsAccents, strictAccents, hidesCapitals } = this.server;
    const isAscii = character <= '~';
    if (holePerByte && !isAscii) return '_'.repeat(Buffer.byteLength(character));
    if (!/\p{L}/u.test(character)) return hidesMarks && character !== ' ' ? '_' : character;
    if (showsAccents && !isAscii) return character;
    const cased = hidesCapitals ? character : character.toLowerCase();
    return this.tried.has(strictAccents ? cased : unaccented(cased)) ? character : '_';
  }
}

export function playSolo(strategy, round, figures = STATEMENT_FIGURES) {
  for (let attempts = 0; ; attempts++) {
    const decision = strategy.solo({ ...round.puzzle, attempts });
    if (decision.move === 'resolve') {
      const solved = round.accepts(decision.phrase);
      const points = figures.scoreBands.find(({ upTo }) => attempts <= upTo)?.points ?? 0;
      return { solved, attempts, score: solved ? points : 0, guess: decision.phrase };
    }
    round.ask(decision.letter);
  }
}

/** Returns the seats that won: the solver, or after a wrong try the leaders among the others. */
export function playGroup(strategies, round, figures = STATEMENT_FIGURES) {
  const points = strategies.map(() => 0);
  for (let [moves, seat] = [0, 0]; moves < MOST_MOVES; moves++) {
    const rivals = points.filter((_, other) => other !== seat);
    const decision = strategies[seat].group({ ...round.puzzle, points: points[seat], rivals });
    if (decision.move === 'resolve') {
      if (round.accepts(decision.phrase)) return { winners: [seat], points };
      const leaders = [...points.keys()].filter(
        (other) => other !== seat && points[other] === Math.max(...rivals),
      );
      return { winners: leaders, points: points.with(seat, 0) };
    }
    const found = round.ask(decision.letter);
    points[seat] += VOWELS.has(decision.letter) ? -figures.vowelCost : found * figures.consonantPoints;
    if (points[seat] < 0) throw new Error('A vowel was bought without the points for it');
    if (found === 0) seat = (seat + 1) % strategies.length;
  }
  throw new Error('The game did not end');
}
