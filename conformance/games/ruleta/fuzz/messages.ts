import fc from 'fast-check';
import { type Padding, padded, paddings, weighted } from '../../../kit/fuzz.js';
import { fill, SEAMS } from '../../../kit/wire.js';
import type { State } from '../states.js';
import type { RuletaScript } from './session.js';
import { StepWriter } from './step-writer.js';
import { COMMANDS, type Command, RIGHT_PHRASE } from './syntax.js';

/** How a message is made of a command and some padding, and how often. */
const SHAPES = {
  junk: 4,
  argument: 8,
  trailing: 2,
  leading: 1,
  tail: 4,
  'hidden-tail': 1,
  'cut-character': 2,
  'last-word': 5,
  'one-character': 3,
  unfinished: 2,
  recased: 1,
  empty: 1,
} as const;
export type Shape = keyof typeof SHAPES;

export interface Recipe {
  readonly shape: Shape;
  readonly command: Command;
  readonly padding: Padding;
}

/** The commands whose arguments a server looks into in each state. */
const IN_PLACE: Readonly<Record<State, readonly Command[]>> = {
  guest: ['register', 'user', 'password'],
  named: ['password', 'user'],
  lobby: ['solo', 'group', 'quit'],
  solo: ['solve', 'solve', 'solve', 'consonant', 'vowel'],
  waiting: ['group', 'consonant', 'quit'],
  'on-turn': ['consonant', 'vowel', 'solve'],
  'off-turn': ['consonant', 'solve'],
};
/** Each is followed by a letter, and a game has only so many. */
const MESSAGES_A_SCRIPT = 12;

export function recipes(state: State, limit: number, gentle = false): fc.Arbitrary<Recipe> {
  const shapes = (Object.keys(SHAPES) as Shape[]).filter(
    (shape) => shape !== 'last-word' || state === 'solo',
  );
  return fc.noBias(
    fc.record({
      shape: weighted(...shapes.map((shape) => [SHAPES[shape], fc.constant(shape)] as const)),
      command: fc.oneof(fc.constantFrom(...IN_PLACE[state]), fc.constantFrom(...COMMANDS)),
      padding: paddings(limit, gentle),
    }),
  );
}

/** The command up to its last argument. */
function opening(writer: StepWriter, who: string, command: Command): string {
  if (command === 'register') return writer.write(who, command, {}, ++writer.accounts);
  return writer.session.baseline.syntax.openingOf(command);
}

function withoutLastWords(text: string, count: number): string {
  const words = text.split(' ');
  return words.length > 1
    ? words.slice(0, Math.max(1, words.length - count)).join(' ')
    : text.slice(0, -count);
}

function swapCase(text: string): string {
  return text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase();
}

function textFor(writer: StepWriter, who: string, { shape, command, padding }: Recipe): string {
  const whole = (): string => writer.write(who, command);
  const { length } = padding;
  if (shape === 'junk') return padded('', padding);
  if (shape === 'argument') return padded(opening(writer, who, command), padding);
  if (shape === 'trailing') return padded(`${whole()} `, padding);
  if (shape === 'leading') return fill(' ', length) + whole();
  if (shape === 'tail') return padded('', padding) + whole();
  if (shape === 'hidden-tail') return `${whole()} ${fill(' ', length)}${writer.write(who, 'quit')}`;
  if (shape === 'empty') return '';
  if (shape === 'one-character') return opening(writer, who, command) + padding.filler.trim();
  if (shape === 'unfinished') return withoutLastWords(whole(), 1 + (length % 4));
  if (shape === 'recased') return length % 2 ? whole().toLowerCase() : whole().replace(/ \w$/, swapCase);
  const short = Math.max(0, length - 1);
  if (shape === 'cut-character') return `${opening(writer, who, command)}${fill('x', short)}ñ`;
  return `${writer.write(who, 'solve', { phrase: RIGHT_PHRASE })}${fill(' ', short)}x`;
}

/** An ordinary command, which shows whether the server is still in step. */
function carryOn(writer: StepWriter, who: string): Promise<void> {
  const state = writer.stateOf(who);
  const { syntax } = writer.session.baseline;
  if (state === 'guest' || state === 'named')
    return writer.send(who, syntax.has('user') ? 'user' : 'password');
  return writer.send(who, state === 'lobby' && syntax.has('solo') ? 'solo' : 'consonant');
}

/**
 * Sends each message from this state. One that ends its script leaves the rest to the next script.
 * A `watched` one has a bystander, who must notice nothing.
 */
export function* sending(state: State, batch: readonly Recipe[], watched: boolean): Iterable<RuletaScript> {
  const left = [...batch];
  const script: RuletaScript = async (session) => {
    const writer = new StepWriter(session);
    const bystander = writer.letters.at(-1) ?? 'D';
    if (watched) await writer.place(bystander, session.baseline.syntax.has('solo') ? 'solo' : 'lobby');
    for (const recipe of left.slice(0, MESSAGES_A_SCRIPT)) {
      const who = await writer.place('A', state);
      const before = session.steps.length;
      left.shift();
      await writer.say(who, textFor(writer, who, recipe));
      if (session.steps.length > before && !session.survivalOnly) await carryOn(writer, who);
    }
  };
  for (let before = Number.POSITIVE_INFINITY; left.length > 0 && left.length < before; ) {
    before = left.length;
    yield script;
  }
}

export function batches(state: State, limit: number, size: number): fc.Arbitrary<Iterable<RuletaScript>> {
  return fc
    .tuple(fc.array(recipes(state, limit), { minLength: size, maxLength: size }), fc.noBias(fc.nat(3)))
    .map(([batch, dice]) => sending(state, batch, dice === 0));
}

/** A message cut in two writes, or two messages in one. */
export const seams: fc.Arbitrary<RuletaScript> = fc
  .tuple(fc.nat(20), fc.boolean())
  .map(([place, joined]) => (session) => {
    const writer = new StepWriter(session);
    const text = writer.write('A', session.baseline.syntax.has('user') ? 'user' : 'password');
    const at = 1 + (place % text.indexOf('{'));
    const split = text.slice(0, at) + SEAMS.pause + text.slice(at);
    return writer.say('A', joined ? text + SEAMS.end + (place % 2 ? split : text) : split);
  });
