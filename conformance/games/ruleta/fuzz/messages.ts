import fc from 'fast-check';
import { type Padding, paddings } from '../../../engine/fuzz/paddings.js';
import { weighted } from '../../../engine/fuzz/random.js';
import { expand, fill, lengthOf, SEAMS, widthOf } from '../../../engine/fuzz/script.js';
import type { State } from '../states.js';
import { Director } from './director.js';
import { COMMANDS, type Command, RIGHT_PHRASE } from './orders.js';
import type { Plan } from './play.js';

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
/** As long as a name that the bench invents. */
const SYMBOL_STAND_IN = 'xxxxxxx';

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

function padded(start: string, { filler, length, inBytes }: Padding): string {
  const before = lengthOf(expand(start, () => SYMBOL_STAND_IN));
  const width = inBytes ? widthOf(filler) : 1;
  return (
    start + fill(filler, length <= before ? before + length : before + Math.ceil((length - before) / width))
  );
}

/** The command up to its last argument. */
function opening(director: Director, who: string, command: Command): string {
  if (command === 'register') return director.write(who, command, {}, ++director.accounts);
  return `${director.session.lore.phrasebook.keywordOf(command)} `;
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

function textFor(director: Director, who: string, { shape, command, padding }: Recipe): string {
  const whole = (): string => director.write(who, command);
  const { length } = padding;
  if (shape === 'junk') return padded('', padding);
  if (shape === 'argument') return padded(opening(director, who, command), padding);
  if (shape === 'trailing') return padded(`${whole()} `, padding);
  if (shape === 'leading') return fill(' ', length) + whole();
  if (shape === 'tail') return padded('', padding) + whole();
  if (shape === 'hidden-tail') return `${whole()} ${fill(' ', length)}${director.write(who, 'quit')}`;
  if (shape === 'empty') return '';
  if (shape === 'one-character') return opening(director, who, command) + padding.filler.trim();
  if (shape === 'unfinished') return withoutLastWords(whole(), 1 + (length % 4));
  if (shape === 'recased') return length % 2 ? whole().toLowerCase() : whole().replace(/ \w$/, swapCase);
  const short = Math.max(0, length - 1);
  if (shape === 'cut-character') return `${opening(director, who, command)}${fill('x', short)}ñ`;
  return `${director.write(who, 'solve', { phrase: RIGHT_PHRASE })}${fill(' ', short)}x`;
}

/** An ordinary command, which shows whether the server is still in step. */
export function carryOn(director: Director, who: string): Promise<void> {
  const state = director.stateOf(who);
  const { phrasebook } = director.session.lore;
  if (state === 'guest' || state === 'named')
    return director.send(who, phrasebook.has('user') ? 'user' : 'password');
  return director.send(who, state === 'lobby' && phrasebook.has('solo') ? 'solo' : 'consonant');
}

/**
 * Sends each message from this state. One that ends its script leaves the rest to the next script.
 * A `watched` one has a bystander, who must notice nothing.
 */
export function* sending(state: State, batch: readonly Recipe[], watched: boolean): Iterable<Plan> {
  const left = [...batch];
  const plan: Plan = async (session) => {
    const director = new Director(session);
    const bystander = director.cast.at(-1) ?? 'D';
    if (watched) await director.place(bystander, session.lore.phrasebook.has('solo') ? 'solo' : 'lobby');
    for (const recipe of left.slice(0, MESSAGES_A_SCRIPT)) {
      const who = await director.place('A', state);
      const before = session.moves.length;
      left.shift();
      await director.say(who, textFor(director, who, recipe));
      if (session.moves.length > before && !session.terms.survivalOnly) await carryOn(director, who);
    }
  };
  for (let before = Number.POSITIVE_INFINITY; left.length > 0 && left.length < before; ) {
    before = left.length;
    yield plan;
  }
}

export function batches(state: State, limit: number, size: number): fc.Arbitrary<Iterable<Plan>> {
  return fc
    .tuple(fc.array(recipes(state, limit), { minLength: size, maxLength: size }), fc.noBias(fc.nat(3)))
    .map(([batch, dice]) => sending(state, batch, dice === 0));
}

/** A message cut in two writes, or two messages in one. */
export const seams: fc.Arbitrary<Plan> = fc
  .tuple(fc.nat(20), fc.boolean())
  .map(([place, joined]) => (session) => {
    const director = new Director(session);
    const text = director.write('A', session.lore.phrasebook.has('user') ? 'user' : 'password');
    const at = 1 + (place % text.indexOf('{'));
    const split = text.slice(0, at) + SEAMS.pause + text.slice(at);
    return director.say('A', joined ? text + SEAMS.end + (place % 2 ? split : text) : split);
  });
