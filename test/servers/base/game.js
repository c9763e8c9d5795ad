const LETTERS = { consonant: /^[b-df-hj-np-tv-zñ]$/i, vowel: /^[aeiouáéíóúü]$/i };

/** What the two games have in common. A move's `kind` is `consonant`, `vowel` or `solve`. */
export class Game {
  constructor(server) {
    this.server = server;
    this.options = server.options;
    this.panel = new this.options.Panel(server.drawPhrase(), this.options);
  }

  isLetter(kind, text) {
    const { letterCase, asciiLettersOnly } = this.options;
    if (letterCase === 'lower' && text !== text.toLowerCase()) return false;
    if (letterCase === 'upper' && text !== text.toUpperCase()) return false;
    if (asciiLettersOnly && !/^[a-z]$/i.test(text)) return false;
    return LETTERS[kind].test(text);
  }

  /** The key of the text that refuses this letter, if any does. */
  objectionTo(kind, letter, canPay) {
    if (!this.isLetter(kind, letter)) return 'invalid';
    if (this.options.repeatedLetter === 'refused' && this.panel.wasTried(letter)) return 'repeatRefused';
    return kind === 'vowel' && !canPay ? 'noFunds' : undefined;
  }

  isWonByFilling() {
    return this.options.fullPanelWins && this.panel.isFull();
  }
}
