import fc from 'fast-check';
import { JUNK } from '../../../../protocol/ruleta/client/dialect.js';
import { CONSONANTS, VOWELS } from '../../../../protocol/ruleta/letters.js';
import { weighted } from '../../../kit/fuzz.js';
import { ACTS } from '../../../kit/wire.js';
import type { RuletaScript } from './session.js';
import { NOBODY, StepWriter } from './step-writer.js';
import { COMMANDS, type Command, RIGHT_PHRASE } from './syntax.js';

/** `advance` is whatever an ordinary player would do next, so that sequences get deep into the games. */
export type Action = Command | 'advance' | 'junk' | keyof typeof ACTS;

/** A step whose details are settled when its time comes, by what the model then says. */
interface Intention {
  readonly client: number;
  readonly action: Action;
  /** From 0 to 99. It chooses among what makes sense in the client's state. */
  readonly dice: number;
  readonly account: number;
  readonly consonants: readonly string[];
  readonly vowel: string;
}

export interface Setting {
  /** Where the first client is taken before the random steps. */
  readonly start: 'guest' | 'solo' | 'on-turn';
  readonly clients: number;
  readonly actions: readonly Action[];
  /** The games that `advance` asks for. */
  readonly games: readonly ('solo' | 'group')[];
  readonly steps: { readonly least: number; readonly most: number };
}

export const EVERY_ACTION: readonly Action[] = [...COMMANDS, 'junk', 'connect', 'close', 'reset'];

function intentions({ clients, actions }: Setting): fc.Arbitrary<Intention> {
  return fc.record({
    client: fc.nat(clients - 1),
    action: weighted<Action>([3, fc.constant('advance')], [2, fc.constantFrom(...actions)]),
    dice: fc.nat(99),
    account: fc.nat(11),
    consonants: fc.oneof(
      fc.constantFrom(CONSONANTS, CONSONANTS.toReversed()),
      fc.shuffledSubarray([...CONSONANTS], { minLength: CONSONANTS.length }),
    ),
    vowel: fc.constantFrom(...VOWELS),
  });
}

export function sequences(setting: Setting): fc.Arbitrary<RuletaScript> {
  const { least, most } = setting.steps;
  const steps = fc.array(intentions(setting), { minLength: least, maxLength: most, size: 'max' });
  return fc.noBias(steps).map((intended) => async (session) => {
    const writer = new StepWriter(session);
    if (setting.start !== 'guest') await writer.place('A', setting.start);
    for (const intention of intended) {
      const who = writer.letters[intention.client] ?? 'A';
      const { action } = intention;
      if (action === 'advance') await advance(writer, who, intention, setting);
      else if (action === 'junk') await writer.say(who, JUNK);
      else if (action === 'connect' || action === 'close' || action === 'reset')
        await writer.say(who, ACTS[action]);
      else await command(writer, who, action, intention);
    }
  });
}

/** One of the accounts so far, or one that does not exist. */
function accountFor({ accounts }: StepWriter, choice: number): number {
  return choice % (accounts + 1) || NOBODY;
}

async function command(writer: StepWriter, who: string, name: Command, intention: Intention): Promise<void> {
  const { dice, account, consonants, vowel } = intention;
  if (!writer.session.baseline.syntax.has(name)) return;
  const chosen = accountFor(writer, account);
  if (name === 'register') {
    // A name that is taken comes with another password, which must not replace the first.
    if (chosen === NOBODY || dice < 40) return writer.send(who, name, {}, ++writer.accounts);
    return writer.send(who, name, { password: `{pass${NOBODY}}` }, chosen);
  }
  if (name === 'user') return writer.send(who, name, {}, chosen);
  if (name === 'password') return writer.send(who, name, dice < 70 ? { password: `{pass${chosen}}` } : {});
  if (name === 'solve') return writer.send(who, name, dice < 50 ? { phrase: RIGHT_PHRASE } : {});
  const [right, wrong] = name === 'vowel' ? [vowel, consonants[0]] : [consonants[0], vowel];
  return writer.send(who, name, { letter: dice < 70 ? right : dice < 90 ? wrong : '7' });
}

async function advance(
  writer: StepWriter,
  who: string,
  intention: Intention,
  { games }: Setting,
): Promise<void> {
  const { dice, consonants, vowel } = intention;
  const state = writer.stateOf(who);
  if (state === 'named' && dice >= 70) return command(writer, who, 'password', { ...intention, dice: 0 });
  if (state === 'guest' || state === 'named') {
    const earlier = accountFor(writer, intention.account);
    return writer.approach(who, dice < 60 && earlier !== NOBODY ? earlier : undefined);
  }
  if (state === 'lobby') return writer.send(who, games[dice % games.length] ?? 'quit');
  if (state === 'waiting') return writer.recruit();

  const player = writer.holderFor(who);
  const endsAt = state === 'solo' ? 78 : 92;
  if (dice >= endsAt) return writer.send(player, 'solve', dice % 3 > 0 ? { phrase: RIGHT_PHRASE } : {});
  if (dice % 4 === 0) return writer.send(player, 'vowel', { letter: vowel });
  return writer.send(player, 'consonant', { letter: writer.freshConsonant(player, consonants) });
}
