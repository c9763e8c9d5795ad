const asciiLower = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
const withoutAccents = (text) => text.replace(/[áéíóúü]/g, (vowel) => vowel.normalize('NFD')[0]);

/** The secret phrase, and how much of it is on show. */
export class Panel {
  shown = new Set();
  tried = new Set();

  constructor(phrase, options) {
    this.phrase = phrase;
    this.characters = [...phrase];
    this.options = options;
  }

  fold(text) {
    return this.options.matching === 'lenient' ? withoutAccents(text.toLowerCase()) : asciiLower(text);
  }

  isGuessable(character) {
    return /\p{L}/u.test(character);
  }

  hole(character) {
    return '-'.repeat(this.options.holePerByte ? Buffer.byteLength(character) : 1);
  }

  isHidden(index) {
    return this.isGuessable(this.characters[index]) && !this.shown.has(index);
  }

  isFull() {
    return this.characters.every((_, index) => !this.isHidden(index));
  }

  wasTried(letter) {
    return this.tried.has(this.fold(letter));
  }

  positionsOf(letter) {
    const wanted = this.fold(letter);
    return [...this.characters.keys()].filter((index) => this.fold(this.characters[index]) === wanted);
  }

  /** Returns how often the letter occurs. */
  reveal(letter) {
    const positions = this.positionsOf(letter);
    this.tried.add(this.fold(letter));
    for (const index of positions) this.shown.add(index);
    return positions.length;
  }

  render() {
    return this.characters.map((each, index) => (this.isHidden(index) ? this.hole(each) : each)).join('');
  }

  comparable(text) {
    if (this.options.matching !== 'lenient') return this.fold(text);
    const words = this.fold(text).replace(/\p{P}/gu, '').split(' ');
    return words.filter(Boolean).join(' ');
  }

  matches(guess) {
    return this.comparable(guess) === this.comparable(this.phrase);
  }
}
