import { allOf, defineTexts, type Message } from '../../../text/messages.js';
import type { Screen } from '../../console/screen.js';
import type { TableView } from './table-view.js';
import type { Turn } from './turn.js';

const HURRY_S = 15;

const texts = defineTexts('arbiter.prompter', {
  rival: { en: 'Waiting for {names}', es: 'Esperando a {names}' },
  hurry: { en: 'You have {seconds} s left to move.', es: 'Te quedan {seconds} s para jugar.' },
});

function idlePrompt(tableView: TableView): string {
  const { phase, position } = tableView.state;
  const rivals = phase === 'playing' ? position.turn.filter((seat) => !tableView.isOwn(seat)) : [];
  const names = allOf(rivals.map((seat) => tableView.nameOf(seat)));
  return rivals.length > 0 ? `${tableView.colours.dim(tableView.tell(texts.rival({ names })))} > ` : '> ';
}

function clockFace(seconds: number): string {
  return `[${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}] `;
}

/** In a terminal, keeps the prompt and its clock up to date. In a pipe, prints each question once. */
export class Prompter {
  private last = '';
  private hurriedAt = 0;

  constructor(
    private readonly screen: Screen,
    private readonly turn: Turn,
  ) {}

  askAgain(): void {
    this.last = '';
  }

  show(question: Message | undefined, tableView: TableView): void {
    const { screen, turn } = this;
    const { bold, dim, red } = tableView.colours;
    const seconds = turn.secondsLeft;
    const isHurried =
      seconds !== undefined && seconds <= Math.min(HURRY_S, (tableView.state.options.clock ?? 0) / 2);
    if (isHurried && turn.isOwn && this.hurriedAt !== turn.number) {
      this.hurriedAt = turn.number;
      screen.notify(tableView.prose(texts.hurry({ seconds })));
    }
    const prompt = question ? `${tableView.tell(question)}: ` : '';
    const clock = seconds === undefined ? '' : (isHurried ? red : dim)(clockFace(seconds));
    if (screen.isInteractive) screen.prompt(clock + (question ? bold(prompt) : idlePrompt(tableView)));
    else if (question && prompt !== this.last) screen.prompt(prompt);
    this.last = prompt;
  }
}
